"""The wording of sign-offs, signatures and footers, by language."""

from triage.mail.client_words import Words

SIGN_OFFS: Words = {
    "en": """regards, best regards, kind regards, warm regards, warmest regards, kindest regards,
        with regards, rgds, br, best, all the best, best wishes, cheers, sincerely, warmly,
        yours sincerely, sincerely yours, yours truly, yours faithfully, respectfully, thanks,
        thank you, many thanks, thanks again, thanks in advance, thanks and regards,
        thanks & regards, thx, take care, talk soon""",
    "de": """mit freundlichen grüßen, mit freundlichem gruß, freundliche grüße, viele grüße,
        beste grüße, liebe grüße, schöne grüße, herzliche grüße, grüße, gruß, mfg, vg, lg, danke,
        vielen dank""",
    "es": """saludos, un saludo, saludos cordiales, un cordial saludo, atentamente, un abrazo,
        gracias, muchas gracias""",
    "fr": """cordialement, bien cordialement, bien à vous, bien à toi, salutations, amicalement,
        meilleures salutations, bonne journée, merci, merci d'avance, cdlt""",
    "it": "cordiali saluti, distinti saluti, saluti, grazie",
    "pt": "atenciosamente, cumprimentos, abraço, abraços, obrigado, obrigada",
    "nl": "met vriendelijke groet, met vriendelijke groeten, vriendelijke groet, groeten, groet",
    "nordic": """med vänliga hälsningar, med vänlig hälsning, vänliga hälsningar, hälsningar, mvh,
        med venlig hilsen, venlig hilsen, med vennlig hilsen, hilsen, terveisin""",
    "eastern": "pozdrawiam, z poważaniem, s pozdravem, с уважением",
}

# A line that speaks of the writer or to the reader is not part of a contact block.
SPEECH: Words = {
    "en": """i, i'm, i'll, i've, me, you, you're, your, we, we're, we'll, please, is, are, was,
        will, can, need, call, it's, it, this, that, don't, not, also, urgent, asap""",
    "de": "ich, mich, mir, du, dich, dir, sie, ihnen, wir, bitte, ist, sind, nicht, dringend",
    "es": "yo, tú, usted, favor, puedes, puede, está, llámame, necesito, urgente",
    "fr": "je, j'ai, moi, tu, vous, nous, merci, c'est, pas, appelez",
}

REFERRALS: Words = {
    "en": "contact, reach, call, details, info, address, number, below, here, follow, try, send",
    "de": "kontakt, erreich, adresse, nummer, hier, folgend",
    "es": "contacto, datos, dirección, número, aquí",
    "fr": "coordonnées, joindre, numéro, voici, ci-dessous",
}

SENT_FROM: Words = {
    "en": "sent from, sent via, sent with, sent using, sent on, get outlook, download outlook",
    "de": "von meinem, gesendet von, gesendet mit, diese nachricht wurde von meinem, outlook für",
    "es": "enviado desde, enviado de, obtener outlook",
    "fr": "envoyé de, envoyé depuis, envoyé à partir de, envoyé avec, obtenir outlook",
    "it": "inviato da, inviato dal",
    "pt": "enviado do, enviado via, obter o outlook",
    "nl": "verstuurd vanaf, verzonden vanaf, verzonden met, verzonden vanuit",
    "nordic": "skickat från, sendt fra, lähetetty",
    "other": "wysłane z, odesláno z, отправлено с, отправлено из, 发自我的, 从我的, iphoneから",
}
DEVICES: Words = {
    "any": """phone, ipad, ipod, android, blackberry, galaxy, samsung, huawei, xperia, pixel, nokia,
        mobile, móvil, movil, celular, mobil, handy, tablet, device, outlook, gmail, yahoo, aol,
        windows, proton, superhuman, sparrow, spark, airmail, mailbox, thunderbird, ios, mail app"""
}

# A disclaimer needs one of these, and more of either list.
LEGAL_FORMULAS: Words = {
    "en": """intended recipient, intended only for, intended solely, intended for the use,
        intended for the named, named addressee, in error, by mistake, sole use of, no liability,
        any liability, registered office, registered in england, solely those of, virus""",
    "de": """richtige adressat, beabsichtigte empfänger, vorgesehene empfänger, irrtümlich,
        sitz der gesellschaft, registergericht, amtsgericht""",
    "es": "destinatario, por error",
    "fr": "destinataire, par erreur",
    "it": "destinatari, per errore",
    "pt": "destinatário, por engano",
    "nl": "geadresseerde, abusievelijk",
}
LEGAL_TERMS: Words = {
    "en": """confidential, privileged, prohibited, unauthorized, unauthorised, disclosure,
        dissemination, distribution, copying, notify the sender, contact the sender, unlawful,
        any attachments, files transmitted, disclaimer, proprietary, hereby, all copies,
        company number, vat number, do not necessarily, individual or entity""",
    "de": """vertraulich, rechtlich geschützt, unbefugt, unerlaubt, nicht gestattet, weitergabe,
        vernichten, geschäftsführer, hrb, ust-id, aufsichtsrat""",
    "es": "confidencial, prohibid, exclusivamente, divulgación, privilegiada, remitente",
    "fr": "confidentiel, interdit, exclusive, diffusion, divulgation, détruire, expéditeur",
    "it": "riservat, vietat, esclusivamente, diffusione, mittente",
    "pt": "proibid, divulgação, remetente",
    "nl": "vertrouwelijk, verboden, uitsluitend, afzender",
}
LEGAL_OPENINGS: Words = {
    "en": """this e-mail, this email, this message, this communication, this transmission,
        this electronic, the information, the content, confidential, disclaimer, notice, important,
        legal, privileged""",
    "de": "diese e-mail, diese nachricht, der inhalt, hinweis, wichtiger hinweis",
    "es": "este mensaje, este correo, aviso, la información",
    "fr": "ce message, ce courriel, cet e-mail, les informations",
    "other": "questo messaggio, le informazioni, esta mensagem, dit bericht, de informatie",
}

# Lines that a server or a list adds. Each starts a notice that runs to the end of its paragraph.
STAMPS: Words = {
    "en": """you received this message because you are subscribed, to unsubscribe from this group,
        to view this discussion, to post to this group, please consider the environment before,
        this email has been checked for viruses, this email has been scanned,
        this message has been scanned, no virus found in this, do you yahoo!?""",
    "de": "sie erhalten diese nachricht weil sie, diese e-mail wurde von avast",
    "es": "has recibido este mensaje porque estás suscrito, antes de imprimir",
    "fr": "vous recevez ce message car vous êtes abonné, pensez à l'environnement avant",
}

# The warning that a company's gateway puts above mail from outside.
BANNER_OPENINGS: Words = {
    "en": """caution, warning, attention, external, notice, this email, this e-mail, this message,
        you don't often get, some people who received""",
    "other": "achtung, vorsicht, warnung, precaución, atención, avertissement, let op",
}
BANNER_SUBJECTS: Words = {
    "en": """from outside, originated outside, external sender, external source, external email,
        external e-mail, often get email from""",
    "de": "außerhalb, externe e-mail, externen absender",
    "es": "fuera de la organización, correo externo",
    "fr": "l'extérieur de, expéditeur externe, courriel externe",
}
BANNER_ADVICE: Words = {
    "any": """click, attachments, links, content is safe, the sender, why this is important,
        klicken, anhänge, enlaces, adjuntos, cliquez, pièces jointes"""
}
