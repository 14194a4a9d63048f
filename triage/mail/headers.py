"""What a message's headers say: to whom, when, in answer to what, and through which list."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from triage.mail.addresses import addresses
from triage.mail.characters import one_line, visible
from triage.mail.limits import MAX_FIELD_CHARACTERS, MAX_THREAD_MESSAGES

UNDATED = datetime(1970, 1, 1, tzinfo=UTC)
"""`sent_at` of a message that carries no usable date."""

# Mail servers give up after five days, so an older Date comes from a wrong clock.
_LONGEST_DELIVERY = timedelta(days=7)

_BRACKETED = re.compile(r"<([^<>]+)>")


class Headers:
    """The first value of each header, whatever the letter case of its name."""

    def __init__(self, values: Mapping[str, list[str]]) -> None:
        self._values: dict[str, list[str]] = {}
        for name, found in values.items():
            self._values.setdefault(name.lower(), []).extend(found)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def __getitem__(self, name: str) -> str:
        found = self._values.get(name)
        return found[0] if found else ""

    def every(self, name: str) -> list[str]:
        return self._values.get(name, [])

    def has_any(self, names: Iterable[str]) -> bool:
        return not self._values.keys().isdisjoint(names)


def delivered_to(headers: Headers) -> tuple[str, ...]:
    values = (*headers.every("delivered-to")[:10], *headers.every("x-original-to")[:10])
    return tuple(dict.fromkeys(one.email for value in values for one in addresses(value)[:1]))


def message_ids(header: str) -> tuple[str, ...]:
    if not header:
        return ()
    header = visible(header)
    found = _BRACKETED.findall(header) or [word.strip("<>") for word in header.split()[:1]]
    if len(found) > MAX_THREAD_MESSAGES:
        found = [found[0], *found[1 - MAX_THREAD_MESSAGES :]]
    return tuple(filter(None, ("".join(one.split())[:MAX_FIELD_CHARACTERS] for one in found)))


def _date(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(text[:MAX_FIELD_CHARACTERS])
        if 1970 < date.year < 2200:
            return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    return None


def sent_at(headers: Headers, received_at: datetime | None) -> datetime:
    claimed = _date(headers["date"])
    if received_at is None:
        return claimed or _date(headers["received"].rpartition(";")[2]) or UNDATED
    if claimed and timedelta(0) <= received_at - claimed <= _LONGEST_DELIVERY:
        return claimed
    return received_at


def list_id(headers: Headers) -> str:
    value = headers["list-id"]
    return one_line(value.rpartition("<")[2].partition(">")[0]).lower() if value else ""


def list_post(headers: Headers) -> str:
    urls = (url.partition("?")[0] for url in _BRACKETED.findall(headers["list-post"]))
    mailto = (url for url in urls if url.lower().startswith("mailto:"))
    return next((one.email for url in mailto for one in addresses(url)), "")


def unsubscribe_url(headers: Headers) -> str:
    urls = (
        "".join(visible(url).split()) for url in _BRACKETED.findall(headers["list-unsubscribe"])
    )
    return next((url for url in urls if url.lower().startswith("https://") and len(url) < 3000), "")
