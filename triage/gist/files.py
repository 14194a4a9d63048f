"""The names of the files that a sender attached."""

from dataclasses import replace

from triage.mail.message import Message
from triage.model.redaction import redact, redact_message
from triage.model.text import clip

MOST_FILES = 20
NAME_CHARACTERS = 80
_ENDING_CHARACTERS = 12


def files_of(message: Message) -> tuple[str, ...]:
    names = list(message.attachments)
    for name in message.embedded:
        if name in names:
            names.remove(name)
    return tuple(map(_short, _masked(names[:MOST_FILES], message)))


def _masked(names: list[str], message: Message) -> list[str]:
    """A name may repeat a secret that only the text announces, so it is read with the text."""
    if not names:
        return []
    stems = [name.rpartition(".")[0] or name for name in names]
    together = replace(message, subject=" ; ".join(stem.replace("_", " ") for stem in stems))
    beside_text = redact_message(together)[0].split(" ; ")
    if len(beside_text) != len(names):
        beside_text = stems
    return [
        redact(masked + name[len(stem) :] if "[masked" in masked else name)
        for name, stem, masked in zip(names, stems, beside_text, strict=True)
    ]


def _short(name: str) -> str:
    """The ending stays, as it says what kind of file this is."""
    if len(name) <= NAME_CHARACTERS:
        return name
    return clip(name, NAME_CHARACTERS - _ENDING_CHARACTERS) + name[-_ENDING_CHARACTERS:]
