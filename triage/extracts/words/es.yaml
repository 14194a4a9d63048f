greetings: hola, buenos días, buenas tardes, buenas noches, buenas, buen día, estimad*, querid*
sign_offs: >-
  gracias, muchas gracias, mil gracias, saludos, un saludo, saludos cordiales, un abrazo, besos,
  atentamente, cordialmente, hasta pronto
small_talk: espero que estés, espero que esté, espero que todo, cómo estás, qué tal, buena lectura
boilerplate: >-
  de baja, suscri*, en el navegador, en tu navegador, en su navegador, versión web, clic aquí,
  leer más, más información, política de privacidad, aviso legal, todos los derechos, recibes este,
  recibe este, recibido este, síguenos, en este número, bienvenid*
promises: >-
  voy a, vamos a, me encargo, enviaré, enviaremos, mandaré, mandaremos, llamaré, prepararé, pagaré,
  firmaré, reservaré, llevaré, traeré, subiré, entregaré, terminaré, escribiré, haré, pasaré,
  tendré, recogeré, te envío, le envío, te mando, le mando, te lo envío, te lo mando, te la envío,
  te la mando, te los mando, te los envío, se lo envío, te llamo, le llamo, te paso
tasks: >-
  envi*, mand*, llam*, prepar*, pag*, firm*, reserv*, llev*, traer*, subir*, entreg*, termin*,
  escrib*, recog*, organiz*, actualiz*, paso, pasaré, me encargo de, haré la, haré el,
  tendré .. list*
vague: >-
  envío un abrazo, mando un abrazo, mando un beso, envío un saludo, mando un saludo, mando saludos
hedges: >-
  quizá, quizás, tal vez, a lo mejor, intentar*, si puedo, si quieres, si hay, adjunt*, aquí,
  algún día
negations: no, nunca
clause_starts: pero, porque, aunque
