"""Words of dates, amounts and promises, by language. `triage.model.phrases` has the notation."""

# Each key names one meaning, so that "Thursday" in an instruction supports "Donnerstag" in a draft.
DAYS = {
    "monday": {"en": "monday", "de": "montag*", "es": "lunes", "fr": "lundi"},
    "tuesday": {"en": "tuesday, tue, tues", "de": "dienstag*", "es": "martes", "fr": "mardi"},
    "wednesday": {"en": "wednesday, wed", "de": "mittwoch*", "es": "miércoles", "fr": "mercredi"},
    "thursday": {"en": "thursday, thu, thurs", "de": "donnerstag*", "es": "jueves", "fr": "jeudi"},
    "friday": {"en": "friday, fri", "de": "freitag*", "es": "viernes", "fr": "vendredi"},
    "saturday": {"en": "saturday", "de": "samstag*", "es": "sábado", "fr": "samedi"},
    "sunday": {"en": "sunday", "de": "sonntag*", "es": "domingo", "fr": "dimanche"},
    "today": {
        "en": """today, tonight, this morning, this afternoon, this evening, end of day, eod, cob,
            end of the day, close of business""",
        "de": "heute, heute morgen",
        "es": "hoy, esta mañana, esta tarde, esta noche",
        "fr": "aujourd'hui, ce matin, cet après midi, ce soir",
    },
    "tomorrow": {"en": "tomorrow", "de": "morgen", "es": "mañana", "fr": "demain"},
    "in two days": {
        "en": "day after tomorrow",
        "de": "übermorgen",
        "es": "pasado mañana",
        "fr": "après demain",
    },
    "this week": {
        "en": "this week, end of week, end of the week, end of this week, eow",
        "de": "diese woche, dieser woche, ende der woche",
        "es": "esta semana",
        "fr": "cette semaine, fin de semaine, fin de la semaine",
    },
    "weekend": {"en": "this weekend, the weekend", "de": "wochenende", "es": "el fin de semana"},
    "next week": {
        "en": "next week",
        "de": "nächste woche, nächster woche, kommende woche",
        "es": "próxima semana, semana que viene",
        "fr": "semaine prochaine",
    },
    "this month": {
        "en": "this month, end of month, end of the month, month end",
        "de": "diesen monat, monatsende, ende des monats",
        "es": "este mes, fin de mes",
        "fr": "ce mois, fin du mois",
    },
    "next month": {
        "en": "next month",
        "de": "nächsten monat",
        "es": "próximo mes, mes que viene",
        "fr": "mois prochain",
    },
    "next quarter": {"en": "next quarter", "de": "nächstes quartal", "es": "próximo trimestre"},
    "now": {
        "en": "right away, right now, immediately, straight away, asap",
        "de": "sofort, umgehend",
        "es": "ahora mismo, de inmediato",
        "fr": "tout de suite, immédiatement",
    },
    "12:00": {"en": "noon, midday", "de": "mittag", "es": "mediodía", "fr": "à midi"},
    # Listed so that the word for tomorrow inside them is passed over.
    "": {"de": "guten morgen, am morgen", "es": "la mañana"},
}

MONTHS = (
    "january, jan, januar, enero, janvier",
    "february, feb, februar, febrero, février",
    "march, mar, märz, marzo, mars",
    "april, apr, abril, avril",
    "may, mai, mayo",
    "june, jun, juni, junio, juin",
    "july, jul, juli, julio, juillet",
    "august, aug, agosto, août",
    "september, sep, sept, septiembre, septembre",
    "october, oct, oktober, octubre, octobre",
    "november, nov, noviembre, novembre",
    "december, dec, dezember, diciembre, décembre",
)

COUNTS = {
    "1": "a, an, one, the, einer, einem, eine, un, una, une",
    "2": "two, a couple of, a couple, zwei, dos, deux",
    "3": "three, drei, tres, trois",
    "4": "four, vier, cuatro, quatre",
    "5": "five, fünf, cinco, cinq",
    "6": "six, sechs, seis",
    "7": "seven, sieben, siete, sept",
    "8": "eight, acht, ocho, huit",
    "9": "nine, neun, nueve, neuf",
    "10": "ten, zehn, diez, dix",
    "12": "twelve, zwölf, doce, douze",
    "15": "fifteen, fünfzehn, quince, quinze",
    "20": "twenty, zwanzig, veinte, vingt",
    "30": "thirty, dreißig, treinta, trente",
    "50": "fifty, fünfzig, cincuenta, cinquante",
    "half": "half an, half a, einer halben, media, une demi",
    "few": "a few, few, ein paar, wenigen, unos, unas, quelques",
}
SPANS = {
    "minutes": "minute, minutes, min, mins, minuten, minuto, minutos",
    "hours": "hour, hours, hr, hrs, stunde, stunden, hora, horas, heure, heures",
    "days": """day, days, business day, business days, working day, working days, tag, tagen,
        werktagen, día, días, jour, jours""",
    "weeks": "week, weeks, woche, wochen, semana, semanas, semaine, semaines",
    "months": "month, months, monat, monaten, mes, meses, mois",
}
WITHIN = {
    "en": "in, within, in about, in the next, within the next",
    "de": "innerhalb, innerhalb von, binnen",
    "es": "en, dentro de",
    "fr": "dans, sous, d'ici",
}
AT = {"en": "at, by, around, until", "de": "um, gegen", "es": "a las, antes de las", "fr": "vers"}

