"""Which answers a sentence gets, by its form and the kind that the reader gave it."""

import pytest

from tests.support.threads import mail
from tests.triage.answers.cards import HUGH, asking, offered

# fmt: off
FIRST_ANSWERS = [
    ("en", "approve", "Can I order another box of sutures?", "Yes, go ahead."),
    ("en", "task", "Could I borrow the van on Saturday?", "Yes, go ahead."),
    ("en", "approve", "OK to pay the farrier from petty cash?", "Yes, go ahead."),
    ("en", "approve", "Can we repaint the waiting room?", "Yes, go ahead."),
    ("en", "approve", "Should we renew the scanner lease?", "Yes, let's do that."),
    ("en", "approve", "Why don't we hire a locum?", "Yes, let's do that."),
    ("en", "approve", "Do you mind if I swap shifts with Tess?", "That's fine with me."),
    ("en", "confirm", "Any objection to closing early?", "That's fine with me."),
    ("en", "approve", "Let me know if the new rota works for you.", "Yes, that's fine with me."),
    ("en", "task", "Please approve the feed order.", "Approved."),
    ("en", "confirm", "Have you signed the lease?", "Yes, I have."),
    ("en", "confirm", "Did you have a look at the rota?", "Yes, I did."),
    ("en", "confirm", "Didn't you lock the store?", "Yes, I did."),
    ("en", "confirm", "Is it in the top drawer?", "Yes, it is."),
    ("en", "confirm", "Did that courier turn up?", "Yes."),
    ("en", "confirm", "For the audit do you need paper copies?", "Yes, I do."),
    ("en", "time", "Can you collect the post at 5?", "Yes, will do."),
    ("en", "task", "I need your approval on the feed order.", "Approved."),
    ("en", "invite", "Let me know by Friday if you can attend.", "Yes, count me in."),
    ("en", "confirm", "Is it a problem if I come in late?", "That's fine with me."),
    ("en", "confirm", "You won't need the van, will you?", None),
    ("en", "approve", "May I know the delivery date?", None),
    ("en", "task", "I was wondering if you could countersign the form.", "Will do."),
    ("en", "confirm", "You paid the vet school, right?", "Yes, that's right."),
    ("en", "confirm", "You never paid them, right?", None),
    ("en", "confirm", "Can you confirm that the gate is locked?", "Yes, confirmed."),
    ("en", "offer", "Shall I book the hall?", "Yes, please."),
    ("en", "offer", "Would you like a copy of the slides?", "Yes, please."),
    ("en", "offer", "I can drop the keys round if you like.", "Yes, please."),
    ("en", "offer", "Would you be interested in a second stand?", "Yes, I'm interested."),
    ("en", "invite", "Would you like to join us at the summer fair?", "Yes, count me in."),
    ("en", "task", "Would you mind sending the invoice again?", "Will do."),
    ("en", "task", "When you get a moment, could you file the returns?", "Will do."),
    ("en", "task", "Give the yard a ring, and can you call me after?", "Yes, will do."),
    ("en", "task", "Can you tell me what the scanner cost?", None),
    ("en", "task", "Please send me your mobile number.", None),
    ("en", "task", "Please call us if the gate sticks again.", None),
    ("en", "task", "Please note that the car park is shut.", None),
    ("en", "confirm", "Do you know who has the spare key?", None),
    ("en", "confirm", "Do you have a contact at the council?", None),
    ("en", "confirm", "Did you order it, and when will it come?", None),
    ("en", "approve", "Shouldn't we wait for the quote?", None),
    ("en", "confirm", "What time do you want to leave?", None),
    ("en", "when", "When suits you for a call?", None),
    ("en", "time", "What time on Monday works for you?", None),
    ("de", "approve", "Darf ich den Transporter am Samstag nehmen?", "Ja, gerne."),
    ("de", "confirm", "Hast du den Vertrag schon unterschrieben?", "Ja."),
    ("de", "confirm", "Hast du den Vertrag nicht unterschrieben?", None),
    ("de", "confirm", "Die Rechnung ist bezahlt, oder?", "Ja, das stimmt."),
    ("de", "approve", "Hätten Sie etwas dagegen, wenn wir früher anfangen?",
     "Ich habe nichts dagegen."),
    ("de", "offer", "Soll ich den Raum buchen?", "Ja, sehr gern."),
    ("de", "invite", "Kommst du zum Sommerfest?", "Ja, ich bin dabei."),
    ("de", "task", "Könnten Sie mir die Rechnung noch einmal schicken?", "Mache ich."),
    ("de", "task", "Kannst du mir sagen, was das kostet?", None),
    ("de", "confirm", "Bis wann brauchst du die Zahlen?", None),
    ("es", "approve", "¿Puedo usar la furgoneta el sábado?", "Sí, adelante."),
    ("es", "confirm", "Noor, ¿has firmado ya el contrato?", "Sí."),
    ("es", "confirm", "¿Llegó el paquete a la oficina?", "Sí."),
    ("es", "confirm", "¿No has firmado el contrato?", None),
    ("es", "approve", "¿Te importa si cambio el turno?", "No tengo inconveniente."),
    ("es", "offer", "¿Quieres que reserve la sala?", "Sí, por favor."),
    ("es", "invite", "¿Te apuntas a la cena del equipo?", "Sí, me apunto."),
    ("es", "task", "¿Podrías enviarme la factura otra vez?", "Yo me encargo."),
    ("es", "task", "¿Puedes decirme cuánto cuesta?", None),
    ("es", "confirm", "¿Para cuándo lo necesitas?", None),
    ("fr", "approve", "Est-ce que je peux prendre la camionnette ?", "Oui, c'est d'accord."),
    ("fr", "confirm", "As-tu signé le bail ?", "Oui."),
    ("fr", "confirm", "Tu n'as pas signé le bail ?", None),
    ("fr", "approve", "Ça te dérange si je pars plus tôt ?", "Je n'y vois pas d'inconvénient."),
    ("fr", "offer", "Veux-tu que je réserve la salle ?", "Oui, volontiers."),
    ("fr", "invite", "Tu viens au pot de départ ?", "Oui, j'en serai."),
    ("fr", "task", "Pourriez-vous me renvoyer la facture ?", "Je m'en occupe."),
    ("fr", "task", "Merci de signer le devis.", "Je m'en occupe."),
    ("fr", "task", "Veuillez trouver ci-joint le devis.", None),
    ("fr", "task", "Peux-tu me dire le prix ?", None),
    ("fr", "confirm", "Tu viens quand ?", None),
]

