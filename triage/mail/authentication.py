"""Whether the mailbox's own server believed a message's From (RFC 8601)."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import NamedTuple

from triage.mail.groups import is_trusted_relay
from triage.mail.limits import MAX_FIELD_CHARACTERS
from triage.mail.message import Authentication

UNKNOWN_CHECKER = "*"
"""For a server that may check nothing, so that a pass could be forged. Nobody forges a failure."""

# Fastmail writes several, and the topmost has only checks of its own invention.
_EXPERIMENTAL = re.compile(r"[^;]*;\s*x-")
# The envelope sender is echoed in comments and quotes, and may be spelled like a result.
_ASIDE = r'"(?:[^"\\]|\\.)*+"|\((?:[^()\\]|\\.)*+\)'
_RESULT = re.compile(rf"(?:{_ASIDE}|[^;])++")
_OUTCOME = re.compile(r"\s*(\w+)=(\w+)")


class _Result(NamedTuple):
    method: str
    outcome: str
    facts: list[str]
    comment: str


def authentication(
    values: Iterable[str], checked_by: str, domain: str, recipient: str
) -> Authentication:
    """A server puts its own result on top; any further down could have come with the message."""
    own = (
        one[: 8 * MAX_FIELD_CHARACTERS].lower()
        for one in values
        if any(fnmatchcase(name, checked_by) for name in one.partition(";")[0].lower().split()[:1])
    )
    top = next(own, "")
    if _EXPERIMENTAL.match(top) and not _checks_the_sender(top):
        top = next(filter(_checks_the_sender, own), "")
    outcome = _judged(_results(top), domain, recipient)
    is_hearsay = outcome is Authentication.PASS and checked_by == UNKNOWN_CHECKER
    return Authentication.UNKNOWN if is_hearsay else outcome


def _checks_the_sender(value: str) -> bool:
    return any(result.method in ("spf", "dkim", "dmarc") for result in _results(value))


def _judged(results: list[_Result], domain: str, recipient: str) -> Authentication:
    dmarc = [result for result in results if result.method == "dmarc"]
    if any(result.outcome == "fail" for result in dmarc):
        is_vouched = len(dmarc) == 1 and _passed_before_a_relay(results, domain, recipient)
        return Authentication.PASS if is_vouched else Authentication.FAIL
    if dmarc and dmarc[-1].outcome == "pass" and _names(dmarc[-1].facts, "header.from", domain):
        return Authentication.PASS
    return Authentication.UNKNOWN


def _results(value: str) -> list[_Result]:
    return [
        _Result(
            method=outcome[1],
            outcome=outcome[2],
            facts=re.sub(_ASIDE, " ", text).split(),
            comment=text.partition("(")[2].partition(")")[0],
        )
        for text in _RESULT.findall(value)[1:]
        if (outcome := _OUTCOME.match(text))
    ]


def _names(facts: Iterable[str], key: str, domain: str) -> bool:
    """Gmail names the domain whose policy applied, which may be a parent of the sender's."""
    named = (value for name, _, value in (fact.partition("=") for fact in facts) if name == key)
    return any(value and f".{domain}".endswith(f".{value}") for value in named)


def _passed_before_a_relay(results: list[_Result], domain: str, recipient: str) -> bool:
    """A list that edits mail breaks its signature, and seals what it saw first (ARC, RFC 8617).

    Anyone can make such a seal. It counts if the server says that it weighed the seal in DMARC, or
    if a relay that we trust has signed the mail.
    """
    passed = [result for result in results if result.outcome == "pass"]
    seals = (result.comment.split() for result in passed if result.method == "arc")
    if not any("dmarc=pass" in seal and _names(seal, "fromdomain", domain) for seal in seals):
        return False
    signers = (
        fact.partition("=")[2].rpartition("@")[2]
        for result in passed
        for fact in result.facts
        if result.method == "dkim" and fact.startswith(("header.i=", "header.d="))
    )
    is_weighed = any("arc=pass" in one.comment.split() for one in results if one.method == "dmarc")
    return is_weighed or any(is_trusted_relay(signer, recipient) for signer in signers)
