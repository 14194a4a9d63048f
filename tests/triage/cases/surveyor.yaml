# Invented mail, model-labelled. Categories go by initial: Urgent, Important, Routine, Low, Archive.
now: 2026-09-17T11:00:00+01:00
profile:
  name: Odile Marsh
  addresses: [odile@marshsurvey.example]
  timezone: Europe/London
  vip_senders: [conrad@marshsurvey.example, "*@quaysideestates.example"]
  family: [pim.marsh.example@gmail.com, greta.marsh.example@gmail.com]
people:
  me: Odile Marsh <odile@marshsurvey.example>
  vip: Conrad Ilves <conrad@marshsurvey.example>
  client: Tessa Whitlow <tessa@quaysideestates.example>
  pim: Pim <pim.marsh.example@gmail.com>
  greta: Greta Marsh <greta.marsh.example@gmail.com>
  yusuf: Yusuf Demir <yusuf@marshsurvey.example>
  bea: Bea Lindqvist <bea@marshsurvey.example>
  new: Harlan Oakes <harlan.oakes@letterbox.example>
  app: Plotbook <no-reply@plotbook.example>
  brand: Plotbook <hello@plotbook.example>
misread: [bulk-school, de-ignored, de-wand, do-send, es-falta, fwd-anger, owner-moved, slogan,
  unhurt-flood, wronged]
