"""Fills a reading with what its message says, as far as its sender can be believed."""

import re
from datetime import timedelta

from triage.mail.meaning import LIKELY, AskKind, Label
from triage.mail.message import TAKES_NO_TURN, Authentication, Automation, Message
from triage.mail.quotes import FORWARD_MARKER, is_forward
from triage.scoring.asks import Asked, Audience
from triage.scoring.body_parts import body_of, body_parts_of
from triage.scoring.context import Context
from triage.scoring.cues import read
from triage.scoring.lexicon import word_set
from triage.scoring.meanings import cues_of, meaning_of, requests_in
from triage.scoring.reading import SURE, Level, Reading
from triage.scoring.timing import find_date
from triage.text.tokens import words_of
from triage.verdict import Kind

_NEWS = (Automation.NEWSLETTER, Automation.PROMOTION)
_NEVER_URGENT = (Automation.PROMOTION, Automation.SOCIAL, Automation.BOUNCE, *TAKES_NO_TURN)
_SHORT_TEXT, _FORWARDED_HEADERS = 600, 300
_LONG_WAIT = timedelta(hours=20)
_WORTH_A_FALSE_ALARM = 0.25
_MAY_WELL_ASK = 0.25
_LEADING_TAGS = re.compile(r"(?:\[([^\]]*)\] ?)?(?:(\w+) ?:)?")


def add_for_person(found: Reading, context: Context) -> None:
    message, meaning, standing, ask = found.message, found.meaning, found.standing, found.ask
    theirs = [m for m in context.unanswered if m.sender.email == message.sender.email]
    if not standing.known and not context.sent:
        found.pitch = _pitch(theirs, found)
    if ask is not None:
        # A VIP's word to all staff is meant for each of them; a question to a list is not.
        to_each = ask.whom is Asked.CROWD and standing.vip and not message.list_id
        found.asked = to_each or ask.concerns_owner
    found.wants_no_contact = meaning.says(Label.STOP) and bool(context.sent or standing.contact)
    found.asked = found.asked and not found.wants_no_contact
    found.needs_no_reply = "no_reply" in cues_of(message)
    _add_urgency(found, context)
    find_date(found, context)
    may_want = standing.vip or _MAY_WELL_ASK <= meaning.chance(Label.ASKS) < LIKELY
    if may_want and found.audience is Audience.SOLE and found.kind is Kind.CONVERSATION:
        # Who names a deadline wants something by then, if they are a VIP or half seem to ask.
        wants_nothing = found.needs_no_reply or meaning.says(Label.PROMISE, Label.STOP)
        found.asked |= found.deadline is not None and not wants_nothing
    if found.personal:
        needs_care = meaning.says(Label.UPSET, Label.GRAVE)
        is_hurt = meaning.chance(Label.UPSET) >= min(LIKELY, meaning.chance(Label.GRAVE))
        found.conflict = needs_care and is_hurt and not found.wants_no_contact
        found.grave_news = needs_care and not is_hurt
    if found.asked:
        found.chased = not found.relaxed and _is_chasing(theirs, found)
        has_background = message.quotes_earlier_mail or message.attachments or message.references
        found.cryptic = meaning.says(Label.VAGUE) and not (has_background or context.messages[1:])
    else:
        brings_more = message.attachments or body_parts_of(message).forwarded.sentences
        may_ask = meaning.allows(Label.ASKS) or not found.all_read
        is_all = len(message.text) < _SHORT_TEXT and not (brings_more or may_ask)
        # An all-clear that opens a thread is news.
        ends = (Label.CLOSING, Label.OVER) if context.messages[1:] else (Label.CLOSING,)
        found.closing = is_all and meaning.says(*ends)
    about_kin = found.personal and meaning.says(Label.FAMILY) and found.urgency >= Level.HIGH
    if standing.family or about_kin:
        found.kind = Kind.FAMILY


def _pitch(theirs: list[Message], found: Reading) -> float:
    """A sequence of mails is judged whole. Hiding an emergency costs far more than a pitch does."""
    chance = max(meaning_of(message).chance(Label.PITCH) for message in theirs)
    needed = SURE if found.standing.partner else LIKELY
    emergency = found.meaning.chance(Label.EMERGENCY)
    if chance < needed or emergency >= chance:
        return 0
    return LIKELY if emergency >= LIKELY else chance


def _add_urgency(found: Reading, context: Context) -> None:
    message, meaning, standing = found.message, found.meaning, found.standing
    is_copied = found.audience is Audience.COPIED
    if not (found.personal or found.asked or standing.known or is_copied):
        return
    alarming = meaning.chance(Label.EMERGENCY) >= _enough_to_alarm(found)
    # The owner is only copied, and someone else has been asked to deal with it, or has answered.
    is_talked_over = any(one.sender != message.sender for one in context.unanswered)
    is_seen_to = is_copied and not found.asked and bool(found.ask or is_talked_over)
    found.emergency = alarming and (meaning.says(Label.PERIL) or not is_seen_to)
    found.flagged = is_flagged(found, context)
    found.relaxed = meaning.says(Label.RELAXED) and not (alarming or found.flagged)
    if found.relaxed:
        return
    is_unread = message.meaning is None
    is_plausible = is_unread or meaning.allows(Label.PRESSING, Label.EMERGENCY)
    is_for_owner = found.asked or (is_unread and found.personal and standing.known)
    says_urgent = is_for_owner and "urgent" in cues_of(message) and is_plausible
    if says_urgent and is_unread:
        is_note = found.personal and standing.known and len(message.text) < _SHORT_TEXT
        found.insists = standing.close or is_note
    elif says_urgent:
        # A keyword does not overrule the reader and the model together.
        found.insists = standing.close and not context.model_sees_no_emergency
    # "Can you look?" is as pressing as what its sender told before it.
    told = [one for one in found.related if one.sender == message.sender]
    is_needed = found.asked and any(meaning_of(one).says(Label.PRESSING) for one in told)
    found.pressing = alarming or says_urgent or is_needed


