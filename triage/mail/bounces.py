"""What a mail server's report says (RFC 3464), apart from the mail that it returns."""

import re

from triage.mail.addresses import addresses
from triage.mail.headers import Headers
from triage.text.folding import fold
from triage.text.word_lists import WordLists

_SEARCHED_BYTES = 200_000
_MOST_RECIPIENTS = 100
_WORDS = WordLists("triage.mail")
_FIELD = re.compile(rb"^(action|(?:original|final)-recipient):[ \t]*(.*)", re.I | re.MULTILINE)
_HEADER = re.compile(r"[A-Za-z][\w-]{1,60}:(?!//)")
_SERVERS_HEADER = re.compile(
    r"(?:received|return-path|delivered-to|message-id|mime-version|authentication-results"
    r"|dkim-signature|arc-[\w-]+|x-[\w-]+):",
    re.IGNORECASE,
)


def undelivered(raw: bytes, headers: Headers) -> tuple[str, ...] | None:
    """Whom the mail will never reach, as far as it says. None for a delay or a receipt."""
    failed = headers.every("x-failed-recipients")
    named: list[str] = []
    reports_a_failure = []
    for name, value in _FIELD.findall(raw, 0, _SEARCHED_BYTES):
        if name.lower() == b"action":
            reports_a_failure.append(value.lower().startswith(b"failed"))
            failed, named = failed + named * reports_a_failure[-1], []
        else:
            named.append(value.decode(errors="replace"))
    if not (any(reports_a_failure) if reports_a_failure else failed or _sounds_final(headers)):
        return None
    emails = (one.email for field in failed[:_MOST_RECIPIENTS] for one in addresses(field))
    return tuple(dict.fromkeys(emails))[:_MOST_RECIPIENTS]


def _sounds_final(headers: Headers) -> bool:
    """Where only the subject tells. After its first colon it may repeat the owner's own."""
    subject = fold(headers["subject"][:200])
    said = subject.removeprefix("warning:").partition(":")[0]
    has_failed = "fail" in said or _WORDS.says("undelivered", said)
    return has_failed or not _WORDS.says("no_failure", said)


def without_returned_mail(text: str) -> str:
    """Cut at the first run of headers that holds one of a server's, with the line above it."""
    lines = text.split("\n")
    start = None
    for index, line in enumerate(lines):
        if _HEADER.match(line):
            start = index if start is None else start
            if _SERVERS_HEADER.match(line):
                above = "\n".join(lines[:start]).rstrip()
                report, _, title = above.rpartition("\n")
                is_title = title.startswith("--") or title.endswith(":")
                return (report.rstrip() if is_title else above) or text
        elif not line[:1].isspace():
            start = None
    return text
