"""What a card would offer for invented mail."""

from dataclasses import replace

from tests.support.threads import NOW, PROFILE, learned, mail, thread
from triage.answers import holding_line, stock_answers
from triage.drafting.voice import voice_for
from triage.mail.meaning import AskKind, Label, Meaning, Request
from triage.pipeline import assess

HUGH = "Hugh Pemberton <hugh@brackenvet.example>"
ILYAS = "Ilyas Castellan <ilyas.castellan.example@gmail.com>"


def card(*messages, language=None, greeting="", **changes):
    """`changes` are to the verdict."""
    whole = thread(*messages)
    verdict = replace(assess(whole, PROFILE, learned(), NOW), **changes)
    voice = voice_for([whole.last.sender.email], whole, PROFILE, [])
    voice = replace(voice, greeting=greeting, language=language or voice.language)
    return whole, verdict, PROFILE, voice


def offered(*messages, **options):
    return [answer.words for answer in stock_answers(*card(*messages, **options))]


def holding(*messages, **options):
    return holding_line(*card(*messages, **options))


def asking(sentence, kind, *, text="", chances=None, sender=HUGH, **options):
    """With its kind given, so that training the reader moves nothing."""
    meaning = Meaning({Label.ASKS: 1.0} | (chances or {}), (Request(sentence, AskKind(kind)),))
    return replace(mail(sender, text or sentence, reader=False, **options), meaning=meaning)
