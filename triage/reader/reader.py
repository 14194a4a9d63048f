"""From a message to its `Meaning`."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from triage.audience import is_to_a_few
from triage.mail.meaning import LIKELY, AskKind, Label, Meaning, Request
from triage.mail.message import Message
from triage.reader.encoder import Encoder
from triage.reader.passages import PASSAGE_TOKENS, Passage, passages_of
from triage.reader.pretrained import UNKNOWN, Floats
from triage.reader.selection import awaits_reading

# Time goes with length, so only a person's mail to a few is read far.
_PASSAGES_OF_A_LETTER, _OPENING_TOKENS = 4, 112
_CHARACTERS_SEARCHED = 8_000
# These hold wherever they are said. The opening decides the rest, or any footer would be a machine.
SAID_ANYWHERE = (
    *(Label.ASKS, Label.EMERGENCY, Label.PERIL, Label.PRESSING),
    *(Label.UPSET, Label.GRAVE, Label.HEALTH),
)
_IMPLIES = {Label.PERIL: Label.EMERGENCY, Label.PRESSING: Label.ASKS, Label.VAGUE: Label.ASKS}
_NEGLIGIBLE = 0.02
# More than this share means a script that the encoder never learnt.
_MOST_UNKNOWN = 0.1


class Reader:
    """Safe to share between threads."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        # Mail to several owners, and the same notice day after day, are read once.
        self._meaning = lru_cache(maxsize=256)(self._meaning_of)

    def read(self, message: Message) -> Message:
        """With its meaning, if it `awaits_reading`."""
        if not awaits_reading(message):
            return message
        text = message.text[:_CHARACTERS_SEARCHED]
        is_letter = message.automation is None and is_to_a_few(message)
        return replace(message, meaning=self._meaning(message.subject[:500], text, is_letter))

    def _meaning_of(self, subject: str, text: str, is_letter: bool) -> Meaning:
        count, size = (_PASSAGES_OF_A_LETTER, PASSAGE_TOKENS) if is_letter else (1, _OPENING_TOKENS)
        passages = passages_of(subject, text, self._encoder.pretrained.tokenize, size)
        chances: dict[Label, float] = {}
        requests: list[Request] = []
        tokens: list[int] = []
        for passage in islice(passages, count):
            here, asked = self._read_passage(passage)
            if chances:
                # Each further passage is one more occasion for a false alarm.
                here[Label.EMERGENCY] **= 2
            chances = chances or here
            chances |= {label: max(chances[label], here[label]) for label in SAID_ANYWHERE}
            requests += asked
            tokens += passage.tokens
        is_legible = tokens.count(UNKNOWN) < _MOST_UNKNOWN * len(tokens)
        return Meaning(
            {label: round(chance, 2) for label, chance in chances.items() if chance > _NEGLIGIBLE},
            tuple(dict.fromkeys(requests)),
            whole=is_legible and next(passages, None) is None and len(text) < _CHARACTERS_SEARCHED,
        )

    def _read_passage(self, passage: Passage) -> tuple[dict[Label, float], list[Request]]:
        labels, kinds = self._encoder.log_odds(passage.tokens)
        chances = dict(zip(Label, _chances(labels.mean(axis=0)).tolist(), strict=True))
        for narrow, wide in _IMPLIES.items():
            chances[wide] = max(chances[wide], chances[narrow])
        by_sentence = [
            _request(span.sentence, kinds[span.tokens].mean(0)) for span in passage.spans
        ]
        likeliest = max((chance for chance, _ in by_sentence), default=0)
        # What is forwarded may well ask something, but not of the owner.
        chances[Label.ASKS] = likeliest if passage.forwards else max(likeliest, chances[Label.ASKS])
        if chances[Label.ASKS] < LIKELY:
            return chances, []
        # A hint may lie in no one sentence, and then the likeliest stands for it.
        return chances, [one for chance, one in by_sentence if chance >= min(LIKELY, likeliest)]


def _request(sentence: str, log_odds: Floats) -> tuple[float, Request]:
    """The chance that it asks, and what it would be if it did."""
    of_none, of_kinds = log_odds[0], log_odds[1:]
    chance = _chances(np.logaddexp.reduce(of_kinds) - of_none).item()
    return chance, Request(sentence, list(AskKind)[of_kinds.argmax()])


def _chances(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds), dtype=np.float32)
