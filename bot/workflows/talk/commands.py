"""The one table of commands, for `/triage` and for the DM."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta

from bot.domain.choices import ListName
from bot.domain.commands import Form, Response, Told
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.search import Terms
from bot.workflows.accounts import preferences
from bot.workflows.present import reports
from bot.workflows.review import planning, proposing, searching, teaching
from bot.workflows.review.talking import earlier_words
from bot.workflows.talk import new_mail
from bot.workflows.talk.call import Call
from triage.profile import ProfileError, build_profile
from triage.rules.notation import RuleError, is_written_out

REVIEW_DAYS = 7
LONGEST_PAUSE = timedelta(days=365)
_IN_DM = Response(Told.IN_DM)
_OPENING = re.compile(r"\A\s*(?:please,?\s+)?(?:/triage\s+)?", re.IGNORECASE)
_COURTESIES = re.compile(
    r"(?:(?:\A|,? )(?:please|pls|thanks|thank you|now|me))*[.!?…]*\Z", re.IGNORECASE
)
_COUNTS = {"half an": 0.5, "half a": 0.5, "an": 1, "a": 1} | {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}
_LENGTH = re.compile(
    rf"(?:for )?(?:([0-9]{{1,4}}(?:\.[0-9]+)?) ?|({'|'.join(_COUNTS)}) )([a-z]*)\.?"
)
_UNITS = {
    "minute": timedelta(minutes=1),
    "hour": timedelta(hours=1),
    "hr": timedelta(hours=1),
    "day": timedelta(days=1),
    "week": timedelta(weeks=1),
}
_VIP_CHANGE = re.compile(r"(?:add|remove)(?:[ ,]+\S*@\S+)+", re.IGNORECASE)
_QUESTION = re.compile(
    r"\?|\A(?:am|are|is|was|were|do|does|did|has|have|had|can|could|will|would|should|not|\w+n['’]t)\b",
    re.IGNORECASE,
)
_THE_LIST = re.compile(r"(?:(?:show|see|view|my|the|all|open|lists?)\b[ .!?]*)*", re.IGNORECASE)
_ASKS = re.compile(
    r"(?:what|which|anything)\b|(?:who|when|how|any|is|are|do i|have i)\b.*\?\Z", re.IGNORECASE
)
_LEAD_IN = re.compile(
    r"\A(?:(?:for|me|the|a|an|all|any|my) )*"
    r"(?:(?:e-?mails?|mails?|messages?) (?:(?P<field>from|to) |(?:about|with|on) (?:the )?))?",
    re.IGNORECASE,
)
_SEARCH_SYNTAX = re.compile(r'["“]|\b(?:from|to):', re.IGNORECASE)
_FEW_WORDS = 3


@dataclass(frozen=True, slots=True)
class Command:
    run: Callable[[Call], Awaitable[Response | None]] | None = None
    """Returns None when the words are not understood."""
    form: Callable[[Call], Awaitable[Response | None]] | None = None
    """Comes first, and may call for a modal instead. It only reads, as Slack's trigger is short."""
    takes: Callable[[str], object] = lambda _: False
    """Whether a message with these words after its name is this command, and no mere sentence."""
    takes_with_no_model: Callable[[str], object] = lambda _: False
    is_verbatim: bool = False
    """Its words are the owner's text, to the last "please" and full stop."""
    lists_when_asked: bool = False
    """With no model, a sentence that it does not take is answered by the bare command."""


def may_open_a_form(name: str) -> bool:
    return name in COMMANDS and COMMANDS[name].form is not None


async def form_for(name: str, call: Call) -> Response | None:
    command = COMMANDS.get(name)
    return await command.form(call) if command and command.form else None


async def run(name: str, call: Call) -> Response:
    """For when it has called for no form."""
    if not call.owner.mailboxes and name != "help":
        return Response(Told.NOT_CONNECTED)
    command = COMMANDS.get(name)
    response = await command.run(call) if command and command.run else None
    return response or _help_with(call, f"{name} {call.line}".strip())


def named_by(message: str, *, has_model: bool) -> tuple[str, str] | None:
    """The command that a message plainly is, with the words that follow its name."""
    first, words = [*_OPENING.sub("", message).split(maxsplit=1), "", ""][:2]
    name, line = first.lower().rstrip(".!?:,"), " ".join(words.split())
    if (command := COMMANDS.get(name)) is None:
        return None
    if not (bare := _COURTESIES.sub("", line)):
        return name, ""
    if command.is_verbatim:
        bare = line
    if command.takes(bare) or (not has_model and command.takes_with_no_model(bare)):
        return name, words if command.is_verbatim else bare
    return None if has_model or not command.lists_when_asked else (name, "")


def _opens(form: Form) -> Command:
    async def opened(_: Call) -> Response:
        return Response(Told.FORM, form=form)

    return Command(form=opened)


def _help_with(call: Call, not_understood: str) -> Response:
    has_calendar = any(one.has_calendar for one in call.owner.mailboxes)
    return Response(Told.HELP, not_understood, has_calendar=has_calendar)


async def _help(call: Call) -> Response:
    return _help_with(call, "")


async def _digest(call: Call) -> Response:
    await preferences.ask_for_digest(call.tx, call.owner)
    return _IN_DM


async def _status(call: Call) -> Response:
    return Response(Told.STATUS, status=await reports.status(call.services, call.tx, call.owner))


async def _stats(call: Call) -> Response:
    return Response(Told.STATS, stats=await reports.stats(call.tx, call.owner))


async def _waiting(call: Call) -> Response:
    await reports.show_list(call.tx, ListName.WAITING)
    return _IN_DM


