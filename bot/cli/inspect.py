from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

from bot.errors import UserError
from bot.offline.mailbox import read_mailbox
from bot.offline.threads import parse_entry
from bot.terminal import inert, print_json, print_lines
from triage.mail.characters import one_line
from triage.mail.message import Address, Event, Message, UnreadableMessage
from triage.model.classify import preview


def main(files: list[Path], *, as_json: bool) -> None:
    for file in files:
        for place, message in _read(file):
            if as_json:
                print_json({"file": place} | _row(message))
            else:
                print_lines(map(inert, (f"== {one_line(place)}", *_lines(message), "")))


def _read(file: Path) -> Iterator[tuple[str, Message | Exception]]:
    try:
        for entry in read_mailbox(file):
            try:
                yield entry.place, parse_entry(entry)
            except UnreadableMessage as error:
                yield entry.place, error
    except UserError as error:
        yield str(file), error


def _row(message: Message | Exception) -> dict[str, object]:
    if isinstance(message, Exception):
        return {"error": str(message)}
    return {
        "from": message.sender.email,
        "subject": message.subject,
        "text": message.text,
        "quoted": message.quoted and {"author": message.quoted.author, "text": message.quoted.text},
        "links": [{"label": link.label, "url": link.url} for link in message.links],
        "attachments": message.attachments,
        "automated": message.automation is not None,
        "automation": message.automation,
        "no_reply": message.no_reply,
        "authentication": message.authentication,
        "invitation": message.invitation and _event(message.invitation),
        "obstacle": message.obstacle,
        "hidden_characters": len(message.hidden_text),
        "redacted": preview(message),
    }


def _lines(message: Message | Exception) -> Iterator[str]:
    if isinstance(message, Exception):
        yield f"Error: {message}"
        return
    writer = f"a machine ({message.automation})" if message.automation else "a person"
    facts = {
        "From": _people((message.sender,)),
        "To": _people(message.to),
        "Cc": _people(message.cc),
        "Bcc": _people(message.bcc),
        "Reply-To": _people(message.reply_to),
        "Subject": message.subject,
        "Written by": writer + ("; a reply would reach nobody" if message.no_reply else ""),
        "DMARC": message.authentication,
        "Attachments": ", ".join(message.attachments),
        "Links": message.links and f"{len(message.links)} in its HTML",
        "Invitation": message.invitation and _event(message.invitation),
        "Not read": message.obstacle,
        "Hidden text": message.hidden_text and f"{len(message.hidden_text):,} characters left out",
    }
    yield from (f"{name + ':':<13}{value}" for name, value in facts.items() if value)
    # The margin keeps mail from passing for this command's own output.
    sent = "Unless it is private, a model would be sent"
    for title, text in (("New text", message.text), (sent, preview(message))):
        yield f"\n{title}:"
        yield indent(inert(text) or "(nothing)", "  | ", lambda _: True)


def _people(addresses: tuple[Address, ...]) -> str:
    shown = [f"{one.name} <{one.email}>" if one.name else one.email for one in addresses[:10]]
    return ", ".join(shown) + (f" and {len(addresses) - 10:,} more" if addresses[10:] else "")


def _event(event: Event) -> str:
    start = event.start.date() if event.all_day else event.start.isoformat(" ", "minutes")
    facts = (event.title, str(start), event.location, "cancelled" if event.cancelled else "")
    return ", ".join(filter(None, facts))
