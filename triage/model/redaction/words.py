"""Words that announce a secret, by language. See `triage.model.phrases` for the notation."""

PASSWORD = {
    "en": "password, passwords, passwd, pwd, pw, passphrase, pass phrase, passcode, wifi key",
    "de": """passwort, kennwort, startpasswort, initialpasswort, einmalpasswort, zugangspasswort,
        initialkennwort, startkennwort, wlan schlüssel, netzwerkschlüssel""",
    "es": "contraseña, clave de acceso, clave temporal, clave del wifi, clave wifi",
    "fr": "mot de passe, mdp, phrase secrète, clé wifi",
    "other": "senha, wachtwoord, parola d'ordine, hasło, lösenord, пароль, パスワード, 密码",
}

# These have everyday meanings too, so what follows must look like a secret.
KEY = {
    "en": """key, apikey, token, secret, bearer, credential, credentials, creds, pass, login,
        authorization: basic""",
    "de": "schlüssel, lizenzschlüssel, zugangsschlüssel, zugangsdaten",
    "es": "clave, llave, secreto, credenciales",
    "fr": "clé, clef, jeton, identifiants",
}

LOGIN = {
    "en": "login, logon, credentials, creds, pass",
    "de": "zugangsdaten, zugang",
    "es": "credenciales",
    "fr": "identifiants",
}

RECOVERY_PHRASE = {
    "en": "seed phrase, recovery phrase, mnemonic phrase, secret phrase",
    "de": "wiederherstellungsphrase",
    "es": "frase semilla, frase de recuperación",
    "fr": "phrase de récupération",
}

CODE = {
    "en": """verification code*, verification number, security code*, one time code*,
        one time pass*, one time pin, single use code, login code, log in code, sign in code,
        signin code, access code*, authentication code, auth code, authorization code,
        activation code, confirmation code, reset code, recovery code*, backup code*,
        temporary code, door code, gate code, alarm code, guard code, launch code, passcode, otp,
        totp, 2fa, mfa, two factor, two step, 2 step, digit code, following code, this code,
        code below""",
    "de": """bestätigungscode, sicherheitscode, verifizierungscode, einmalcode, einmalpasswort,
        anmeldecode, zugangscode, aktivierungscode, freischaltcode, prüfcode, geheimzahl, türcode,
        authentifizierungscode, wiederherstellungscode*, folgenden code, diesen code, mtan""",
    "es": """código de verificación, código de seguridad, código de acceso, código de confirmación,
        código de un solo uso, código de activación, código de inicio de sesión, clave dinámica,
        clave de un solo uso, siguiente código, este código""",
    "fr": """code de vérification, code de sécurité, code de confirmation, code d'accès,
        code de connexion, code à usage unique, code d'activation, code de validation, code secret,
        code confidentiel, code suivant, ce code, digicode""",
    "other": """codice di verifica, codice di sicurezza, código de verificação, verificatiecode,
        kod weryfikacyjny, код подтверждения, 認証コード, 確認コード, 验证码, 인증번호""",
}

# A code only when it stands right beside the word.
BARE_CODE = {
    "en": "code, pin, puk",
    "de": "tan",
    "es": "código, nip, clave",
    "other": "codice, kod, код",
}
CARD_CODE = {
    "en": "cvv, cvc, card security code, card verification value",
    "de": "prüfziffer, kartenprüfnummer",
    "fr": "cryptogramme, cryptogramme visuel",
}

# "Enter 482913 to sign in"
PURPOSE = {
    "en": "to verify, to sign in, to log in, to login, to authenticate, to confirm your, to reset",
    "de": "um sich anzumelden, zur anmeldung, zur bestätigung, zur verifizierung",
    "es": "para verificar, para iniciar sesión, para acceder",
    "fr": "pour vérifier, pour vous connecter, pour valider",
}
ENTER = {
    "en": "enter, use, type",
    "de": "geben sie, gib, verwenden sie, verwende",
    "es": "introduce, introduzca, ingresa, ingrese, usa, use",
    "fr": "saisissez, entrez, utilisez",
}

# Listed so that the shorter cue inside them is passed over.
HARMLESS = {
    "en": """zip code, postal code, post code, area code, country code, error code, status code,
        exit code, fault code, promo code, discount code, coupon code, source code, product code,
        item code, cost code, project code, billing code, tax code, dress code, color code,
        bar code, company code, response code, tracking code, booking code, swift code, public key,
        cache key, primary key, foreign key, issue key""",
    "es": "código postal, código de error, código de descuento, código promocional",
    "fr": "code postal, code promo, code d'erreur, code erreur, code source",
}