def _enough_to_alarm(found: Reading) -> float:
    """Missing a close person's call for help costs most, and circulars often speak of danger."""
    meaning = found.meaning
    if _is_marked_resolved(found):
        return SURE
    # Talk of a visit to the doctor sounds a little like a call for help.
    is_planned = meaning.says(Label.BOOKED) and not meaning.allows(Label.PRESSING)
    can_wait = is_planned or meaning.says(Label.RELAXED)
    if found.standing.close and found.personal and found.asked and not can_wait:
        return _WORTH_A_FALSE_ALARM
    is_circular = found.audience is Audience.CROWD and not found.meaning.whole
    return SURE if is_circular else LIKELY


def _is_marked_resolved(found: Reading) -> bool:
    """Such a report retells the trouble. Elsewhere in a subject, the word may say anything."""
    tags = _LEADING_TAGS.match(found.message.subject)
    words = (" ".join(words_of(tag)) for tag in (tags.groups("") if tags else ()))
    return not (word_set("resolved").isdisjoint(words) or found.meaning.says(Label.PERIL))


def is_flagged(found: Reading, context: Context) -> bool:
    """The word must be the sender's own, and not come with the thread or with a forward."""
    message = found.message
    if not found.standing.close or message.automation in _NEVER_URGENT:
        return False
    if "flag" not in read(message.subject).cues or found.meaning.chance(Label.OVER) >= SURE:
        return False
    if is_forward(message.subject):
        before = message.text.partition(FORWARD_MARKER)[2][:_FORWARDED_HEADERS] or message.subject
    else:
        earlier = [one.subject for one in context.messages if one.sent_at < message.sent_at]
        before = earlier[-1] if earlier else ""
    added = set(words_of(message.subject)) - set(words_of(before))
    return "flag" not in read(before).cues or any("flag" in read(word).cues for word in added)


def _is_chasing(theirs: list[Message], found: Reading) -> bool:
    requests = requests_in(theirs[-1])
    if any(request.kind is AskKind.CHASE for request in requests):
        return True
    body, meaning = body_of(theirs[-1]), meaning_of(theirs[-1])
    adds_nothing = body.length < 15 and not (
        meaning.says(Label.CLOSING) or body.words_among("limit")
    )
    has_waited = theirs[-1].sent_at - theirs[0].sent_at >= _LONG_WAIT
    return has_waited and (len(theirs) > 2 or adds_nothing or bool(requests))


def add_for_machine(found: Reading, context: Context) -> None:
    message, meaning, standing = found.message, found.meaning, found.standing
    found.bounced = message.automation is Automation.BOUNCE
    is_advert = meaning.says(Label.ADVERT)
    # Some services put bulk headers on everything, and only the words tell a notice from news.
    may_be_a_fault = meaning.allows(Label.ALERT) and not meaning.allows(Label.ADVERT)
    is_notice = may_be_a_fault or (meaning.says(Label.MACHINE, Label.ALERT) and not is_advert)
    is_news = found.bulk and message.automation in (None, *_NEWS)
    is_news = is_news and not (is_notice and message.meaning)
    # A list that only announces has a newsletter's headers, whoever writes to it.
    is_own_word = message.meaning is not None and not meaning.allows(Label.ADVERT)
    found.flagged = (is_own_word or not is_news) and is_flagged(found, context)
    found.kind = Kind.NEWSLETTER if is_news else Kind.NOTIFICATION
    can_alert = message.automation not in (Automation.SOCIAL, Automation.BOUNCE, *TAKES_NO_TURN)
    if can_alert and not (is_news or is_advert or meaning.says(Label.OVER)):
        alarming = meaning.says(Label.EMERGENCY)
        # The owner asked for a code, though its mail reads like a warning.
        is_code = message.automation is Automation.CODE
        has_fault = alarming or (meaning.says(Label.ALERT) and not is_code)
        # Anyone can send alarming words, so they must be signed.
        is_signed = message.authentication is Authentication.PASS or standing.known
        is_over = _is_marked_resolved(found) and meaning.chance(Label.EMERGENCY) < SURE
        is_live = is_signed and not is_over
        found.emergency = alarming and is_live and not found.bulk
        found.pressing = has_fault and is_live
        has_step = not is_code and bool(message.meaning and meaning.requests)
        found.may_need_action = has_fault or has_step or "alert" in cues_of(message)
    is_plain_notice = message.automation in (None, Automation.NOTIFICATION) and not found.bulk
    is_booking = can_alert and meaning.says(Label.BOOKED, Label.CANCELLED)
    if is_plain_notice or is_booking or found.urgency or standing.family:
        find_date(found, context)
    if standing.family:
        found.kind = Kind.FAMILY
