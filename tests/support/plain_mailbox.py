"""A second kind of mailbox, in memory, as unlike Gmail as the protocols allow.

Threads are not named after messages, labels are their own names, nothing is counted, and there is
no calendar, web page or push. As with SMTP, nothing is kept when mail is staged, and a lost answer
cannot be settled unless a copy turns up in Sent.
"""

import json
from dataclasses import replace
from datetime import timedelta
from email import message_from_bytes, policy
from email.parser import BytesHeaderParser
from functools import lru_cache

from bot.compose import is_copy
from bot.domain.mail import NOT_MAIL, Change, ChangeKind, Description, Identity, Listed, Place
from bot.domain.mailbox import Quota, Unsent
from bot.domain.mailbox_errors import AccessRevoked, CursorExpired, NotFound, Refused, Unavailable
from bot.mailboxes.label_names import passed_over, usable
from bot.mailboxes.terms import searchable
from triage.mail.message import Address


def _headers(raw):
    return BytesHeaderParser().parsebytes(raw.partition(b"\r\n\r\n")[0])


@lru_cache
def _searched(raw):
    """Kept, or each search would parse every message again."""
    message = message_from_bytes(raw, policy=policy.default)
    sender, subject = message.get("From", ""), message.get("Subject", "")
    recipients = "\n".join(message.get(name, "") for name in ("To", "Cc", "Bcc"))
    texts = (one.get_content() for one in message.walk() if one.get_content_maintype() == "text")
    return sender, recipients, "\n".join((sender, recipients, subject, *texts))


def _has_terms(raw, query):
    """Any part of a word will do."""
    sender, recipients, anywhere = _searched(raw)
    sought = ((query.words, anywhere), (query.senders, sender), (query.recipients, recipients))
    choices = [([term], text) for terms, text in sought for term in terms]
    choices += [(query.from_any, sender), (query.to_any, recipients)]
    return all(
        any(term.casefold() in text.casefold() for term in terms)
        for terms, text in choices
        if terms
    )


class PlainMailbox:
    """The server, and at once the connection to it."""

    calendar, spent, timeout = None, 0, timedelta(seconds=15)
    keeps_staged, check_lasts = True, 2 * timeout
    copier = doorbell = watch = None

    def __init__(self, address, clock):
        self.address, self.clock, self.refresh_token = address, clock, f"password of {address}"
        self.source = self.filer = self.sender = self
        self.label_names, self._spelt = {}, {}
        self.listed, self.raw, self.log, self.oldest_cursor = {}, {}, [], 0
        self.sent = []
        self.next_send = None
        """Either "lost before" or "lost after"."""
        self.is_revoked = self.is_down = False

    def step_aside(self):
        pass

    def deliver(self, raw, place=Place.INBOX, at=None):
        key, earlier = f"uid-{len(self.raw)}", _headers(raw).get("References", "").split()
        threads = (
            one.thread_id
            for one in self.listed.values()
            if _headers(self.raw[one.id])["Message-ID"] in earlier
        )
        thread_id = next(threads, f"talk-{key}")
        self.listed[key] = Listed(
            key, thread_id, frozenset({place}), frozenset(), at or self.clock()
        )
        self.raw[key] = raw
        self.log.append(Change(ChangeKind.ARRIVED, self.listed[key].ref, frozenset({place})))
        return self.listed[key].ref

    def delete(self, key):
        self.log.append(
            Change(ChangeKind.GAINED, self.listed.pop(key).ref, frozenset({Place.TRASH}))
        )

    def mark(self, ids, kind, places=frozenset(), labels=frozenset()):
        change = frozenset.union if kind is ChangeKind.GAINED else frozenset.difference
        for one in filter(None, map(self.listed.get, ids)):
            now = replace(one, places=change(one.places, places), labels=change(one.labels, labels))
            if now != one:
                self.listed[one.id] = now
                moved, relabelled = one.places ^ now.places, one.labels ^ now.labels
                self.log.append(Change(kind, one.ref, moved, relabelled))

    def _in_order(self):
        if self.is_revoked:
            raise AccessRevoked("The password was changed. Connect again.")
        if self.is_down:
            raise Unavailable("no connection")
        return sorted(self.listed.values(), key=lambda one: one.received_at)

    async def describe(self):
        return Description([Identity(Address(self.address), "")], has_calendar=False)

    async def name_labels(self, labels):
        pass

    async def cursor(self):
        return str(len(self.log))

    async def changes(self, cursor):
        self._in_order()
        if int(cursor) < self.oldest_cursor:
            raise CursorExpired("the folder was rebuilt")
        return self.log[int(cursor) :], await self.cursor()

    async def search(self, query):
        if not (query := searchable(query)):
            return []
        found = [
            one.ref
            for one in reversed(self._in_order())
            if not (query.since and one.received_at < query.since)
            and not (query.until and one.received_at >= query.until)
            if (query.place in one.places if query.place else not one.places & NOT_MAIL)
            if not query.terms or _has_terms(self.raw[one.id], query)
        ]
        return found[: query.limit]

    async def fetch(self, ids, keep):
        self._in_order()
        return {
            key: keep(self.listed[key], self.raw[key])
            if key in self.listed
            else NotFound("no such uid")
            for key in ids
        }

    async def thread(self, thread_id):
        if thread := [one for one in self._in_order() if one.thread_id == thread_id]:
            return thread
        raise NotFound("no such thread")

    async def tag(self, thread_id, known_ids, add, remove):
        ids = [one.id for one in self._in_order() if one.thread_id == thread_id]
        self.mark(ids, ChangeKind.GAINED, labels=self._labels(add))
        self.mark(ids, ChangeKind.LOST, labels=self._labels(remove) - self._labels(add))
        return passed_over(add, usable(add))

    def _labels(self, names):
        return frozenset(self._spelt.setdefault(name.casefold(), name) for name in usable(names))

    async def label(self, name):
        for key in self._labels([name]):
            return key
        raise Refused("that is no label")

    async def archive(self, ids, under=()):
        self.mark(ids, ChangeKind.LOST, frozenset({Place.INBOX}))
        return ""

    async def restore(self, ids, under=()):
        self.mark(ids, ChangeKind.GAINED, frozenset({Place.INBOX}))

    async def stage(self, raw, outgoing):
        return json.dumps(raw.decode())

    async def send(self, staged):
        fault, self.next_send = self.next_send, None
        if fault != "lost before":
            self.sent.append(json.loads(staged).encode())
            copy = self.deliver(self.sent[-1], Place.SENT)
        if fault:
            raise Unavailable("the connection dropped")
        return copy

    async def outcome(self, staged, outgoing, seen):
        in_sent = [one for one in self._in_order() if Place.SENT in one.places]
        copies = (
            one for one in in_sent if one.id not in seen.ids and is_copy(self.raw[one.id], outgoing)
        )
        return next((one.ref for one in copies), Unsent.PERHAPS)

    async def discard(self, staged):
        pass

    async def strays(self, outgoing, since):
        return []

    async def aclose(self):
        pass


class PlainProvider:
    key, name, access_page, checked_by = (
        "plain",
        "Postbox",
        "postbox.example/passwords",
        "mx.postbox.example",
    )
    quota, pushes, keeps_sent = Quota(), False, True

    def __init__(self, *mailboxes):
        self._mailboxes = {mailbox.refresh_token: mailbox for mailbox in mailboxes}

    def connect(self, credential, label_names):
        return self._mailboxes[credential]

    async def revoke(self, credential):
        self._mailboxes[credential].is_revoked = True

    def thread_url(self, address, thread_id):
        return ""

    def event_url(self, event):
        return ""

    def close(self):
        pass
