"""The answers to what one message asks."""

from triage.answers.lines import Stock, lines_for
from triage.answers.options import options_in
from triage.answers.timed import by_the_calendar, unchecked
from triage.availability import Availability
from triage.deadlines.language import language_named
from triage.mail.meaning import AskKind
from triage.mail.message import Message, Thread
from triage.meetings.meeting import meeting_in
from triage.meetings.stretches import depends_on_today
from triage.meetings.times import names_a_time, seeks_a_time, times_in, times_listed
from triage.model.redaction import redact_message
from triage.profile import Profile
from triage.questions.english import short_answers
from triage.questions.forms import occasion_of, tag_of
from triage.questions.grammar import Clause, Opening, asking_clause
from triage.questions.occasions import Occasion
from triage.questions.question import Question, questions_in, was_read_whole
from triage.scoring.body_parts import body_of, body_parts_of
from triage.text.sentences import is_question

# In a longer text, "please do this" is an instruction to all its readers.
_NOTE_WORDS = 200
_TASKS = {Occasion.TASK, Occasion.FAVOUR}
_OFFER_NO_OPTIONS = (Opening.REQUEST, Opening.COMMAND, Opening.MIND, Opening.INVITE)


def answers_to(
    message: Message,
    thread: Thread,
    profile: Profile,
    language: str,
    availability: Availability | None,
) -> list[Stock]:
    """`message` is the thread's last, or the one that the last only presses for."""
    if not was_read_whole(message):
        return []
    questions, is_chased = questions_in(message, language), message is not thread.last
    meeting = None if message.invitation else meeting_in(message, thread, profile.zone, language)
    times = _times(questions[0], language) if len(questions) == 1 and not is_chased else []
    if meeting and availability:
        answers = by_the_calendar(meeting, times, availability, profile, language)
        if answers is not None:
            return answers
    if times:
        return unchecked(times, meeting, profile, language)
    if len(questions) != 1:
        return _for_steps(questions, language)
    return _for_question(questions[0], language, is_chased=is_chased)


def _for_question(question: Question, language: str, *, is_chased: bool) -> list[Stock]:
    message = question.source
    clause = asking_clause(question.sentence, language)
    if clause and clause.opening is Opening.COMMAND and body_of(message).length > _NOTE_WORDS:
        return []
    is_timed = is_chased and seeks_a_time(question.sentence, clause, question.kind)
    if is_timed and (names_a_time(question.sentence) or _times(question, language)):
        return []  # Its "tomorrow" may have passed.
    if options := _options(question, clause, language):
        return [line for one in options for line in lines_for(Occasion.OPTION, language, one)]
    occasion = tag_of(question.sentence, language) or (
        clause and occasion_of(clause, question.kind)
    )
    if occasion is Occasion.WHETHER and language == "en" and clause:
        return list(map(Stock, short_answers(clause.text))) or lines_for(occasion, language)
    return lines_for(occasion, language) if occasion else []


def _for_steps(questions: list[Question], language: str) -> list[Stock]:
    """One task may take two sentences: "Can you sign this? Please post it back"."""
    if not questions or sum(is_question(one.sentence) for one in questions) > 1:
        return []
    occasions = set()
    for question in questions:
        clause = asking_clause(question.sentence, language)
        occasions.add(clause and occasion_of(clause, question.kind))
    if not occasions <= _TASKS or body_of(questions[0].source).length > _NOTE_WORDS:
        return []
    return lines_for(Occasion.FAVOUR if Occasion.FAVOUR in occasions else Occasion.TASK, language)


def _options(question: Question, clause: Clause | None, language: str) -> list[str]:
    is_choice = question.kind is AskKind.CHOICE
    if not (is_question(question.sentence) or is_choice) or not question.is_quotable:
        return []
    if clause and (clause.opening in _OFFER_NO_OPTIONS or _asks_twice(clause)):
        return []
    options = options_in(question.sentence, language, is_choice=is_choice)
    # The answer may go out on a later day.
    return (
        [] if any(depends_on_today(one, language_named(language)) for one in options) else options
    )


def _asks_twice(clause: Clause) -> bool:
    return clause.opening is not Opening.FACT and clause.says("wants_more")


def _times(question: Question, language: str) -> list[str]:
    """From the question, or else from the list or the sentence that it points to."""
    source, sentence = question.source, question.sentence
    clause = asking_clause(sentence, language)
    if not seeks_a_time(sentence, clause, question.kind):
        return []
    if not question.is_quotable or (clause and _asks_twice(clause)):
        return []
    if names_a_time(sentence):
        times = times_in(sentence, language)
        # "What time on Monday suits you?" is not answered by Monday.
        return [] if clause and clause.opening is Opening.FACT and len(times) < 2 else times
    if not (clause and clause.says("suiting")):
        return []
    times = times_listed(body_parts_of(source).own_text, language) or _offered(source, language)
    masked = " ".join(redact_message(source)[1].split())
    is_open = clause.opening is Opening.FACT and len(times) < 2
    return times if all(time in masked for time in times) and not is_open else []


def _offered(message: Message, language: str) -> list[str]:
    """The times in a sentence like "I can do Monday or Tuesday"."""
    clauses = ((one.text, asking_clause(one.text, language)) for one in body_of(message).sentences)
    offers = [text for text, clause in clauses if clause and clause.opening is Opening.I_CAN]
    return times_in(offers[0], language) if len(offers) == 1 else []
