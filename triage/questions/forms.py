"""What kind of answer a sentence takes.

Its form decides. The reader's kind is often wrong, so it only settles what the form leaves open.
"""

import re

from triage.mail.meaning import AskKind
from triage.questions.english import is_inverted, short_answers
from triage.questions.grammar import Clause, Opening, lists_of, plain_words
from triage.questions.occasions import Occasion
from triage.text.sentences import is_question
from triage.text.tokens import END, PAUSE

_FEWEST_WORDS = 3
# "Can you supply them for $40?" haggles, and sets no task.
_AT_A_PRICE = re.compile(r" (?:for|at) [$€£]")
_WITHOUT_QUESTION_MARK = (
    Opening.REQUEST,
    Opening.COMMAND,
    Opening.SIGN_OFF,
    Opening.INVITE,
    Opening.LET_US,
)
_OBTAINING = {AskKind.APPROVE: Occasion.AGREEMENT, AskKind.TASK: Occasion.WISH}
_NEGATIVE_FACTS = ("did", "have", "has", "was", "were")


def occasion_of(clause: Clause, kind: AskKind | None) -> Occasion | None:
    """None where a ready answer might not fit. `kind` is None with no reader."""
    if clause.opening is Opening.I_CAN:
        return Occasion.OFFER if _is_offered(clause) else None
    if clause.opening is Opening.FACT or clause.says("wants_more") or not _asks(clause, kind):
        return None
    if clause.opening in (Opening.REQUEST, Opening.COMMAND, Opening.OBTAIN):
        return _request(clause, kind)
    if clause.says("or") or kind is AskKind.WHEN:
        return None
    if _is_negative(clause):
        # A bare yes to "didn't you?" could mean either.
        echoes = clause.language == "en" and clause.text.startswith(_NEGATIVE_FACTS)
        return Occasion.WHETHER if echoes and short_answers(clause.text) else None
    return _decision(clause, kind)


def tag_of(sentence: str, language: str) -> Occasion | None:
    """For a statement that ends in "right?" or "OK?"."""
    words = lists_of(language)
    statement, _, tag = plain_words(sentence).removesuffix(f" {END}").rpartition(f" {PAUSE} ")
    if not is_question(sentence) or len(statement.split()) < _FEWEST_WORDS:
        return None
    if not words.finder("tags").fullmatch(tag) or words.finder("negators", "or").search(statement):
        return None
    if words.finder("fact", "request", "command", "commands").match(statement):
        return None
    return Occasion.CORRECT if words.meaning("tags", tag) == "correct" else Occasion.AGREEMENT


def _asks(clause: Clause, kind: AskKind | None) -> bool:
    if clause.is_question or clause.opening in _WITHOUT_QUESTION_MARK:
        return True
    # Hurried English drops the mark, and "did you" still shows a question. "Have a look" does not.
    return clause.language == "en" and kind is not None and is_inverted(clause.text)


def _is_offered(clause: Clause) -> bool:
    is_up_to_us = lists_of(clause.language).says("if_wanted", clause.before + clause.text)
    return is_up_to_us and not (clause.says("or") or _is_negative(clause))


def _is_negative(clause: Clause) -> bool:
    if clause.opening is Opening.SHALL_WE:  # "Why don't we" proposes.
        return lists_of(clause.language).says("negators", clause.rest)
    return lists_of(clause.language).says("negators", clause.text.partition(PAUSE)[0])


def _request(clause: Clause, kind: AskKind | None) -> Occasion | None:
    words = lists_of(clause.language)
    if clause.verb_is("confirming") and not (clause.says("or") or clause.says("negators")):
        return Occasion.CONFIRMATION
    courtesy = words.pattern(r"<courtesies>(?= [,.]| <please>)")
    whole = courtesy.sub("", clause.before + clause.text)
    if words.says("conditions", whole) or _is_negative(clause) or clause.says("facts"):
        return None
    if clause.verb_is("informing") or clause.verb_is("no_task") or clause.rest == END:
        return None
    if clause.says("or") and (clause.is_question or kind is AskKind.CHOICE):
        return None
    if clause.opening is Opening.OBTAIN:
        # "Can I have…" may want a day off, a file or a figure.
        return _OBTAINING.get(kind) if kind else None
    if clause.verb_is("approving"):
        return Occasion.APPROVAL
    if clause.is_question and _AT_A_PRICE.search(clause.text):
        return Occasion.AGREEMENT
    if clause.verb_is("in_person"):
        return Occasion.FAVOUR
    if clause.verb_is("attending"):
        return Occasion.INVITATION
    if kind in (AskKind.OPEN, AskKind.WHEN, AskKind.CHOICE):
        return None
    is_ahead = clause.says("reporting_back") or kind in (AskKind.CONFIRM, AskKind.TIME)
    return Occasion.FAVOUR if is_ahead else Occasion.TASK


def _decision(clause: Clause, kind: AskKind | None) -> Occasion | None:
    is_social = clause.verb_is("attending") or kind is AskKind.INVITE
    match clause.opening:
        case Opening.MIND:
            return Occasion.OBJECTION
        case Opening.SIGN_OFF:
            return Occasion.APPROVAL
        case Opening.MAY_I:
            return Occasion.PERMISSION
        case Opening.SHALL_I:
            return Occasion.OFFER
        case Opening.INVITE:
            return Occasion.INVITATION
        case Opening.CAN_WE if not clause.verb_is("meeting"):
            return Occasion.PERMISSION if kind is AskKind.APPROVE else Occasion.AGREEMENT
        case Opening.CAN_WE | Opening.SHALL_WE:
            return Occasion.PROPOSAL
        case Opening.LET_US | Opening.HOW_ABOUT:
            proposes = kind in (AskKind.INVITE, AskKind.APPROVE, AskKind.TIME)
            return Occasion.PROPOSAL if proposes and not clause.says("suiting") else None
        case Opening.WANT | Opening.WANT_TO if clause.verb_is("meeting"):
            return Occasion.PROPOSAL
        case Opening.WANT | Opening.WANT_TO if is_social:
            return Occasion.INVITATION
        case Opening.WANT:
            return Occasion.OFFER
        case Opening.FREE if is_social:
            return Occasion.INVITATION
        case Opening.NONE if kind is AskKind.INVITE:
            return Occasion.INVITATION
    return _whether(clause, kind)


def _whether(clause: Clause, kind: AskKind | None) -> Occasion | None:
    if clause.says("interest"):
        return Occasion.INTEREST
    is_short = len(clause.text.split()) <= _FEWEST_WORDS and clause.language == "en"
    if clause.before and is_short:
        return None  # "…, do you?" leans on a statement that we have not read.
    if lists_of(clause.language).says("indefinite", clause.rest) or kind is AskKind.CHOICE:
        return None
    if clause.says("agreeing"):
        return Occasion.AGREEMENT
    if clause.says("correctness"):
        return Occasion.CORRECT
    if clause.opening is Opening.NONE and (kind is not AskKind.CONFIRM or is_short):
        return None
    is_unmistakable = clause.text.startswith(("did you ", "have you "))
    return None if kind is AskKind.OPEN and not is_unmistakable else Occasion.WHETHER