IDENTIFIER = {
    "card number": {
        "en": "card number, card no, credit card, debit card",
        "de": "kartennummer, kreditkartennummer, kreditkarte",
        "es": "número de tarjeta, tarjeta de crédito",
        "fr": "numéro de carte, carte bancaire",
    },
    "bank account": {
        "en": """account number, account no, account, acct, a/c, bank account, routing,
            routing number, aba, sort code, iban, bsb, transit number, checking, savings""",
        "de": "kontonummer, konto, kto, bankleitzahl, blz, bankverbindung",
        "es": "número de cuenta, cuenta, cuenta bancaria, clabe, cbu",
        "fr": "numéro de compte, compte, compte bancaire, rib",
    },
    "national id": {
        "en": """ssn, ss#, social security, social security number, social insurance number, sin,
            national insurance number, ni number, national id, id card, tax id, taxpayer id, itin,
            tin, tax file number, passport, passport number, driver's license, drivers license,
            driver's licence, driving licence, aadhaar""",
        "de": """steuer id, steueridentifikationsnummer, identifikationsnummer, steuernummer, idnr,
            sozialversicherungsnummer, rentenversicherungsnummer, personalausweis*, ausweisnummer,
            reisepass*, passnummer, führerscheinnummer, ahv""",
        "es": "dni, nie, nif, curp, pasaporte, número de pasaporte, seguridad social, cédula",
        "fr": """sécurité sociale, numéro de sécu, numéro fiscal, passeport, numéro de passeport,
            carte d'identité, permis de conduire, nir""",
        "other": "codice fiscale, cpf, bsn, pesel, personnummer",
    },
    "health id": {
        "en": """mrn, medical record, medical record number, patient id, patient number,
            patient no, member id, member number, subscriber id, insurance id, insurance number,
            policy number, health card, health plan id, nhs, nhs number, medicare, medicare number,
            medicaid, mbi, rx, prescription number""",
        "de": """versichertennummer, krankenversichertennummer, krankenversicherungsnummer, kvnr,
            versicherungsnummer, patientennummer, patienten id""",
        "es": "tarjeta sanitaria, historia clínica, número de paciente, número de afiliado",
        "fr": "carte vitale, numéro de patient, numéro d'assuré, dossier médical, ipp",
    },
}

# What may stand between a cue and its value.
IS = {
    "en": """is, are, was, will be, would be, should be, reads, set to, reset to, changed to,
        updated to, remains""",
    "de": "ist, lautet, war, sind, lauten, geändert auf",
    "es": "es, son, era, será",
    "fr": "est, sont, était, sera",
    "other": "è, é, は, 是, 为",
}
FILLER = {
    "en": "now, still, just, currently, number, no, num, id, as follows",
    "de": "jetzt, nun, nr, nummer",
    "es": "ahora, número, nº, n°",
    "fr": "maintenant, désormais, numéro, n°",
}
AND = {"en": "and, but, if", "de": "und, aber", "es": "y, pero", "fr": "et, mais"}
AS = {"en": "as", "de": "als", "es": "como", "fr": "comme"}

# "The password is wrong" gives no password away.
NO_VALUE = {
    "en": """a, an, the, my, your, our, his, her, their, this, that, it, i, we, you, not, no, in,
        on, at, to, for, of, with, by, about, too, very, also, being, going, case, same, wrong,
        incorrect, invalid, valid, expired, expiring, required, needed, missing, weak, strong,
        secure, safe, set, reset, changed, updated, unchanged, attached, below, above, here, there,
        fine, ok, working, broken, locked, protected, sent, stored, saved, due, please, click, see,
        use, if, what, how, where, blank, empty, different, compromised, temporary, confidential,
        optional""",
    "de": """der, die, das, ein, eine, nicht, falsch, abgelaufen, ungültig, gültig, erforderlich,
        im, in, zu, noch, bitte, geändert, sicher, unverändert, leider""",
    "es": """el, la, un, una, no, incorrecta, válida, obligatoria, muy, demasiado, segura, por,
        necesaria""",
    "fr": """le, la, un, une, pas, incorrect, expiré, invalide, valide, requis, trop, dans,
        obligatoire""",
}

# A number after one of these is a reference, whatever cue is near.
REFERENCE = {
    "en": """order, invoice, ticket, case, issue, ref, reference, room, suite, box, ext, extension,
        line, version, build, port, flight, call, phone, tel, fax, error, zip, po, pr""",
    "de": "bestellung, rechnung, raum, zimmer, telefon, fehler",
    "es": "pedido, factura, sala, teléfono",
    "fr": "commande, facture, salle, téléphone, erreur",
}
UNIT = {
    "en": "usd, eur, gbp, chf, dollars, euro, euros, pounds, users, units, lines, people, times",
    "de": "stück, zeilen",
    "es": "dólares, pesos, unidades",
    "fr": "unités, lignes",
}

# Cues for an identifier that mostly appear with no identifier at all.
EVERYDAY_NOUN = {
    "en": """account, checking, savings, routing, credit card, debit card, passport, sin, tin,
        medicare, medicaid, nhs, rx""",
    "de": "konto, kreditkarte, nie",
    "es": "cuenta, pasaporte",
    "fr": "compte, passeport",
}
