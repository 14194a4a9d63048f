"""Turns the bytes of a message into what triage reads."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from triage.mail import headers as read
from triage.mail import limits
from triage.mail.addresses import address_fields, addresses, sender
from triage.mail.authentication import authentication
from triage.mail.automation import automation, reaches_nobody
from triage.mail.bounces import undelivered, without_returned_mail
from triage.mail.characters import as_written, one_line, tag_character_text
from triage.mail.groups import is_from_own_group, original_author
from triage.mail.labels import takeout_labels, tidy_labels
from triage.mail.links import placed
from triage.mail.message import Authentication, Automation, Message, UnreadableMessage
from triage.mail.mime import END_OF_HEADERS, parse_mime
from triage.mail.parts import Parts
from triage.mail.quotes import Setting, new_text

_SIGNS_OF_MAIL = ("from", "to", "subject", "date", "message-id", "received", "content-type")
_RECIPIENTS = ("to", "cc", "bcc", "reply-to")
# What other machines quote is the owner's own mail, or no mail at all.
_MAY_QUOTE = (None, Automation.NOTIFICATION)


def parse_message(
    raw: bytes,
    *,
    received_at: datetime | None = None,
    labels: Iterable[str] | None = None,
    checked_by: str = "",
    with_links: bool = True,
) -> Message:
    """Raises UnreadableMessage, and nothing else.

    `received_at` and `labels` are what the mailbox itself says, and outrank the headers.
    `checked_by` is the one server whose `Authentication-Results` are believed.
    Cards and replies need the links of its HTML, but a verdict does not.
    """
    try:
        raw = raw.removeprefix(BOM_UTF8).lstrip()
        return _read(raw, received_at, labels, checked_by, with_links)
    except UnreadableMessage:
        raise
    # One message must never stop the others, and an error's own text may quote it.
    except Exception as error:
        raise UnreadableMessage(f"it met a fault in Inboxcue ({type(error).__name__})") from None


def _read(
    raw: bytes,
    received_at: datetime | None,
    labels: Iterable[str] | None,
    checked_by: str,
    with_links: bool,
) -> Message:
    root = parse_mime(raw)
    headers = read.Headers(root.headers)
    if not headers.has_any(_SIGNS_OF_MAIL):
        raise UnreadableMessage("it has no mail headers" if raw else "it is empty")
    message = _from_headers(raw, headers, received_at, checked_by)
    parts = Parts(root, raw, message.sender.domain)
    body = parts.body(with_links=with_links)
    own = new_text(body.text, _setting(message))
    text, obstacle = body.readable(own.text)
    text, invitation = text[: limits.MAX_TEXT_CHARACTERS], parts.invitation()
    links, other_anchors = placed(body.anchors, text)
    hidden = f"{tag_character_text(headers['subject'])} {body.hidden}".strip()
    message = replace(
        message,
        labels=takeout_labels(headers) if labels is None else tidy_labels(labels),
        text=text,
        hidden_text=hidden[: limits.MAX_TEXT_CHARACTERS],
        obstacle=obstacle,
        quotes_earlier_mail=own.quotes_earlier_mail,
        links=links,
        attachments=parts.attachment_names(),
        embedded=parts.embedded_names(invitation is not None),
        invitation=invitation,
    )
    kind = automation(message, headers, parts.is_reaction())
    is_outgoing = "sent" in message.labels and "inbox" not in message.labels
    if own.quoted and kind in _MAY_QUOTE and not is_outgoing:
        quoted = replace(own.quoted, links=placed(other_anchors, own.quoted.text)[0])
        message = replace(message, quoted=quoted)
    if kind is Automation.BOUNCE:
        report = without_returned_mail(message.text)
        failed = undelivered(raw, headers, report)
        kind = Automation.NOTIFICATION if failed is None else kind
        message = replace(message, text=report, undelivered=failed or ())
    no_reply = reaches_nobody(message, kind)
    return replace(message, automation=kind, no_reply=no_reply) if kind or no_reply else message


def _setting(message: Message) -> Setting:
    author, has_parent = message.sender, bool(message.in_reply_to or message.references)
    return Setting(message.subject, author.name, author.domain, has_parent)


def _from_headers(
    raw: bytes, headers: read.Headers, received_at: datetime | None, checked_by: str
) -> Message:
    end = END_OF_HEADERS.search(raw)
    fields = address_fields(raw[: end.start()] if end else raw)
    to, cc, bcc, reply_to = (addresses(fields.get(name, "")) for name in _RECIPIENTS)
    if len(to) + len(cc) + len(bcc) + len(reply_to) > limits.MAX_RECIPIENTS:
        raise UnreadableMessage(f"it has over {limits.MAX_RECIPIENTS:,} recipients")
    author, delivered_to = sender(fields.get("from", "")), read.delivered_to(headers)
    subject, written = one_line(headers["subject"]), as_written(headers["subject"])

    def checked(header: str, domain: str) -> Authentication:
        return authentication(headers.every(header), checked_by, domain, "".join(delivered_to[:1]))

    message = Message(
        message_id="".join(read.message_ids(headers["message-id"])[:1]),
        sent_at=read.sent_at(headers, received_at),
        sender=author,
        subject=subject,
        exact_subject=written if written != subject else "",
        to=to,
        cc=cc,
        bcc=bcc,
        reply_to=reply_to,
        delivered_to=delivered_to,
        in_reply_to="".join(read.message_ids(headers["in-reply-to"])[:1]),
        references=read.message_ids(headers["references"]),
        list_id=read.list_id(headers),
        list_post=read.list_post(headers),
        unsubscribe_url=read.unsubscribe_url(headers),
        authentication=checked("authentication-results", author.domain),
    )
    if message.authentication is not Authentication.PASS or not message.list_post:
        return message
    original = original_author(message, headers)
    by_the_group = checked("x-original-authentication-results", (original or author).domain)
    # Anyone can run a public group, so there the author must have passed a check of their own.
    is_believed = original and (by_the_group is Authentication.PASS or is_from_own_group(message))
    if is_believed or by_the_group is Authentication.FAIL:
        return replace(message, sender=original or author, authentication=by_the_group)
    return message