OPTIONS = [
    ("en", "Do you prefer the oak or the walnut?", ["The oak.", "The walnut."]),
    ("en", "Tea or coffee?", ["Tea.", "Coffee."]),
    ("en", "Noor, tea or coffee?", ["Tea.", "Coffee."]),
    ("en", "For lunch, soup or salad?", ["Soup.", "Salad."]),
    ("en", "Would you like red, green or blue?", ["Red.", "Green.", "Blue."]),
    ("en", "Should it go by post or by courier?", ["By post.", "By courier."]),
    ("en", "Should we meet in York or Milton Keynes?", ["York.", "Milton Keynes."]),
    ("en", "Do you want 200 or 500 for the open day?", ["200.", "500."]),
    ("en", "Should I call Tess or Owen?", ["Tess.", "Owen."]),
    ("en", "Which logo is better, A or B?", ["A.", "B."]),
    ("en", "Shall we go with the short lease or the long lease?",
     ["The short lease.", "The long lease."]),
    ("en", "Do you want the report on the sale or the summary?", []),
    ("en", "My place or yours?", []),
    ("en", "Should I book the hotel or wait?", []),
    ("en", "Do you want the red or blue one?", []),
    ("en", "Do you want the small van or the large van delivered?", []),
    ("en", "Shall I send it to you or to Tess?", []),
    ("en", "Is it https://a.example/x or https://b.example/y?", []),
    ("en", "Is the password hunter22 or hunter23?", []),
    ("en", "Is it the oak or the walnut, and who pays?", []),
    ("de", "Willst du den roten oder den blauen?", ["Den roten.", "Den blauen."]),
    ("de", "Sollen wir den Zug oder das Auto nehmen?", ["Den Zug.", "Das Auto."]),
    ("de", "Bei dir oder bei mir?", []),
    ("es", "¿Prefieres el azul o el verde?", ["El azul.", "El verde."]),
    ("es", "¿En tu oficina o en la mía?", []),
    ("fr", "Tu préfères le train ou la voiture ?", ["Le train.", "La voiture."]),
    ("fr", "Chez toi ou chez moi ?", []),
]