CURRENCIES = {
    "$": "usd, dollar, dollars, dólares, bucks",
    "€": "eur, euro, euros",
    "£": "gbp, pounds",
    "chf": "chf, franken, francs",
    "%": "percent, per cent, prozent, por ciento, pour cent",
}
SCALES = {
    1_000: "k, thousand, tausend, mil, mille",
    1_000_000: "m, mm, million, millions, mio, millionen, millones",
}

ATTACHED = {
    "en": """attached, attaching, enclosed, enclosing, i attach, see attachment,
        see the attachment, in the attachment, as an attachment""",
    "de": "anbei, im anhang, angehängt, beigefügt, in der anlage",
    "es": "adjunto, adjunta, adjuntos, adjuntas, adjuntado",
    "fr": "ci joint*, en pièce jointe, je joins, j'ai joint",
}
# Shortly before one of those, it is the other side's attachment, or a later one.
THEIR_ATTACHMENT = {
    "en": "you, you've, thanks for, thank you for, nothing, wasn't, not",
    "de": "danke für, dank für",
    "es": "gracias por",
    "fr": "merci pour",
}

WILL = {
    "en": """i'll, i will, we'll, we will, and will, i shall, i'm going to, i am going to,
        we're going to, we are going to, i can, we can, you'll have, you will have, you'll get,
        you'll receive, you will receive, will be, i promise, i guarantee, we guarantee, let me""",
    "de": "ich werde, wir werden, werde ich, werden wir, ich kann, wir können, ich verspreche",
    "es": "voy a, vamos a, puedo, podemos, prometo, me comprometo a",
    "fr": "je vais, nous allons, je peux, nous pouvons, je promets, je m'engage à",
}
# Said outright: a decision, a finished deed, or a promise in the present or future tense.
DEEDS = {
    "en": """i approve, we approve, approved, i accept, we accept, i agree, we agree, i confirm,
        we confirm, i authorize, go ahead, it's a deal, count me in, works for me, i've sent,
        i have sent, i sent, i've paid, i have paid, we've paid, we have paid, i paid, i've signed,
        i have signed, i signed, i've booked, i have booked, i've cancel*, i have cancel*,
        i've fixed, we've fixed, we have fixed, we've refunded, we have refunded, we've shipped,
        has been paid, has been sent, has been fixed, has been refunded, has been shipped""",
    "de": """ich schicke, ich sende, ich rufe, ich überweise, ich zahle, ich bestätige,
        ich akzeptiere, schicke ich, sende ich, rufe ich, überweise ich, wir liefern,
        wir erstatten, wir zahlen, wir schicken, einverstanden, genehmigt, freigegeben""",
    "es": """enviaré, enviaremos, te envío, le envío, llamaré, te llamo, le llamo, pagaré,
        pagaremos, haré, haremos, entregaremos, reembolsaremos, confirmo, acepto, apruebo,
        aprobado""",
    "fr": """j'enverrai, je vous envoie, je t'envoie, je vous enverrai, je vous appelle,
        je t'appelle, je paierai, je ferai, nous livrerons, nous rembourserons, je confirme,
        j'accepte, j'approuve, je valide""",
}
# After one of WILL, these bind the owner to nothing.
VAGUE = {
    "en": """get back, come back, circle back, look, take a look, have a look, check, think, see,
        know, let you know, keep you, be in touch, follow up, review, read, try, reply, respond,
        find out, understand, imagine, not, happy, glad, fine, great, good, helpful""",
    "de": "mich melden, mir das ansehen, das prüfen, nicht, leider",
    "es": "revisar*, mirar*, ver, consultar*, entender",
    "fr": "regarder, vérifier, voir, comprendre",
}
SMALL_WORDS = {
    "en": """i, we, you, ve, ll, have, has, been, be, it, the, a, an, to, for, me, also, then,
        just, definitely, certainly, gladly, happily, personally, get, make, sure, give, that,
        this, them, your""",
    "de": "ich, wir, sie, dir, dich, ihnen, das, die, den, es, mich, mir, gern, gerne",
    "es": "te, le, lo, la, el",
    "fr": "je, j, t, nous, vous, te, le, la, les",
}

# Brackets that editors and mail systems use, which nobody is meant to fill in.
NOT_BLANKS = """sic, external, ext, edit, edited, updated, emphasis added, emphasis mine, snip,
    redacted, draft, wip, urgent, confidential, fyi, resolved, done, ok, en, de, es, fr"""
