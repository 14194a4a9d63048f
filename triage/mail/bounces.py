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
_MAIL_HEADER = re.compile(
    r"(?:from|to|cc|subject|date|message-id|(?P<trace>received|return-path|delivered-to"
    r"|mime-version|authentication-results|dkim-signature|arc-[\w-]+)):",
    re.IGNORECASE,
)
_REFUSED_FOR_GOOD = re.compile(r"\b5\d\d[ #-]{1,2}5\.\d\.\d")


def undelivered(raw: bytes, headers: Headers, report: str) -> tuple[str, ...] | None:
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
    has_failed = failed or _REFUSED_FOR_GOOD.search(report) or _sounds_final(headers)
    if not (any(reports_a_failure) if reports_a_failure else has_failed):
        return None
    emails = (one.email for field in failed[:_MOST_RECIPIENTS] for one in addresses(field))
    return tuple(dict.fromkeys(emails))[:_MOST_RECIPIENTS]


def _sounds_final(headers: Headers) -> bool:
    """Where only the subject tells. After its first colon it may repeat the owner's own."""
    said = fold(headers["subject"][:200]).partition(":")[0]
    has_failed = _WORDS.says("failure", said) or _WORDS.says("undelivered", said)
    return has_failed or not _WORDS.says("no_failure", said)


def without_returned_mail(text: str) -> str:
    """Cut at the first run of a mail's headers that a server has added to, with its title."""
    lines = text.split("\n")
    start = None
    for index, line in enumerate(lines):
        if header := _MAIL_HEADER.match(line):
            start = index if start is None else start
            if header["trace"]:
                above = "\n".join(lines[:start]).rstrip()
                report, _, title = above.rpartition("\n")
                is_title = title.startswith("--") or title.endswith(":")
                return (report.rstrip() if is_title else above) or text
        elif not (line[:1].isspace() or _HEADER.match(line)):
            start = None
    return text
