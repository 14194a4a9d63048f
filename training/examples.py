"""The labelled mail that the reader learns from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

from triage.mail.meaning import AskKind, Label
from triage.mail.message import Message
from triage.text.sentences import sentences, without_links

WRITTEN = Path(__file__).with_name("mail")
REAL_LABELS = Path(__file__).with_name("enron_labels.txt")
_MARK = re.compile(r"\{(\w+): ?([^{}]*)\}")
_NOT_SENT_IN_BULK = {Label.ADVERT: False, Label.MACHINE: False}
_BY_LETTER = {
    "E": {Label.EMERGENCY: True, Label.PITCH: False, Label.OVER: False, Label.ADVERT: False},
    "F": {Label.EMERGENCY: False, Label.PERIL: False},
    "A": {Label.EMERGENCY: False, Label.ASKS: True, Label.PITCH: False} | _NOT_SENT_IN_BULK,
    "N": {Label.EMERGENCY: False, Label.ASKS: False, Label.PITCH: False},
    "C": {Label.EMERGENCY: False, Label.PITCH: True},
}


@dataclass(frozen=True)
class Example:
    subject: str
    text: str
    labels: dict[Label, bool]
    """A label that is missing is not known."""
    asks: dict[str, AskKind] | None = field(default=None)
    """By sentence. The other sentences ask nothing. None where that is not known."""
    is_real: bool = False

    @property
    def holding(self) -> set[Label]:
        return {label for label, holds in self.labels.items() if holds}

    @property
    def is_held_out(self) -> bool:
        """One in ten is kept for calibration."""
        return crc32(self.text.encode()) % 10 == 0


def written(pattern: str = "*.txt") -> Iterator[Example]:
    for path in sorted(WRITTEN.glob(pattern)):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            try:
                yield parse(line)
            except ValueError as error:
                raise SystemExit(f"{path}, line {number}: {error}") from None


def parse(line: str) -> Example:
    names, subject, text = (part.strip() for part in line.replace("\\n", "\n").split("|", 2))
    marked = [(AskKind(kind), words) for kind, words in _MARK.findall(f"{subject}\n{text}")]
    subject, text = _MARK.sub(r"\2", subject), _MARK.sub(r"\2", text)
    pieces = [(one, kind) for kind, words in marked for one in sentences(without_links(words))]
    asks = {
        sentence: kind
        for sentence in (subject, *sentences(without_links(text)))
        for piece, kind in pieces
        if piece in sentence or (sentence != subject and len(sentence) > 15 and sentence in piece)
    }
    return Example(subject, text, _labels(names.split(), bool(marked)), asks)


def lettered(path: Path) -> Iterator[Example]:
    """Lines of a letter, a tab and a text."""
    for line in path.read_text("utf-8").splitlines():
        letter, text = line.split("\t")
        yield Example("", text, _BY_LETTER[letter], {} if letter == "N" else None)


def real(messages: list[Message]) -> Iterator[Example]:
    """Only the labels are kept here, by Message-ID, and by the checksum of a sentence that asks."""
    by_id = {message.message_id: message for message in messages}
    for line in REAL_LABELS.read_text().splitlines():
        key, *names = line.split()
        if message := by_id.get(key):
            kinds = dict(name.split(":") for name in names if ":" in name)
            asks = {
                sentence: AskKind(kinds[checksum(sentence)])
                for sentence in (message.subject, *sentences(without_links(message.text)))
                if checksum(sentence) in kinds
            }
            labels = _labels([name for name in names if ":" not in name], bool(kinds))
            yield Example(message.subject, message.text, labels, asks, is_real=True)


def checksum(sentence: str) -> str:
    return f"{crc32(sentence.encode()):08x}"


def _labels(names: list[str], asks: bool) -> dict[Label, bool]:
    given = {Label(name) for name in names if name != "-"}
    return {label: label in given for label in Label} | {Label.ASKS: asks}