NONE_OF_THOSE = "Sorry, none of those works for me."
TIMES = [
    ("en", "Can we meet on Tuesday at 3pm?",
     ["Tuesday at 3pm works for me.", "Sorry, that time doesn't work for me."]),
    ("en", "Would Monday at 10 or Friday at 2 p.m. suit you?",
     ["Monday at 10 works for me.", "Friday at 2 p.m. works for me.", NONE_OF_THOSE]),
    ("en", "Are you free Monday, Tuesday or Friday?",
     ["Monday works for me.", "Tuesday works for me.", "Friday works for me."]),
    ("en", "How about the 21st?",
     ["The 21st works for me.", "Sorry, that time doesn't work for me."]),
    ("en", "Can we talk before Friday?", ["Yes, let's do that.", "No, I'd rather not."]),
    ("en", "Can we discuss the Friday rota?", ["Yes, let's do that.", "No, I'd rather not."]),
    ("en", "Can we meet Monday at 2 or 4?", []),
    ("de", "Passt dir Dienstag um 15 Uhr oder Freitag um 9 Uhr?",
     ["Mir passt Dienstag um 15 Uhr.", "Mir passt Freitag um 9 Uhr.",
      "Leider passt mir keiner der Termine."]),
    ("es", "¿Te viene bien el martes a las 10?",
     ["Me viene bien el martes a las 10.", "Lo siento, en ese momento no puedo."]),
    ("fr", "Es-tu libre mardi à 15h ou jeudi à 9h ?",
     ["D'accord pour mardi à 15h.", "D'accord pour jeudi à 9h.",
      "Malheureusement, aucun de ces créneaux ne me convient."]),
]
# fmt: on


@pytest.mark.parametrize(("language", "kind", "sentence", "first"), FIRST_ANSWERS)
def test_the_answers_fit_the_form_of_the_question(language, kind, sentence, first):
    assert offered(asking(sentence, kind), language=language)[:1] == ([first] if first else [])


@pytest.mark.parametrize(("language", "sentence", "answers"), OPTIONS)
def test_options_are_cut_out_only_where_that_is_safe(language, sentence, answers):
    assert offered(asking(sentence, "choice"), language=language) == answers


@pytest.mark.parametrize(("language", "sentence", "answers"), TIMES)
def test_each_proposed_time_is_offered_as_it_was_named(language, sentence, answers):
    assert offered(asking(sentence, "time"), language=language) == answers


@pytest.mark.parametrize(
    "text",
    [
        "Would one of these work for you?\n\n- Monday at 10am\n- Friday at 2pm",
        "I can do Monday at 10am or Friday at 2pm. Would one of these work for you?",
    ],
)
def test_times_may_stand_beside_the_question(text):
    assert offered(asking("Would one of these work for you?", "time", text=text)) == [
        "Monday at 10am works for me.",
        "Friday at 2pm works for me.",
        NONE_OF_THOSE,
    ]


def test_an_or_that_offers_no_choice_gives_no_options():
    assert offered(asking("Have you spoken to Tess or Owen?", "confirm")) == []


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Hi Noor,\n\nHow are you? Can I order more gloves? Let me know.", "Yes, go ahead."),
        ("Noor,\n\nCould you sign the lease and send it back?\n\nHugh", "Will do."),
        ("Did you send the samples to the lab?", "Yes, I did."),
        ("Do you prefer the oak or the walnut for the desk?", "The oak."),
        ("Are you free on Tuesday at 3pm?", "Tuesday at 3pm works for me."),
        ("Hallo Noor,\n\nkannst du mir bitte den Vertrag schicken?", "Mache ich."),
        ("Hola, Noor:\n\nYa tengo los datos. ¿Quieres que reserve una sala?", "Sí, por favor."),
        ("Bonjour,\n\nPouvez-vous nous envoyer le contrat signé ?", "Je m'en occupe."),
        ("How much did the scanner cost?", None),
        ("Did you send the samples? Can I take Friday off?", None),
        ("Kun je mij het getekende contract vandaag nog opsturen, alsjeblieft?", None),
    ],
)
@pytest.mark.parametrize("reader", [True, False])
def test_a_plain_form_is_answered_with_or_without_the_reader(text, first, reader):
    assert offered(mail(HUGH, text, reader=reader))[:1] == ([first] if first else [])
