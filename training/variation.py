"""Changes to an example that leave its labels true, so that its form teaches nothing."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from training.examples import Example
from triage.mail.meaning import AskKind, Label
from triage.reader.reader import SAID_ANYWHERE
from triage.text.sentences import sentences, without_links

FOOTERS = Path(__file__).with_name("footers.txt")
_NEUTRAL_SUBJECTS = ("", "Hi", "Hello", "Update", "Question", "Note", "Today")
_EXCERPTS = 4
# Each holds of a mail whatever else is added to it.
_ROBUST = {Label.ASKS, Label.EMERGENCY, Label.PERIL, Label.PRESSING, Label.UPSET, Label.GRAVE}
_ROBUST |= {Label.FAMILY, Label.HEALTH}


class Variation:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        self._chance = chance
        written = [one for one in examples if not one.is_real and one.asks is not None]
        plain = [one for one in written if one.holding <= {Label.ASKS}]
        self._subjects = [one.subject.removeprefix("Re: ") for one in written if one.subject]
        self._asides = [
            sentence
            for one in examples
            if one.is_real and not one.holding
            for sentence in sentences(without_links(one.text))
            if 20 < len(sentence) < 160
        ]
        self._footers: dict[str, list[str]] = {}
        for line in FOOTERS.read_text("utf-8").splitlines():
            writer, footer = line.split(" | ", 1)
            self._footers.setdefault(writer, []).append(footer.replace("\\n", "\n"))
        self._asks: list[tuple[str, AskKind]] = [
            (sentence, kind)
            for one in plain
            for sentence, kind in (one.asks or {}).items()
            if len(sentence) < 70 and sentence.endswith("?")
        ]

    def of(self, example: Example) -> Example:
        changes = (
            (0.3, self._resubject),
            (0.15, self._ask),
            (0.12, self._digress),
            (0.3, self._sign),
            (0.08, _lower),
        )
        for share, change in changes:
            if self._chance.random() < share:
                example = change(example)
        return example

    def excerpts(self, example: Example) -> Iterator[Example]:
        """Real mail is scarce, so it is cut up. What does not hold of it holds of no part."""
        parts = list(sentences(without_links(example.text)))
        absent = dict.fromkeys(set(SAID_ANYWHERE) - example.holding - {Label.ASKS}, False)
        for start in self._chance.sample(range(len(parts)), min(_EXCERPTS, len(parts) // 2)):
            text = "\n\n".join(parts[start : start + self._chance.randint(1, 6)])
            subject = self._chance.choice(("", example.subject))
            yield Example(subject, text, absent, is_real=True)

    def _resubject(self, example: Example) -> Example:
        """An answer keeps its thread's subject, however the talk has moved on."""
        if len(example.text) <= 35 or example.subject in (example.asks or ()):
            return example
        neutral = self._chance.choice(_NEUTRAL_SUBJECTS)
        other = f"Re: {self._chance.choice(self._subjects)}"
        return replace(example, subject=self._chance.choice((neutral, other)))

    def _digress(self, example: Example) -> Example:
        """Real sentences around an invented mail, or their style alone would mean no harm."""
        is_short = len(example.text) <= 350
        if example.is_real or example.asks is None or not (is_short and example.holding <= _ROBUST):
            return example
        parts = [example.text, *self._chance.sample(self._asides, self._chance.randint(1, 2))]
        self._chance.shuffle(parts)
        return replace(example, text="\n\n".join(parts))

    def _sign(self, example: Example) -> Example:
        """Small print speaks of trouble and gives orders, and means neither."""
        is_machine = Label.MACHINE in example.holding
        is_spared = not is_machine and self._chance.random() < 0.6
        if example.is_real or is_spared or example.holding & {Label.ADVERT, Label.PHISH}:
            return example
        footer = self._chance.choice(self._footers["machine" if is_machine else "person"])
        return replace(example, text=f"{example.text}\n\n{footer}")

    def _ask(self, example: Example) -> Example:
        """A question from another mail, put between two of its sentences or after them."""
        if example.asks is None or example.is_real or not example.holding <= _ROBUST:
            return example
        sentence, kind = self._chance.choice(self._asks)
        parts = list(sentences(example.text))
        parts.insert(self._chance.randint(min(1, len(parts)), len(parts)), sentence)
        labels, asks = example.labels | {Label.ASKS: True}, example.asks | {sentence: kind}
        return replace(example, text="\n\n".join(parts), labels=labels, asks=asks)


def _lower(example: Example) -> Example:
    asks = example.asks and example.asks | {one.lower(): kind for one, kind in example.asks.items()}
    return replace(example, text=example.text.lower(), asks=asks)
