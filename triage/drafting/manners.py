"""The greetings, closings and stock replies that a template is made of, by language."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Manners:
    greeting: str
    formal_greeting: str
    closing: str
    formal_closing: str
    stock: dict[str, str]
    """None of these promises a time or a result, or has to choose between du and Sie."""


MANNERS = {
    "en": Manners(
        greeting="Hi {name},",
        formal_greeting="Hello {name},",
        closing="Best,",
        formal_closing="Kind regards,",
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
