"""Word lists, as data files by language."""

_COMMON = {
    "en": {"the", "and", "you", "is", "to", "for", "can", "please"},
    "de": {"der", "die", "und", "ich", "sie", "nicht", "bitte", "ist"},
    "es": {"el", "los", "por", "para", "una", "y", "gracias", "con"},
    "fr": {"le", "les", "vous", "je", "et", "pour", "merci", "est"},
}


def language_of(text: str) -> str | None:
    words = set(text[:2000].lower().split())
    best = max(_COMMON, key=lambda language: len(_COMMON[language] & words))
    return best if len(_COMMON[best] & words) >= 2 else None
