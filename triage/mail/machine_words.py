"""How machines name themselves and what they say, by language."""

from triage.mail.client_words import Words

# Words in the part of an address before the @.
NO_REPLY_SENDERS: Words = {
    "en": "noreply, donotreply, dontreply, noresponse, unmonitored, mailerdaemon",
    "de": "nichtantworten, keineantwort",
    "es": "noresponder, nocontestar",
    "fr": "nepasrepondre, pasdereponse",
    "other": "naoresponda, naoresponder, nonrispondere",
}
NOTIFYING_SENDERS: Words = {
    "en": """notification, notifications, notify, notifier, alert, alerts, alarm, alarms, receipt,
        receipts, automated, automailer, autoconfirm, robot, bot, daemon, cron, mailer, bounce,
        bounces, reminders, statements, monitoring, confirmation, confirmations""",
    "de": "benachrichtigung, benachrichtigungen, versandbestaetigung",
    "es": "notificaciones, alertas, avisos",
    "fr": "alerte, alertes",
}
PUBLISHING_SENDERS: Words = {
    "en": "newsletter, newsletters, news, digest, enews, announcements, announce, bulletin",
    "other": "boletin, infolettre, nieuwsbrief",
}
SELLING_SENDERS: Words = {
    "en": "deals, offers, promo, promos, promotions, specials, rewards",
    "other": "angebote, ofertas, promociones, offres",
}
# A person may well write from one of these.
SHARED_SENDERS: Words = {
    "en": """info, hello, hi, team, support, help, helpdesk, service, care, contact, sales, office,
        billing, invoice, invoices, accounts, account, payments, orders, order, security, admin,
        updates, update, marketing, mail, email, editor, editors, weekly, daily, shop, store,
        events, community, members, feedback, status, system, postmaster, webmaster""",
    "de": "kontakt, rechnung, kundenservice, bestellung",
    "es": "soporte, ventas, hola, facturacion, pedidos",
    "fr": "bonjour, facturation, commandes",
}
TITLES: Words = {"any": "mr, mrs, ms, miss, dr, prof, coach, herr, frau, sr, sra, mme"}

SOCIAL_DOMAINS: Words = {
    "any": """facebookmail.com, linkedin.com, twitter.com, x.com, instagram.com, pinterest.com,
        redditmail.com, tiktok.com, nextdoor.com, quora.com, xing.com, strava.com, tumblr.com"""
}

AUTO_REPLY_SUBJECTS: Words = {
    "en": """automatic reply, auto reply, auto-reply, autoreply, auto response, auto-response,
        autoresponse, automated reply, automated response, automatic response,
        out of office autoreply, out of office reply""",
    "de": "automatische antwort, abwesenheitsnotiz",
    "es": "respuesta automática",
    "fr": "réponse automatique",
    "other": """risposta automatica, resposta automática, automatisch antwoord, automatiskt svar,
        autosvar, automatisk svar, автоматический ответ, 自动回复, 自動応答, 自動返信""",
}
AWAY_SUBJECTS: Words = {
    "en": "out of office, out of the office",
    "other": "abwesend, fuera de la oficina, absence du bureau",
}
BOUNCE_SUBJECTS: Words = {
    "en": """undeliverable, undelivered, delivery status notification, delivery failure,
        delivery notification, mail delivery failed, mail delivery failure, returned mail,
        failure notice, delivery has failed, non-delivery, mail system error""",
    "de": "unzustellbar",
    "es": "no se puede entregar, no entregado",
    "fr": "non remis, non distribuable",
}
UNDELIVERED: Words = {
    "en": """could not be delivered, couldn't be delivered, was not delivered, wasn't delivered,
        cannot be delivered, unable to deliver, delivery failed, delivery has failed, undeliverable,
        user unknown, unknown recipient, address not found, recipient address rejected,
        over quota, permanent error, permanent failure""",
    "de": "nicht zugestellt, unzustellbar, zustellung fehlgeschlagen, fehler bei der zustellung",
    "es": "no se pudo entregar, no se ha podido entregar, no se puede entregar, error de entrega",
    "fr": "pas pu être remis, pas pu être distribué, pas été remis, échec de la remise",
}

