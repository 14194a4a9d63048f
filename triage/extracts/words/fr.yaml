greetings: bonjour, bonsoir, salut, coucou, cher, chère, chers, chères, madame, monsieur
sign_offs: >-
  merci, merci beaucoup, merci d'avance, cordialement, bien cordialement, bien à vous, bien à toi,
  amitiés, bises, bisous, à bientôt, bonne journée, bonne soirée
small_talk: j'espère que, comment vas, comment allez, bonne lecture, bon week-end
boilerplate: >-
  désabonn*, désinscri*, abonne*, navigateur, version en ligne, version web, cliquez ici,
  lire la suite, en savoir plus, politique de confidentialité, mentions légales, tous droits,
  vous recevez ce*, suivez-nous, dans ce numéro, bienvenue, ne s'affiche pas
promises: >-
  je vais, nous allons, on va, enverrai, enverrons, appellerai, rappellerai, préparerai, paierai,
  signerai, réserverai, apporterai, transmettrai, ferai, rédigerai, terminerai, je t'envoie,
  je vous envoie, je te l'envoie, je vous l'envoie, je te les envoie, je t'appelle, je vous appelle,
  je te rappelle, je vous rappelle, je m'occupe, je te transmets, je vous transmets
tasks: >-
  envo*, enverr*, appel*, rappel*, prépar*, pai*, payer, sign*, réserv*, apport*, transm*, rédig*,
  termin*, command*, organis*, m'occupe de, m'occupe du, m'occupe des, ferai le, ferai la,
  mettre à jour, récupér*
vague: rappelle que, rappelle qu', envoie mes
hedges: peut-être, essayer, essaierai, probablement, si, ci-joint*, pièce jointe, un jour
negations: pas, jamais, ne
clause_starts: mais, car, parce que
