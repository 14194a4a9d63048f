"""Tells machines from people, and one kind of machine from another.

Taking a person for a machine hides their mail, so weak evidence needs support.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from triage.mail.groups import is_passed_on
from triage.mail.headers import Headers
from triage.mail.message import Address, Automation, Message
from triage.mail.quotes import FORWARD_MARKER, is_forward, is_reply
from triage.text.folding import fold
from triage.text.word_lists import WordLists

_AUTO_REPLY_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-vacation")
_DISCUSSION_HEADERS = ("mailing-list", "x-beenthere", "x-mailman-version", "x-google-group-id")
_CAMPAIGN_HEADERS = (
    *("x-campaign", "x-campaignid", "x-campaign-id", "x-mailchimp-campaign", "x-mc-user"),
    *("x-csa-complaints", "x-rpcampaign", "x-sfmc-stack", "x-marketoid", "x-roving-id"),
)
_SENDING_SERVICE_HEADERS = (
    *("feedback-id", "x-ses-outgoing", "x-sg-eid", "x-mailgun-sid", "x-mandrill-user"),
    "x-pm-message-id",
)

_WORDS = WordLists("triage.mail")
_NO_REPLY = _WORDS.finder("no_reply_senders")
_NOTIFYING = _WORDS.phrases("notifying_senders")
_PUBLISHING = _WORDS.phrases("publishing_senders")
_SELLING = _WORDS.phrases("selling_senders")
_MACHINES = _NOTIFYING | _PUBLISHING | _SELLING
_SHARED = _WORDS.phrases("shared_senders")
_TITLES = _WORDS.phrases("titles")
_SOCIAL_DOMAINS = tuple(f".{domain}" for domain in _WORDS.phrases("social_domains"))
_AUTO_REPLY = re.compile(rf"[\[(*\s]*{_WORDS.any_of('auto_reply_subjects')} ?(?:[-:：\])*(]|$)")
_AWAY = _WORDS.finder("away_subjects")
_BOUNCE = _WORDS.finder("bounce_subjects")
_UNDELIVERED = _WORDS.finder("undelivered")
_SMTP_REFUSAL = re.compile(r"\b[45]\d\d[ #-]{1,2}[45]\.\d\.\d")
_CODE = _WORDS.finder("codes")
_ANY_CODE = re.compile(rf"{_WORDS.any_of('any_code')}\b")
_LASTS_MINUTES = re.compile(rf"{_WORDS.any_of('lasting')}.{{0,30}} min(?:ut|s?\b)")
_DIGITS = re.compile(r"(?<![\d$#])(?!20\d\d\b)(?:\d{4,8}|\d{3}[ -]\d{3})(?!\d)")
_REACTED = _WORDS.pattern(r"(?:\[\w+\])?(.*) <reacted>:?")
_CONFIRMED_BY_REPLY = _WORDS.pattern(
    r"\breply\b[^.\n]{0,25} to <confirming>|<confirming>[^.\n]{0,25} by replying"
)
_LONGEST_REACTION = 200
_OTHER_REPORT = re.compile(r'report-type="?(?!(?:global-)?delivery-status)\w')
_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class _Evidence:
    message: Message
    headers: Headers
    subject: str
    text: str
    """The beginning and the end of the sender's own words, folded."""
    mailbox: frozenset[str]
    """The words in the sender's address, before the @."""

    @property
    def is_answer(self) -> bool:
        return bool(self.message.in_reply_to) and is_reply(self.subject)

    @property
    def auto_submitted(self) -> str:
        value = self.headers["auto-submitted"].partition(";")[0].strip().lower()
        return "" if value == "no" else value

    @property
    def precedence(self) -> str:
        return self.headers["precedence"].strip().lower()

    @property
    def is_marked_as_bulk(self) -> bool:
        """By its sender. A group puts these headers on whatever it passes on."""
        marked = self.headers.has_any(("list-id", "list-unsubscribe"))
        return (marked or self.precedence in ("bulk", "list")) and not is_passed_on(self.message)

    @cached_property
    def selling(self) -> int:
        """How many different phrases sell. It reads all the text, so other tests go first."""
        return _WORDS.count("selling", f"{self.subject} {self.text}")


def automation(message: Message, headers: Headers, has_reaction: bool) -> Automation | None:
    own = message.text.partition(FORWARD_MARKER)[0]
    text = fold(own if len(own) < 2500 else f"{own[:1000]} {own[-1500:]}").replace("\n", " ")
    evidence = _Evidence(message, headers, fold(message.subject), text, _mailbox(message.sender))
    if _is_bounce(evidence):
        return Automation.BOUNCE
    if _is_auto_reply(evidence):
        return Automation.AUTO_REPLY
    if len(text) < _LONGEST_REACTION and (has_reaction or _tells_of_a_reaction(evidence)):
        return Automation.REACTION
    if "sent" in message.labels and not evidence.auto_submitted:
        return None
    return _kind(evidence) if _is_machine(evidence) else None


