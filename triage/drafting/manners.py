"""The greetings and closings that stand in until the owner's own are known, by language."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Manners:
    greeting: str
    formal_greeting: str
    closing: str
    formal_closing: str


MANNERS = {
    "en": Manners(
        greeting="Hi {name},",
        formal_greeting="Hello {name},",
        closing="Best,",
        formal_closing="Kind regards,",
    ),
    "de": Manners(
        greeting="Hallo {name},",
        formal_greeting="Guten Tag {full_name},",
        closing="Viele Grüße",
        formal_closing="Mit freundlichen Grüßen",
    ),
    "es": Manners(
        greeting="Hola, {name}:",
        formal_greeting="Hola, {name}:",
        closing="Un saludo,",
        formal_closing="Saludos cordiales,",
    ),
    "fr": Manners(
        greeting="Bonjour {name},",
        formal_greeting="Bonjour,",
        closing="Cordialement,",
        formal_closing="Bien cordialement,",
    ),
}
