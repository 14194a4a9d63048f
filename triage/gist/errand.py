"""The one link at which a notice wants something done. Offering nothing beats a wrong link."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from triage.gist.spans import links_of
from triage.mail.links import is_plain_url
from triage.mail.meaning import Label
from triage.mail.message import Authentication, Automation, Link, Message
from triage.mail.quotes import FORWARD_MARKER
from triage.model.redaction import redact
from triage.model.redaction.shapes import is_random
from triage.scoring.meanings import meaning_of
from triage.scoring.warnings import is_from_a_document_service, is_phishing
from triage.text.domains import is_public, organisation
from triage.text.folding import fold
from triage.text.word_lists import WordLists
from triage.verdict import Kind, Verdict

_WORDS = WordLists("triage.gist")
_DOCUMENT_SERVICES = WordLists("triage.text").phrases("document_services")
_NO_VERB, _REVIEW, _OPEN = "none", "Review", "Open"
_OPENING_CHARACTERS, _READ_CHARACTERS = 300, 3_000
_LONGEST_LABEL_WORDS, _AROUND = 8, 120
_SENTENCE_END = re.compile(r"[.!?](?:\s|\Z)|\n")
_ADDRESS = re.compile(r"https?://|www\.", re.IGNORECASE)
_PATH_WORD = re.compile(r"[^/_-]+")


@dataclass(frozen=True, slots=True)
class Errand:
    """The link at which a notice asks for something to be done."""

    verb: str
    """One of the meanings of `[verbs]`, and never the sender's word."""
    host: str
    url: str
    is_secret: bool
    """It holds a token, so it may appear only in a modal."""


def errand_of(message: Message, verdict: Verdict) -> Errand | None:
    kind = verdict.kind
    if verdict.warnings or kind is Kind.NEWSLETTER or not _is_a_genuine_notice(message, kind):
        return None
    subject, text = fold(message.subject), _above_the_footer(message.text)
    if _WORDS.says("access", f"{subject}\n{text[:_OPENING_CHARACTERS]}"):
        return None
    if _WORDS.says("done", subject) and not _calls_in(subject):
        return None
    links = [link for link in links_of(message.text, message.links) if link.at < len(text)]
    if not (calls := _calls_in(f"{subject}\n{_without_asides(text, links)}")):
        return None
    ranked = [
        (_rank(verb, link, calls), verb, link)
        for link in links
        if (verb := _verb_of(link, text)) and (verb in calls or verb in (_REVIEW, _OPEN))
    ]
    if not ranked:
        return None
    rank, verb, link = max(ranked, key=lambda one: one[0])
    # Three invoices have three links, and none is the one.
    if any(other.url != link.url for its_rank, _, other in ranked if its_rank == rank):
        return None
    host = urlsplit(link.url).hostname or ""
    if not is_plain_url(link.url) or not _may_lead_to(host, link, message):
        return None
    return Errand(verb, host, link.url, _may_hold_a_token(link.url))


def _is_a_genuine_notice(message: Message, kind: Kind) -> bool:
    # Anyone can pass DMARC at a free-mail provider.
    if message.authentication is not Authentication.PASS or is_public(message.sender.domain):
        return False
    meaning = meaning_of(message)
    is_unmarked = message.automation is None and (
        is_from_a_document_service(message)
        or (_relays(message) and not message.list_post and meaning.says(Label.MACHINE))
        or kind is Kind.NOTIFICATION
    )
    if message.automation is not Automation.NOTIFICATION and not is_unmarked:
        return False
    return not (meaning.says(Label.ADVERT) or meaning.says(Label.PITCH) or is_phishing(message))


def _relays(message: Message) -> bool:
    firm = organisation(message.sender.email)
    return any(organisation(person.email) != firm for person in message.reply_to)


def _above_the_footer(text: str) -> str:
    folded = fold(text[:_READ_CHARACTERS].partition(FORWARD_MARKER)[0])
    footer = _WORDS.finder("footers").search(folded)
    return folded[: folded.rfind("\n", 0, footer.start()) + 1] if footer else folded


def _without_asides(text: str, links: list[Link]) -> str:
    """A link such as "Update your preferences" asks for nothing."""
    for link in reversed(links):
        if _WORDS.says("asides", fold(link.label)):
            text = text[: link.at] + text[link.at + len(link.label) :]
    return text


def _calls_in(folded: str) -> set[str]:
    """The verbs for what the text asks."""
    if _WORDS.says("nothing_to_do", folded):
        return set()
    return _meanings("calls", folded)


def _meanings(name: str, folded: str) -> set[str]:
    found = _WORDS.finder(name).findall(folded)
    return {_WORDS.meaning(name, phrase) for phrase in found} - {_NO_VERB}


def _verb_of(link: Link, text: str) -> str:
    """By its label. A bare address, or a label such as "here", goes by its sentence."""
    words = fold(link.label)
    if _is_bare(link) or _WORDS.finder("pointers").fullmatch(words.strip(" .:!>»→")):
        words = _sentence_around(link, text)
    elif len(words.split()) > _LONGEST_LABEL_WORDS:
        return ""
    path = fold(urlsplit(link.url).path)
    if _WORDS.says("asides", words) or _WORDS.says("access", words):
        return ""
    if _WORDS.says("other_pages", path):
        return ""
    verbs = _meanings("verbs", words)
    deeds = verbs - {_REVIEW, _OPEN}
    if len(deeds) > 1:
        return _OPEN
    return next(iter(deeds), _REVIEW if _REVIEW in verbs else _OPEN if verbs else "")


def _is_bare(link: Link) -> bool:
    return _ADDRESS.match(link.label) is not None


def _sentence_around(link: Link, text: str) -> str:
    """For a link that opens its line, with the sentence that leads up to it."""
    before = text[max(link.at - _AROUND, 0) : link.at]
    before = before.rstrip(" \n.:<") if _is_bare(link) else before
    after = text[link.at + len(link.label) :][:_AROUND]
    return f"{_SENTENCE_END.split(before)[-1]} {_SENTENCE_END.split(after)[0]}"


def _rank(verb: str, link: Link, calls: set[str]) -> tuple[bool, bool, bool, bool]:
    """A button comes before the address that is given in case it fails."""
    return (
        verb != _OPEN and verb in calls,
        verb not in (_REVIEW, _OPEN),
        verb != _OPEN,
        not _is_bare(link),
    )


def _may_lead_to(host: str, link: Link, message: Message) -> bool:
    """Where a notice carries someone's words, a link to elsewhere may be theirs."""
    if redact(host) != host or any(len(one) >= 16 and is_random(one) for one in host.split(".")):
        return False
    firm, its_firm = organisation(message.sender.email), organisation(host)
    if its_firm == firm or _DOCUMENT_SERVICES.issuperset((firm, its_firm)):
        return True
    is_by_hand = message.automation is None or message.in_reply_to
    carries_words = is_by_hand or _relays(message) or message.list_id
    return not (carries_words or _is_bare(link) or firm in _DOCUMENT_SERVICES)


def _may_hold_a_token(url: str) -> bool:
    """A token can look like anything, so only a path of well-known words is taken to have none."""
    parts = urlsplit(url)
    words = _PATH_WORD.findall(parts.path)
    is_known = _WORDS.phrases("pages").issuperset(words)
    return bool(parts.query or parts.fragment) or not is_known or redact(url) != url