def reaches_nobody(message: Message, kind: Automation | None) -> bool:
    targets = message.reply_to or (message.sender,)
    if all(not target.email or _is_no_reply(target) for target in targets):
        return True
    if kind is Automation.NOTIFICATION:
        return not (
            _relays_a_person(message) or _CONFIRMED_BY_REPLY.search(fold(message.text[:1000]))
        )
    return kind is not None


def _mailbox(address: Address) -> frozenset[str]:
    return frozenset(_LETTERS.findall(address.email.partition("@")[0].partition("+")[0]))


def _is_no_reply(address: Address) -> bool:
    return bool(_NO_REPLY.search("".join(_LETTERS.findall(address.email.partition("@")[0]))))


def _is_personal(address: Address) -> bool:
    """A person's name, on an address that is made from it."""
    names = _LETTERS.findall(fold(address.name))
    local = address.email.partition("@")[0]
    if not _SHARED.isdisjoint(names) or not _mailbox(address).isdisjoint(_SHARED | _MACHINES):
        return False
    if names and names[0] in _TITLES:
        return True
    if not names:
        return len(_mailbox(address)) == 2
    initials = "".join(name[0] for name in names)
    is_made_from_name = local == initials or any(len(name) > 2 and name in local for name in names)
    return len(names) >= 2 and is_made_from_name and not _is_brand(address)


def _is_brand(address: Address) -> bool:
    """A surname often names a domain; a first word that is a whole part of one is a company."""
    return address.name.lower().partition(" ")[0] in address.domain.split(".")[:-1]


def _relays_a_person(message: Message) -> bool:
    """A contact form or a school's portal: the machine's address, but a person to answer."""
    return any(
        target.domain.split(".")[-2:] != message.sender.domain.split(".")[-2:]
        and not _is_no_reply(target)
        and _mailbox(target).isdisjoint(_SHARED | _MACHINES | {"reply"})
        for target in message.reply_to[:1]
    )


def _is_bounce(evidence: _Evidence) -> bool:
    headers, sender = evidence.headers, evidence.message.sender
    content_type = headers["content-type"].lower()
    if "multipart/report" in content_type:
        return not _OTHER_REPORT.search(content_type)
    if "x-failed-recipients" in headers or "mailer-daemon" in headers["from"].lower():
        return True
    from_server = (
        headers["return-path"].strip() == "<>"
        or "postmaster" in evidence.mailbox
        or not sender.email
        or bool(evidence.auto_submitted)
    )
    if from_server and _BOUNCE.search(evidence.subject):
        return True
    # Some servers keep the original subject, and say what happened only in the text.
    opening = evidence.text[:600]
    by_mail_system = from_server and (evidence.is_answer or "postmaster" in evidence.mailbox)
    return by_mail_system and bool(_UNDELIVERED.search(opening) or _SMTP_REFUSAL.search(opening))


def _is_auto_reply(evidence: _Evidence) -> bool:
    headers = evidence.headers
    answers = bool(evidence.message.in_reply_to or evidence.auto_submitted)
    return (
        evidence.auto_submitted == "auto-replied"
        or evidence.precedence == "auto_reply"
        or headers.has_any(_AUTO_REPLY_HEADERS)
        or "disposition-notification" in headers["content-type"].lower()
        or bool(_AUTO_REPLY.match(evidence.subject))
        or (answers and bool(_AWAY.match(evidence.subject)))
    )


def _tells_of_a_reaction(evidence: _Evidence) -> bool:
    """Outlook marks one only by its words."""
    told = _REACTED.fullmatch(evidence.text.rstrip("_ ")) if evidence.is_answer else None
    name = _LETTERS.findall(fold(evidence.message.sender.name))
    return told is not None and sorted(_LETTERS.findall(told[1])) == sorted(name)


