"""A masked text, cut where its links begin and end. Only the links' addresses are unmasked."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from triage.mail.limits import MAX_LINKS
from triage.mail.links import WebAddress, web_address
from triage.mail.message import Link
from triage.model.redaction.links import addresses_in
from triage.model.redaction.masked import Masked


class Span(NamedTuple):
    text: str
    target: WebAddress | None = None


def links_of(text: str, labelled: Sequence[Link]) -> list[Link]:
    """HTML's links and the addresses that are written out, in order and apart."""
    found = [link for link in labelled if text.startswith(link.label, link.at)]
    found += islice(_written_out(text), MAX_LINKS)
    links: list[Link] = []
    # Where an address is the label of a link, the link counts, as it would in a mail program.
    for link in sorted(found, key=lambda link: link.at):
        if not links or link.at >= links[-1].at + len(links[-1].label):
            links.append(link)
    return links


def spans_of(masked: Masked, links: Sequence[Link]) -> list[Span]:
    spans, done = [], 0
    for link in links:
        start, end = masked.span_of(link.at, link.at + len(link.label))
        if start >= done:
            spans += [
                Span(masked.text[done:start]),
                Span(masked.text[start:end], web_address(link.url)),
            ]
            done = end
    return [span for span in (*spans, Span(masked.text[done:])) if span.text]


def _written_out(text: str) -> Iterator[Link]:
    for start, end, written in addresses_in(text):
        if address := web_address(written if "://" in written[:8] else f"https://{written}"):
            yield Link(text[start:end], address.url, start)
