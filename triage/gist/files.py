"""The names of the files that a sender attached."""

from collections import Counter
from dataclasses import replace

from triage.mail.message import Message
from triage.model.redaction import redact, redact_message
from triage.model.text import clip

MOST_FILES = 20
NAME_CHARACTERS = 80
_ENDING_CHARACTERS = 12


def files_of(message: Message) -> tuple[str, ...]:
    return tuple(name for _, name in named_files(message, MOST_FILES))


def named_files(message: Message, most: int | None = None) -> list[tuple[int, str]]:
    """Each file's position in `Message.attachments`, and its name as Slack may show it."""
    if not message.attachments:
        return []
    # A logo cannot be told from a real file of the same name, so both are kept.
    attached = Counter(message.attachments) - Counter(message.embedded)
    positions = [at for at, name in enumerate(message.attachments) if name in attached][:most]
    names = _masked([message.attachments[at] for at in positions], message)
    return list(zip(positions, map(_short, names), strict=True))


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