CODES: Words = {
    "en": """verification code, security code, login code, log-in code, sign-in code, passcode,
        one-time code, one-time password, one time password, authentication code, otp, your code,
        single-use code, code to sign in, code to log in, 2fa code, one-time pin,
        temporary pin, verification pin, sign-in pin, login pin""",
    "de": "bestätigungscode, sicherheitscode, einmalcode, anmeldecode, verifizierungscode",
    "es": "código de verificación, código de seguridad, código de acceso",
    "fr": "code de vérification, code de sécurité, code de connexion, code à usage unique",
}
# Any code that lasts only minutes is a one-time code.
ANY_CODE: Words = {"any": "code, código, pin, passwort, clave"}
LASTING: Words = {
    "any": """expire, valid, lasts, good for, works for, within, gültig, läuft, verfällt,
        caduca, vence, válid, valable"""
}
TRANSACTIONS: Words = {
    "en": """receipt, invoice, your order, your account, your payment, your booking, your card,
        your reservation, your appointment, your flight, your subscription, your bill, your package,
        statement, payment failed, declined, overdue, past due, password, security alert, sign-in,
        shipped, delivered, action required, ticket #, incident, outage, failed, suspended""",
    "de": "rechnung, bestellung, ihr konto, zahlung, passwort, termin, buchung, mahnung",
    "es": "factura, recibo, tu pedido, su pedido, tu cuenta, su cuenta, contraseña, cita, pago",
    "fr": "facture, votre commande, votre compte, paiement, mot de passe, rendez-vous",
}
SELLING: Words = {
    "en": """% off, shop now, buy now, order now, sale ends, on sale, free shipping, coupon,
        promo code, discount, limited time, special offer, half price, clearance, save up to""",
    "de": "rabatt, gutschein, jetzt kaufen, sonderangebot, versandkostenfrei",
    "es": "descuento, rebajas, compra ahora, envío gratis, cupón",
    "fr": "réduction, soldes, code promo, livraison gratuite, offre spéciale",
}
SOCIAL: Words = {
    "en": """liked your, commented on your post, started following, new follower, friend request,
        appeared in, endorsed you, mentioned you in a post, people you may know, profile views,
        wants to connect, want to connect, viewed your profile, tagged you, reacted to your""",
    "de": "folgt dir, kontaktanfrage, freundschaftsanfrage",
    "es": "solicitud de amistad, empezó a seguirte",
    "fr": "a aimé votre, demande d'ami, nouvel abonné",
}
PUBLISHING: Words = {
    "en": """newsletter, in your browser, view in browser, view online, view this email,
        email preferences, manage preferences, update your preferences, all rights reserved,
        you are receiving this, you're receiving this, you received this, this issue's,
        you are subscribed, you are currently subscribed""",
    "de": "im browser, sie erhalten diese, alle rechte vorbehalten",
    "es": "boletín, en el navegador, en tu navegador, recibes este",
    "fr": "infolettre, dans votre navigateur, version en ligne, vous recevez ce",
}
OPT_OUT: Words = {
    "en": "unsubscribe, opt out, opt-out, to be removed from, no longer wish to receive",
    "de": "abbestellen, abmelden",
    "es": "darse de baja, darte de baja, cancelar la suscripción",
    "fr": "désabonner, désinscrire, désinscription",
}
UNATTENDED: Words = {
    "en": """this is an automated, this is an automatically generated, automatically generated
        email, automatically generated message, do not reply to this, mailbox is not monitored""",
    "de": "automatisch generierte, automatisch erstellte",
    "es": "mensaje automático, no responda a este",
    "fr": "message automatique, ne pas répondre à ce",
}