def _is_machine(evidence: _Evidence) -> bool:
    message, headers = evidence.message, evidence.headers
    # A group rewrites From for some senders, and keeps the real one here.
    original = Address(headers["x-original-sender"].strip().lower()[:320])
    named = any(
        _is_no_reply(address) or not _mailbox(address).isdisjoint(_MACHINES)
        for address in (message.sender, original)
    )
    bulk = evidence.precedence in ("bulk", "junk", "list") or "list-id" in headers
    if headers.has_any(_CAMPAIGN_HEADERS) or "multipart/report" in headers["content-type"].lower():
        return True
    if named and not (evidence.is_answer and evidence.mailbox <= _PUBLISHING):
        return evidence.is_marked_as_bulk or not _relays_a_person(message)
    if evidence.auto_submitted:
        # Calendars and help desks stamp what a person sent.
        by_hand = evidence.is_answer and not _WORDS.says("unattended", evidence.text)
        return not (by_hand or (message.invitation and _is_personal(message.sender)))
    if "mailto:" in headers["list-post"].lower() or headers.has_any(_DISCUSSION_HEADERS):
        says_so = is_passed_on(message) and _WORDS.says("unattended", evidence.text)
        return not evidence.is_answer and (says_so or _reads_as_bulk(evidence, cues_needed=3))
    if evidence.is_answer:
        return False
    if bulk or "category promotions" in message.labels or "category social" in message.labels:
        return True
    if "list-unsubscribe" in headers:
        return not _is_personal(message.sender) or _reads_as_bulk(evidence, cues_needed=2)
    return _is_unmarked_machine(evidence)


def _is_unmarked_machine(evidence: _Evidence) -> bool:
    message = evidence.message
    if is_forward(evidence.subject) or is_reply(evidence.subject):
        return False
    if evidence.headers["return-path"].strip() == "<>":
        return True
    if _is_personal(message.sender):
        return _reads_as_bulk(evidence, cues_needed=3)
    shared = not evidence.mailbox.isdisjoint(_SHARED) or _is_brand(message.sender)
    if shared and _is_sent_by_program(evidence) and not _relays_a_person(message):
        return True
    return _WORDS.says("unattended", evidence.text) or _reads_as_bulk(evidence, 2 - shared)


def _is_sent_by_program(evidence: _Evidence) -> bool:
    return (
        evidence.headers.has_any(_SENDING_SERVICE_HEADERS)
        or "bounce" in evidence.headers["return-path"].lower()
        or "category updates" in evidence.message.labels
        or _holds_code(evidence)
    )


def _reads_as_bulk(evidence: _Evidence, cues_needed: int) -> bool:
    text = evidence.text
    if "list-unsubscribe" not in evidence.headers and not _WORDS.says("opt_out", text):
        return False
    cues = 1 + _WORDS.count("publishing", text)
    return cues >= cues_needed or cues + _WORDS.count("selling", text) >= cues_needed


def _holds_code(evidence: _Evidence) -> bool:
    opening = f"{evidence.subject} {evidence.text[:600]}"
    short_lived = _ANY_CODE.search(opening) and _LASTS_MINUTES.search(opening)
    return bool((short_lived or _CODE.search(opening)) and _DIGITS.search(opening))


def _kind(evidence: _Evidence) -> Automation:
    message, headers = evidence.message, evidence.headers
    wording = f"{evidence.subject} {evidence.text}"
    if "category promotions" in message.labels:
        publishes = "newsletter" in wording and not evidence.selling
        return Automation.NEWSLETTER if publishes else Automation.PROMOTION
    if _holds_code(evidence) and not evidence.selling:
        return Automation.CODE
    # Mail about the owner's account must not be archived as a newsletter or as social noise.
    publisher = not evidence.mailbox.isdisjoint(_PUBLISHING)
    if _WORDS.says("transactions", evidence.subject) and not (publisher or evidence.selling):
        return Automation.NOTIFICATION
    if (
        "category social" in message.labels
        or f".{message.sender.domain}".endswith(_SOCIAL_DOMAINS)
        or _WORDS.says("social", wording[:400])
    ):
        return Automation.SOCIAL
    if publisher:
        return Automation.NEWSLETTER
    if evidence.auto_submitted or not evidence.mailbox.isdisjoint(_NOTIFYING):
        return Automation.NOTIFICATION
    if not evidence.mailbox.isdisjoint(_SELLING) or evidence.selling >= 2:
        return Automation.PROMOTION
    is_mailing = (
        evidence.is_marked_as_bulk
        or headers.has_any(_CAMPAIGN_HEADERS)
        or _WORDS.says("opt_out", evidence.text)
    )
    if not is_mailing or " via " in message.sender.name or message.in_reply_to:
        return Automation.NOTIFICATION
    return (
        Automation.PROMOTION if _WORDS.says("selling", evidence.subject) else Automation.NEWSLETTER
    )


def says_it_is_unattended(text: str) -> bool:
    """A system that borrows a person's address may still ask for no reply."""
    return _WORDS.says("unattended", fold(text))
