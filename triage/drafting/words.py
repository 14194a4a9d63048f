"""How people open and close mail, and the stock replies, by language."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Manners:
    greeting: str
    formal_greeting: str
    closing: str
    formal_closing: str
    openers: str
    """Fit for anyone at any hour, so they are reused as the owner wrote them."""
    bound_openers: str
    """Tied to a gender or a time of day, so `greeting` or `formal_greeting` stands in."""
    closings: str
    formal: str
    casual: str
    stock: dict[str, str]
    """None of these promises a time or a result, or has to choose between du and Sie."""


MANNERS = {
    "en": Manners(
        greeting="Hi {name},",
        formal_greeting="Hello {name},",
        closing="Best,",
        formal_closing="Kind regards,",
        openers="hi, hello, hey, dear, hiya, hi there, hey there, hello there, howdy, greetings",
        bound_openers="good morning, good afternoon, good evening, morning",
        closings="""best, best regards, kind regards, warm regards, warmest regards, regards,
            thanks, thank you, many thanks, thanks again, thanks and regards, thx, cheers,
            sincerely, warmly, yours, yours sincerely, yours truly, yours faithfully, all the best,
            best wishes, take care, talk soon, respectfully, love, hugs, xo, xx""",
        formal="""dear, sincerely, regards, respectfully, faithfully, kindly, mr, mrs, ms,
            please find, would appreciate, apologies, regarding""",
        casual="hey, hiya, cheers, thx, yeah, yep, yup, nope, lol, haha, gonna, cool, btw, xo",
        stock={
            "request": "Thanks for your message. I'll take a look and get back to you.",
            "urgent": "Thanks for letting me know. I've seen this and will get back to you.",
            "appointment": "Thanks for your message. I'll check my calendar and get back to you.",
            "acknowledge": "Thanks for letting me know.",
            "nudge": "I'm following up on my last message, in case it slipped by. An update would"
            " be welcome whenever it suits you.",
        },
    ),
    "de": Manners(
        greeting="Hallo {name},",
        formal_greeting="Guten Tag {full_name},",
        closing="Viele Grüße",
        formal_closing="Mit freundlichen Grüßen",
        openers="hallo, guten tag, moin, servus, grüezi, grüß gott",
        bound_openers="liebe, lieber, sehr geehrte, sehr geehrter, guten morgen, guten abend",
        closings="""viele grüße, beste grüße, liebe grüße, herzliche grüße, schöne grüße, grüße,
            gruß, gruss, freundliche grüße, freundliche grüsse, mit freundlichen grüßen, vg, lg,
            mfg, danke, vielen dank, danke und gruß, bis bald""",
        formal="""sehr geehrte*, mit freundlichen, ihnen, können sie, könnten sie, haben sie, herr,
            frau""",
        casual="moin, servus, lg, du, dir, dich",
        stock={
            "request": "Danke für die Nachricht. Ich sehe mir das an und melde mich.",
            "urgent": "Danke für den Hinweis. Ich habe es gesehen und melde mich.",
            "appointment": "Danke für die Nachricht. Ich schaue in meinen Kalender und melde mich.",
            "acknowledge": "Danke für die Information.",
            "nudge": "Ich wollte kurz an meine letzte Nachricht erinnern, falls sie untergegangen"
            " ist. Über eine Rückmeldung würde ich mich freuen.",
        },
    ),
    "es": Manners(
        greeting="Hola, {name}:",
        formal_greeting="Hola, {name}:",
        closing="Un saludo,",
        formal_closing="Saludos cordiales,",
        openers="hola, buenas",
        bound_openers="estimado, estimada, querido, querida, buenos días, buenas tardes",
        closings="""saludos, un saludo, saludos cordiales, un cordial saludo, atentamente, gracias,
            cordialmente, muchas gracias, un abrazo, besos""",
        formal="estimado, estimada, atentamente, cordialmente, cordiales, usted, ustedes, sr, sra",
        casual="abrazo, besos, vale, genial, puedes, jaja*",
        stock={
            "request": "Gracias por el mensaje. Lo reviso y respondo.",
            "urgent": "Gracias por avisar. Ya lo he visto y me pondré en contacto.",
            "appointment": "Gracias por el mensaje. Consulto mi agenda y respondo.",
            "acknowledge": "Gracias por la información.",
            "nudge": "Retomo mi último mensaje, por si pasó desapercibido. Agradecería una"
            " respuesta cuando sea posible.",
        },
    ),
    "fr": Manners(
        greeting="Bonjour {name},",
        formal_greeting="Bonjour,",
        closing="Cordialement,",
        formal_closing="Bien cordialement,",
        openers="bonjour, salut, coucou",
        bound_openers="cher, chère, bonsoir, madame, monsieur",
        closings="""cordialement, bien cordialement, bien à vous, bien à toi, amicalement, merci,
            merci beaucoup, à bientôt, bises, salutations, sincères salutations, cdlt""",
        formal="madame, monsieur, veuillez, salutations, cordialement, je vous prie",
        casual="salut, coucou, bises, toi, peux tu",
        stock={
            "request": "Merci pour ce message. Je regarde cela et je donne suite.",
            "urgent": "Merci pour le signalement. C'est bien noté, je donne suite.",
            "appointment": "Merci pour ce message. Je consulte mon agenda et je donne suite.",
            "acknowledge": "Merci pour l'information.",
            "nudge": "Je me permets de revenir sur mon dernier message, au cas où il serait passé"
            " inaperçu. Un retour serait le bienvenu, à l'occasion.",
        },
    ),
}

# Closings that are meant for one person, and are never tried on another.
INTIMATE = {"en": "love, hugs, xo, xx", "es": "besos, un abrazo", "fr": "bises"}

TITLES = {
    "en": "mr, mrs, ms, miss, dr, prof, sir, madam",
    "de": "herr, frau, dipl, ing",
    "es": "sr, sra, señor, señora, dra, doña",
    "fr": "m, mme, monsieur, madame",
}

# A display name with one of these belongs to a desk, not a person.
DESKS = {
    "en": """team, resources, update*, news*, alert*, notification*, reply, noreply, orders,
        support, billing, sales, info, office, service*, admin*, help*, account*, hr, it,
        department, desk, group, inc, llc, ltd, corp*, company, school, bank, customer*,
        operations, legal, security, finance, payroll, recruiting, careers, contact, hello, the,
        and, via, all""",
    "de": "gmbh, ag, kundenservice, buchhaltung, vertrieb, sekretariat",
    "es": "equipo, soporte, ventas, atención, servicio*",
    "fr": "équipe, sarl, comptabilité, accueil",
}

# What a supplier writes, and a customer does not.
VENDOR = {
    "en": """our invoice, our quote, our quotation, our pricing, your order, your subscription,
        your shipment, your account manager, your ticket, your business, amount due, past due""",
    "de": "unsere rechnung, unser angebot, ihre bestellung, ihr auftrag, ihr abonnement",
    "es": "nuestra factura, nuestro presupuesto, su pedido, tu pedido, su suscripción",
    "fr": "notre facture, notre devis, votre commande, votre abonnement",
}

# News that no stock line can answer.
DELICATE = {
    "en": """passed away, died, death, funeral, condolences, bereavement, memorial service,
        divorce, resign*, laid off, layoff*, let go, been fired, harass*, discriminat*, grievance,
        lawsuit, legal action, injured""",
    "de": """verstorben, gestorben, beerdigung, beileid, trauerfeier, todesfall, scheidung,
        kündigung, gekündigt, belästigung, abmahnung, verletzt""",
    "es": "falleci*, murió, entierro, pésame, divorcio, despido, renuncia, dimisión, acoso, herido",
    "fr": "décès, décédé*, obsèques, enterrement, condoléances, démission*, licencie*, harcèlement",
}

FREE_MAIL = """gmail, googlemail, outlook, hotmail, live, msn, yahoo, ymail, icloud, me, mac, aol,
    proton, protonmail, pm, fastmail, hey, gmx, web, t-online, posteo, orange, free, laposte"""