async def _todo(call: Call) -> Response:
    if _THE_LIST.fullmatch(call.line):
        await reports.show_list(call.tx, ListName.TODO)
        return _IN_DM
    try:
        due = await planning.add_task(call.tx, call.owner, call.words)
    except InvalidForm as invalid:
        return Response(Told.TASK_REFUSED, call.words, notices=(invalid.errors["words"],))
    return Response(Told.TASK_ADDED, call.words, at=due)


async def _review(call: Call) -> Response:
    length = _length(call.line or str(REVIEW_DAYS), bare_unit="d")
    if not (length and 0 < length.days <= reports.LONGEST_REVIEW_DAYS):
        return Response(Told.WRONG_DAYS, number=reports.LONGEST_REVIEW_DAYS)
    await reports.review(call.tx, call.owner, length.days)
    return _IN_DM


async def _why(call: Call) -> Response | None:
    if not call.line:
        return None
    if await reports.why(call.tx, call.line):
        return _IN_DM
    return Response(Told.NO_STORED_THREAD, call.line)


async def _find(call: Call) -> Response:
    sought = _LEAD_IN.sub(lambda lead: f"{lead['field']}:" if lead["field"] else "", call.line)
    if (terms := Terms.typed(sought)).is_empty:
        return Response(Told.NO_TERMS)
    await searching.find(call.tx, call.owner, terms, call.post)
    return _IN_DM


async def _rules_form(call: Call) -> Response | None:
    return None if call.line else Response(Told.FORM, form=Form.RULES)


async def _rule(call: Call) -> Response:
    talk = await call.tx.talks.answered_in(call.post) if call.post else None
    earlier = await earlier_words(call.tx, talk) if talk else ()
    try:
        proposal = proposing.typed(call.owner, call.words, earlier)
        if call.post:
            await proposing.start_trial(call.tx, call.post, proposal)
        else:
            await proposing.propose(call.tx, call.key, proposal)
    except RuleError as error:
        cause = Notice(NoticeKind.VERBATIM, cause=error.problem)
        return Response(Told.NO_RULE, call.words, notices=(cause,))
    return _IN_DM


async def _pause(call: Call) -> Response:
    length = _length(call.line)
    if call.line and not (length and length <= LONGEST_PAUSE):
        return Response(Told.WRONG_LENGTH)
    await preferences.set_paused(call.tx, call.owner, True, length)
    return Response(Told.PAUSED, at=call.tx.now + length if length else None)


async def _resume(call: Call) -> Response:
    was_paused = call.owner.account.paused
    await preferences.set_paused(call.tx, call.owner, False)
    return Response(Told.RESUMED if was_paused else Told.NOT_PAUSED)


async def _vip(call: Call) -> Response | None:
    verb, _, typed = call.line.lower().partition(" ")
    vips = call.owner.profile.vip_senders
    if not verb:
        return Response(Told.VIPS, names=vips)
    if verb not in ("add", "remove") or not typed:
        return None
    try:
        patterns = build_profile({"vip_senders": typed.replace(" ", ",")}).vip_senders
    except ProfileError as error:
        return Response(Told.NOTICE, notices=(Notice(NoticeKind.VERBATIM, cause=error.problem),))
    if verb == "remove" and (unknown := [pattern for pattern in patterns if pattern not in vips]):
        return Response(Told.NOT_A_VIP, unknown[0])
    for pattern in patterns:
        await teaching.set_vip(call.tx, call.owner, pattern, verb == "add")
    return Response(Told.VIPS_ADDED if verb == "add" else Told.VIPS_REMOVED, names=patterns)


def _length(typed: str, bare_unit: str = "") -> timedelta | None:
    if not (match := _LENGTH.fullmatch(typed.lower())) or not (unit := match[3] or bare_unit):
        return None
    name = next((name for name in _UNITS if name.startswith(unit.rstrip("s") or unit)), None)
    return _UNITS[name] * float(match[1] or _COUNTS[match[2]]) if name else None


def _is_keywords(line: str) -> bool:
    """A sentence, all of whose words would have to match, is better left to a model."""
    return len(line.split()) <= _FEW_WORDS or _SEARCH_SYNTAX.search(line) is not None


_FIND = Command(_find, takes=_is_keywords, takes_with_no_model=bool, is_verbatim=True)

_RULES = Command(_rule, _rules_form, takes=is_written_out, is_verbatim=True)
COMMANDS: dict[str, Command] = {
    "digest": Command(_digest),
    "find": _FIND,
    "search": _FIND,
    "write": Command(
        new_mail.write,
        new_mail.form,
        takes=new_mail.is_spelt_out,
        takes_with_no_model=new_mail.names_someone,
        is_verbatim=True,
    ),
    "calendar": _opens(Form.CALENDAR),
    "status": Command(_status),
    "waiting": Command(_waiting),
    "todo": Command(
        _todo, takes=lambda line: not _ASKS.match(line), is_verbatim=True, lists_when_asked=True
    ),
    "review": Command(_review, takes=lambda line: _length(line, bare_unit="d")),
    "why": Command(_why, takes=lambda line: not _QUESTION.search(line), is_verbatim=True),
    "vip": Command(_vip, takes=_VIP_CHANGE.fullmatch),
    "rules": _RULES,
    "rule": _RULES,
    "learned": _opens(Form.LEARNED),
    "stats": Command(_stats),
    "settings": _opens(Form.SETTINGS),
    "pause": Command(_pause, takes=_length),
    "resume": Command(_resume),
    "help": Command(_help),
}
