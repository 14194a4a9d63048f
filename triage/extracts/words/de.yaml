greetings: >-
  hallo, liebe, lieber, liebes, guten morgen, guten tag, guten abend, moin, servus, grüezi,
  sehr geehrte, sehr geehrter
sign_offs: >-
  danke, vielen dank, besten dank, danke dir, viele grüße, liebe grüße, beste grüße,
  herzliche grüße, freundliche grüße, mit freundlichen grüßen, gruß, grüße, lg, vg, mfg, bis bald
small_talk: >-
  ich hoffe, wie geht es, wie geht's, schönes wochenende, viel spaß beim lesen, wir wünschen
boilerplate: >-
  abmelden, abbestellen, austragen, abonn*, im browser, webversion, online lesen,
  nicht richtig angezeigt, nicht korrekt dargestellt, hier klicken, klicken sie, weiterlesen,
  mehr erfahren, datenschutz*, impressum, alle rechte, sie erhalten diese*, du erhältst diese*,
  folgen sie uns, in dieser ausgabe, willkommen, geschäftsführ*, handelsregister
promises: >-
  ich werde, werde ich, wir werden, werden wir, ich schick*, schicke ich, schick ich, ich sende,
  sende ich, wir schicken, wir senden, ich rufe, rufe ich, ich bringe, bringe ich, ich überweise,
  überweise ich, ich kümmere, kümmere ich, ich buche, buche ich, ich bereite, bereite ich,
  ich erstelle, erstelle ich, ich hole, hole ich, ich leite, leite ich, ich bestelle, ich erledige,
  erledige ich, ich liefere, ich reiche, reiche ich, ich unterschreibe
tasks: >-
  schick*, send*, zuschicken, zusenden, rufe, anrufen, bring*, mitbringen, überweis*, kümmere .. um,
  buche*, bereite, vorbereiten, erstell*, hole, abholen, leite, weiterleiten, bestell*, erledig*,
  liefer*, reiche, einreichen, unterschreib*, bezahlen, schreiben, hochladen, organisieren,
  fertigstellen, aktualisieren
vague: sende .. grüße, schicke .. grüße
hedges: >-
  vielleicht, eventuell, wahrscheinlich, versuche*, falls, wenn, irgendwann, anbei, hiermit,
  im anhang
negations: nicht, kein*, nie
clause_starts: aber, weil, da, denn
