"""Turns the bytes of a message into what triage reads."""

import re
from collections.abc import Iterable
from datetime import datetime

from fast_mail_parser import ParseError, parse_email

from triage.mail import headers as read
from triage.mail.characters import one_line, visible
from triage.mail.html import visible_text
from triage.mail.limits import MAX_TEXT_CHARACTERS
from triage.mail.message import Automation, Message, UnreadableMessage


def parse_message(
    raw: bytes, *, received_at: datetime | None = None, labels: Iterable[str] | None = None
) -> Message:
    try:
        mail = parse_email(raw, mode="lazy")
    except ParseError as error:
        raise UnreadableMessage("it is not an email") from error
    headers = read.Headers(mail.headers)
    sender = read.sender(mail.from_, headers["from"])
    body = visible("\n".join(mail.text_plain)) or visible_text("".join(mail.text_html))
    text, *quoted = re.split(r"(?m)^(?:>|.*-Original Message-|On .* wrote:|To: )", body, maxsplit=1)
    bulk = "list-unsubscribe" in headers
    return Message(
        message_id="".join(read.message_ids(headers["message-id"])[:1]),
        sent_at=read.sent_at(headers, received_at),
        sender=sender,
        subject=one_line(mail.subject),
        text=text.strip()[:MAX_TEXT_CHARACTERS],
        to=read.addresses(mail.to, headers["to"]),
        cc=read.addresses(mail.cc, headers["cc"]),
        reply_to=read.addresses(mail.reply_to, headers["reply-to"]),
        in_reply_to="".join(read.message_ids(headers["in-reply-to"])[:1]),
        references=read.message_ids(headers["references"]),
        labels=read.takeout_labels(headers["x-gmail-labels"])
        if labels is None
        else read.label_names(labels),
        quotes_earlier_mail=bool(quoted),
        automation=Automation.NEWSLETTER if bulk else None,
        no_reply=bulk,
        list_id=read.list_id(headers),
        unsubscribe_url=read.unsubscribe_url(headers),
        authentication=read.authentication(headers, sender),
    )
