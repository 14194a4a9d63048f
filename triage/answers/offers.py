"""Which fixed lines a card offers."""

from triage.answers.introductions import newcomers
from triage.answers.lines import Occasion, Stock, lines_for
from triage.answers.tact import concerns_health, is_grave, must_not_answer
from triage.drafting.voice import Voice
from triage.mail.meaning import AskKind, Label
from triage.mail.message import Thread
from triage.profile import Profile
from triage.scoring.meanings import meaning_of, requests_in
from triage.text.word_lists import LANGUAGES
from triage.verdict import Verdict

_BY_KIND = {
    AskKind.CONFIRM: Occasion.WHETHER,
    AskKind.APPROVE: Occasion.PERMISSION,
    AskKind.OFFER: Occasion.OFFER,
    AskKind.INVITE: Occasion.INVITATION,
    AskKind.TASK: Occasion.TASK,
}


def stock_answers(thread: Thread, verdict: Verdict, profile: Profile, voice: Voice) -> list[Stock]:
    language = voice.language
    if language not in LANGUAGES or language is None or must_not_answer(thread, verdict):
        return []
    if is_grave(thread) or concerns_health(thread):
        return []
    if profile.wrote(thread.last):
        return lines_for(Occasion.NUDGE, language)
    if meaning_of(thread.last).says(Label.EMERGENCY):
        return lines_for(Occasion.EMERGENCY, language)
    if not verdict.needs_reply:
        return lines_for(Occasion.ACKNOWLEDGEMENT, language)
    kinds = [request.kind for request in requests_in(thread.last)]
    if AskKind.INTRO in kinds and newcomers(thread.last, profile):
        return lines_for(Occasion.INTRODUCTION, language)
    if len(kinds) != 1 or verdict.other_asks or kinds[0] not in _BY_KIND:
        return []
    return lines_for(_BY_KIND[kinds[0]], language)


def holding_line(thread: Thread, verdict: Verdict, profile: Profile, voice: Voice) -> str:
    language = voice.language
    if language not in LANGUAGES or language is None or must_not_answer(thread, verdict):
        return ""
    if is_grave(thread) or concerns_health(thread) or not verdict.needs_reply:
        return ""
    return lines_for(Occasion.HOLDING, language)[0].words