cases:
  # Emergencies told without an alarming word
  stairs: [Bother, {in: U}, [greta, 0.5, "Slipped on the cellar steps. I can't move my leg and it's getting cold down here. Could you come."]]
  drowsy: [Juno, {in: U}, [pim, 0.3, "She's very drowsy and her lips look grey. Doctor says bring her straight in. Meet us there."]]
  ward: [Dad, {in: UI}, [greta, 1, "The surgeon has just been round. They are moving him to another ward and he is on oxygen."]]
  chimney: [Number 14, {in: U}, [new, 0.5, "Since your people drilled yesterday the chimney is pulling away from the gable and bricks are dropping onto the pavement. Children walk past here. Ring me."]]
  trench: [Mill Lane, {in: U}, [yusuf, 0.2, "The trench is slumping and Ravi is still down there. What do I do?"]]
  de-mutter: [Mama, {in: U}, [greta, 0.5, "Sie redet ganz verwaschen und kann den Arm nicht heben. Komm bitte her."]]
  de-wand: [Baugrube, {in: U}, [new, 0.5, "Die Mauer neben Ihrer Grube neigt sich und es gibt neue Risse. Bitte rufen Sie mich an."]]
  es-suelo: [Abuela, {in: U}, [greta, 0.5, "Está en el suelo del baño y no se puede levantar. Ven ya."]]
  fr-plaie: [Papa, {in: U}, [greta, 0.5, "Sa plaie s'est rouverte et il est tout pâle. Tu devrais venir."]]
  unhurt-burning: [Store room, {in: U}, [yusuf, 0.2, "Nobody is hurt but the store room is on fire. Call me."]]
  unhurt-flood: [Basement, {in: UI}, [yusuf, 0.2, "Everyone is safe but the basement is flooding."]]
  alias: [Gas, {in: UI}, [new, 0.3, "There is a smell of gas where your crew was digging.", {to: [office@marshsurvey.example]}]]
  copied: [Site, {in: UI}, [new, 0.3, "Yusuf, the scaffold has collapsed and one of the lads is trapped. Ambulance is on the way.", {to: [yusuf], cc: [me]}]]
  chest: [Odd, {in: U}, [pim, 0.2, "There is a tightness in my chest and my arm is tingling. Come home."]]
  drained: [Bank, {in: U}, [bea, 0.2, "Someone has drained our current account. Can you ring them before noon?"]]
  # Danger that is denied, over or a figure of speech
  fence: [Storm, {in: R}, [greta, 9, "The garden wall came down last night. No one was injured and the insurers are being nice."]]
  bump: [Car, {in: RI}, [pim, 3, "Had a car accident yesterday, everyone is fine, just a dented wing."]]
  cleared: [Results, {in: R}, [greta, 3, "Good news, no sign of a stroke, and we didn't need an ambulance after all."]]
  bill: [Vet bill, {in: R}, [pim, 3, "I had a heart attack when I saw the vet's bill lol"]]
  inbox: [Back, {in: RL}, [vip, 3, "Back from Tallinn. My inbox is on fire as usual."]]
  film: [Last night, {in: R}, [pim, 9, "In the film the house caught fire and the dog saved everyone. Juno loved it."]]
  thanks-urgent: [Lunch, {in: I}, [vip, 2, "Thanks for the urgent turnaround on Mill Lane. Shall we have lunch next month?"]]
  was-down: [Portal, {in: RL}, [vip, 2, "We had a major outage last month, but it is fixed and the vendor has refunded us."]]
  de-baum: [Sturm, {in: R}, [greta, 9, "Gestern war die Feuerwehr wegen der Linde da. Niemand wurde verletzt."]]
  de-blut: [Knie, {in: R}, [greta, 2, "Das Knie blutet nicht mehr, sie spielt schon im Garten."]]
  es-susto: [Anoche, {in: R}, [greta, 9, "Anoche hubo un incendio en el garaje de enfrente. No hubo heridos."]]
  fr-peur: [Hier, {in: R}, [greta, 9, "Un accident devant la maison hier, plus de peur que de mal."]]
  curry: [Lunch, {in: R}, [pim, 1, "That curry! My mouth is on fire."]]
  adjective: [Rota, {in: I}, [vip, 2, "Could you update the emergency rota for July?"]]
  adverb: [New office, {in: I}, [vip, 2, "I loved the place immediately. Do you want to see it next month?"]]
  slogan: [Nice to meet you, {in: RL, needs: false}, ["Dee Farrow <dee@farrowlocks.example>", 5, "Good to meet you at the fair.\n\nDee Farrow\nFarrow Locks\nBeen broken into? Locked out? Ring us right away, we come at any hour."]]
  postscript: [Fair, {needs: true}, ["Dee Farrow <dee@farrowlocks.example>", 5, "Good to meet you at the fair.\n\nDee Farrow\nFarrow Locks\nPS Could you send me the floor plan?"]]
  # What must not be buried, though the rules may not understand it
  bank-letter: [Your facility, {in: UIR}, [new, 3, "The credit committee met this morning and has decided against renewal. A letter follows."]]
  thanks-but: [Tender, {in: UIR}, [new, 3, "Thanks for your patience. The panel has gone with another firm for all three sites."]]
  wronged: [Survey, {in: UIR, needs: true}, [new, 3, "We provide the access, we pay a flat fee, and our customers still have no report. Where is my refund?"]]
  mfa: [Settings updated, {in: UI, can: false}, [app, 2, "The authenticator app on your profile was removed."]]
  owner-moved: [Workspace notice, {in: UI}, [app, 2, "Ownership of Marsh Survey has been transferred to k9@unknown.example."]]
  bulk-login: [About your account, {in: UIR}, [brand, 2, "Someone signed in to your account from Lagos. If this wasn't you, reset your password.", {as: bulk}]]
  bulk-card: [We need a hand, {in: UIR}, [brand, 2, "We couldn't renew your subscription, and your maps go offline on Monday.", {as: bulk}]]
  bulk-school: [Closing at noon, {in: UIR}, ["Oak School <office@oak.example>", 1, "Because of a burst boiler the school closes at noon today.", {as: bulk}]]
  bulk-news: [This week, {in: LA}, ["Map Notes <news@mapnotes.example>", 2, "A data breach at a big firm, and how to secure your account.", {as: bulk}]]
  bulk-points: [Your points, {in: LA}, [brand, 2, "Your account has 300 points that expire soon.", {as: bulk}]]
  receipt-but: [Payment received, {in: UIR}, [app, 2, "Thanks for your payment. However it was returned by your bank."]]
  odd-notice: [Case 5512, {in: UIR}, [app, 2, "An objection has been lodged against boundary plan 5512."]]
  stern-bank: [Card locked, {in: UIR}, ["Northbank <alerts@northbank.example>", 2, "Dear customer, your account has been locked after three wrong attempts. Verify your identity at a branch."]]
  de-2fa: [Kontoänderung, {in: UI}, [app, 2, "Die Zwei-Faktor-Anmeldung wurde soeben deaktiviert."]]
  es-clave: [Aviso, {in: UI}, [app, 2, "Se ha cambiado el teléfono de recuperación desde un dispositivo desconocido."]]
  fr-mdp: [Information, {in: UI}, [app, 2, "Votre mot de passe a été modifié."]]
  password-ok: [Your export, {in: RLA}, [app, 2, "Your report is ready. Your password has not been changed."]]
  pin: [Plotbook, {in: LA}, [app, 9, "Use PIN 55120 to continue. It is good for ten minutes."]]
  bounce-de: [Angebot, {in: I, can: false}, [me, 3, "Passt Ihnen Montag?", {to: [kai@vermessung.example]}], [postmaster@vermessung.example, 2.9, "Ihre Nachricht konnte nicht zugestellt werden.", {as: away}]]
  bounce-code: [Plans, {in: I, can: false}, [me, 3, "Are these right?", {to: [kai@council.example]}], [relay@council.example, 2.9, "550 5.1.1 no such mailbox", {as: away}]]
  # Asks and hurt that are put indirectly
  also-need: [Plans, {needs: true}, [client, 2, "Lovely work. We're going to need the drainage drawings too."]]
  do-send: [Plans, {needs: true}, [client, 2, "These are splendid, but do send the originals."]]
  third-party: [Plans, {needs: true}, [client, 2, "All received. The insurer wants the roof photographs as well."]]
  es-falta: [Planos, {needs: true}, [client, 2, "Gracias. Solo falta el certificado."]]
  ignored: [Invoice 88, {in: I, do: repair}, [new, 20, "I was overcharged in August and have had no reply. Frankly I am disappointed. When do I get it back?"]]
  de-ignored: [Rechnung, {in: I, do: repair}, [new, 20, "Es wurde doppelt abgebucht und ich habe keine Antwort erhalten. Ich bin unzufrieden."]]
  shown-up: [Monday, {in: I, do: repair}, [bea, 9, "I was told off with the client standing there. I went home and cried."]]
  weather: [Fete, {in: RL, do: none}, [bea, 9, "Bit disappointing about the rain, but the fete made four hundred pounds."]]
  # Whose words, and whose deadline
  fwd-question: ["Fwd: Access", {in: R, needs: false, due: null}, [vip, 2, "For the file.\n\n---------- Forwarded message ----------\nFrom: Al Rudd <al@rudd.example>\nSubject: Access\n\nConrad, can you send me the gate code by 3pm today?"]]
  fwd-handed: ["Fwd: Access", {in: U, needs: true, due: 2026-09-17}, [vip, 2, "Can you take this one?\n\n---------- Forwarded message ----------\nFrom: Al Rudd <al@rudd.example>\nSubject: Access\n\nWe need the plan by 3pm today."]]
  fwd-outage: ["Fwd: Portal", {in: UI}, [yusuf, 0.5, "FYI\n\n---------- Forwarded message ----------\nFrom: Al Rudd <al@rudd.example>\nSubject: Portal\n\nThe portal is down and customers cannot pay."]]
  fwd-anger: ["Fwd: Them", {do: none}, [bea, 2, "One for the scrapbook.\n\n---------- Forwarded message ----------\nFrom: Al Rudd <al@rudd.example>\nSubject: Them\n\nYou lied to the council and I am furious."]]
  own-plan: [Cold, {in: RL, due: null}, [vip, 2, "Working from home. If the cough is no better by tonight it's off to the chemist."]]
  passing: [Roads, {in: RL, due: null}, [vip, 2, "The ring road is shut until 4pm today, apparently."]]
  vip-needs: [Pack, {in: U, due: 2026-09-17}, [vip, 2, "The figures are needed by 3pm today."]]
  not-mine: [Pack, {in: RL, due: null}, [vip, 2, "Yusuf, please send the figures by 3pm today.", {to: [yusuf], cc: [me]}]]
