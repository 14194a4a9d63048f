"""Which answers a card offers. Offering nothing beats offering a wrong one."""

from dataclasses import replace

from triage.answers.introductions import newcomers
from triage.answers.lines import Stock, is_fixed, lines_for
from triage.answers.replies import answers_to
from triage.answers.tact import concerns_health, is_family, is_grave, must_not_answer
from triage.availability import Availability
from triage.drafting.voice import Voice
from triage.mail.automation import says_it_is_unattended
from triage.mail.meaning import AskKind, Label
from triage.mail.message import Message, Thread
from triage.meetings.meeting import meeting_in
from triage.profile import Profile
from triage.questions.grammar import lists_of
from triage.questions.occasions import Occasion
from triage.questions.question import chased, questions_in
from triage.scoring.body_parts import body_parts_of
from triage.scoring.meanings import meaning_of, requests_in
from triage.text.folding import fold
from triage.text.sentences import is_question
from triage.text.word_lists import LANGUAGES
from triage.verdict import Category, Verdict


def wants_times(thread: Thread, verdict: Verdict, profile: Profile, voice: Voice) -> bool:
    """Whether an answer to `thread.last`, by rules or by a model, needs the calendar."""
    last = thread.last
    if last.invitation or profile.wrote(last) or not verdict.needs_reply:
        return False
    language = voice.language or ""
    if not verdict.can_reply or _is_from_a_machine(last):
        return False
    if language not in LANGUAGES:
        return any(one.kind in (AskKind.TIME, AskKind.WHEN) for one in requests_in(last))
    asking = chased(thread, verdict, language) or last
    return not asking.invitation and meeting_in(asking, thread, profile.zone, language) is not None


def stock_answers(
    thread: Thread,
    verdict: Verdict,
    profile: Profile,
    voice: Voice,
    availability: Availability | None = None,
) -> list[Stock]:
    """Up to three answers to `thread.last`, likeliest first."""
    language = voice.language or ""
    if language not in LANGUAGES or must_not_answer(thread, verdict):
        return []
    answers = _answers(thread, verdict, profile, language, availability)
    return [replace(one, words=_after_greeting(one.words, voice)) for one in answers]


def holding_line(thread: Thread, verdict: Verdict, profile: Profile, voice: Voice) -> str:
    """Promises an answer later. Empty where that would be tactless, or nothing is asked."""
    language = voice.language or ""
    if language not in LANGUAGES or must_not_answer(thread, verdict) or not verdict.needs_reply:
        return ""
    if is_grave(thread) or concerns_health(thread) or is_family(thread, verdict, profile):
        return ""
    if profile.wrote(thread.last) or _is_emergency(thread.last, verdict):
        return ""
    return _after_greeting(lines_for(Occasion.HOLDING, language)[0].words, voice)


def _answers(
    thread: Thread,
    verdict: Verdict,
    profile: Profile,
    language: str,
    availability: Availability | None,
) -> list[Stock]:
    last = thread.last
    is_own = profile.wrote(last)
    if not is_own and _is_emergency(last, verdict):
        for_emergency = _for_emergency(thread, verdict, profile, language)
        # "The site is down. Shall I roll back?" waits for a decision, not for help.
        decisions = (
            _for_ask(thread, verdict, profile, language, availability) if for_emergency else []
        )
        is_decision = (
            verdict.ask and not verdict.other_asks and all(one.settles for one in decisions)
        )
        return decisions if decisions and is_decision else for_emergency
    if is_grave(thread) or concerns_health(thread) or verdict.other_asks:
        return []
    if not is_own and _is_invitation(last, language):
        return lines_for(Occasion.INVITATION, language)
    if verdict.needs_reply and not is_own:
        return _for_ask(thread, verdict, profile, language, availability)
    if is_family(thread, verdict, profile):
        return []
    if is_own:
        return lines_for(Occasion.NUDGE, language)
    # What it asks, it asks of someone else.
    return [] if requests_in(last) else lines_for(Occasion.ACKNOWLEDGEMENT, language)


def _for_ask(
    thread: Thread,
    verdict: Verdict,
    profile: Profile,
    language: str,
    availability: Availability | None,
) -> list[Stock]:
    last = thread.last
    if _is_from_a_machine(last):
        return []
    if not verdict.ask:
        is_urgent = verdict.category is Category.URGENT and not requests_in(last)
        return _for_emergency(thread, verdict, profile, language) if is_urgent else []
    if _is_introduction(thread, profile, language):
        return lines_for(Occasion.INTRODUCTION, language)
    asking = chased(thread, verdict, language) or last
    return answers_to(asking, thread, profile, language, availability)


def _is_emergency(message: Message, verdict: Verdict) -> bool:
    """Mail is Urgent for a near deadline too, and then it has its own question to answer."""
    return verdict.category is Category.URGENT and meaning_of(message).says(Label.EMERGENCY)


def _for_emergency(
    thread: Thread, verdict: Verdict, profile: Profile, language: str
) -> list[Stock]:
    last = thread.last
    in_peril = meaning_of(last).says(Label.PERIL)
    if is_grave(thread) and not in_peril:
        return []
    is_personal = is_grave(thread) or concerns_health(thread) or is_family(thread, verdict, profile)
    if _is_from_a_machine(last):
        return [] if is_personal else lines_for(Occasion.ALARM, language)
    return lines_for(Occasion.DISTRESS if is_personal else Occasion.EMERGENCY, language)


def _is_from_a_machine(message: Message) -> bool:
    meaning = meaning_of(message)
    # A web form or a help desk is marked as automatic, and passes on a person's words.
    is_marked = message.automation is not None and not message.reply_to
    says_so = says_it_is_unattended(body_parts_of(message).own_text) and not message.reply_to
    return is_marked or says_so or meaning.says(Label.MACHINE, Label.ADVERT)


def _is_invitation(message: Message, language: str) -> bool:
    event = message.invitation
    if event is None or not event.uid or event.cancelled or message.automation:
        return False
    if event.organizer and event.organizer != message.sender.email:
        return False
    coming = (AskKind.INVITE, AskKind.TIME)
    return all(one.kind in coming for one in questions_in(message, language))


def _is_introduction(thread: Thread, profile: Profile, language: str) -> bool:
    last = thread.last
    if not any(one.kind is AskKind.INTRO for one in requests_in(last)):
        return False
    if any(
        one.kind is not AskKind.INTRO and is_question(one.sentence)
        for one in questions_in(last, language)
    ):
        return False
    writers = {message.sender.email for message in thread.whole}
    people = newcomers(last, profile)
    return bool(people) and writers.isdisjoint(person.email for person in people)


def _after_greeting(words: str, voice: Voice) -> str:
    first = words.split()[0]
    if voice.language == "de" and voice.greeting.endswith(","):
        # German carries the sentence on. An option may be a noun, which keeps its capital.
        is_small = lists_of("de").finder("determiners", "prepositions").fullmatch(fold(first))
        is_noun = not (is_small or is_fixed(words, "de"))
        return words if is_noun else words[0].lower() + words[1:]
    return words[0].upper() + words[1:] if first.islower() else words
