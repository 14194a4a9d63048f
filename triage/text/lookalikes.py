"""Letters of other scripts that pass for Latin ones (Unicode TR39)."""

from disarm import normalize_confusables

from triage.text.tokens import words_of


def words_as_seen(text: str) -> list[str]:
    """The words that a reader would see: "Аnn" with a Cyrillic А gives `ann`."""
    return words_of(normalize_confusables(text.lower()))
