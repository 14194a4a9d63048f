"""Prometheus metrics. They are read from the database, so one scrape covers every worker."""

import secrets
from datetime import datetime, timedelta

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, Gauge, generate_latest
from sqlalchemy import func, select

from bot.config import Settings, is_loopback
from bot.domain.jobs import Job
from bot.store.database import EVERYONE
from bot.store.tables import Mail, Mailbox, Send, Spend, Wakeup
from bot.store.transaction import Transaction
from bot.workflows.services import Services

DAY = timedelta(days=1)


def routes(services: Services) -> list[web.RouteDef]:
    async def metrics(request: web.Request) -> web.Response:
        if not _may_read(request, services.settings):
            raise web.HTTPUnauthorized(
                headers={"WWW-Authenticate": "Bearer"},
                text="Set INBOXCUE_METRICS_TOKEN, and send it as a bearer token.\n",
            )
        registry = CollectorRegistry()
        async with services.database.reading(EVERYONE) as tx:
            for measure in (_reading, _queue, _sends, _spend):
                await measure(tx, registry)
        headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        return web.Response(body=generate_latest(registry), headers=headers)

    return [web.get("/metrics", metrics)]


def _may_read(request: web.Request, settings: Settings) -> bool:
    """Even totals show when an owner works, and what the company spends."""
    if token := settings.inboxcue_metrics_token:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        return secrets.compare_digest(given, f"Bearer {token.get_secret_value()}".encode())
    # Through a proxy on this machine, the whole internet comes from loopback.
    public = settings.inboxcue_public_url
    proxied = any(name in request.headers for name in ("Forwarded", "X-Forwarded-For")) or (
        public is not None and not is_loopback(public)
    )
    return request.remote in ("127.0.0.1", "::1") and not proxied


def _gauge(registry: CollectorRegistry, name: str, meaning: str, *labels: str) -> Gauge:
    return Gauge(name, meaning, labels, namespace="inboxcue", registry=registry)


def _age(tx: Transaction, moment: datetime | None) -> float:
    return max(0, (tx.now - moment).total_seconds()) if moment else 0


async def _reading(tx: Transaction, registry: CollectorRegistry) -> None:
    blind = Mailbox.outage.is_not(None)
    read_at = func.min(func.coalesce(Mailbox.read_at, Mailbox.connected_at))
    mailboxes = _gauge(registry, "mailboxes", "Blind ones' owners have been told.", "state")
    mailboxes.labels("reading").set(await tx.sql.count(Mailbox, ~blind))
    mailboxes.labels("blind").set(await tx.sql.count(Mailbox, blind))
    _gauge(
        registry, "sync_lag_seconds", "Since the stalest mailbox, blind ones apart, was read."
    ).set(_age(tx, await tx.sql.first(select(read_at).where(~blind))))
    _gauge(registry, "messages_to_fetch", "Known to exist, and not read yet.").set(
        await tx.sql.count(Mail, Mail.fetch_at.is_not(None))
    )


async def _queue(tx: Transaction, registry: CollectorRegistry) -> None:
    depth = _gauge(registry, "queue_depth", "Jobs that are due or running.", "kind")
    wait = _gauge(registry, "queue_wait_seconds", "How long the oldest has been due.", "kind")
    due = select(Wakeup.job, func.count(), func.min(Wakeup.due_at)).where(Wakeup.due_at <= tx.now)
    found = {job: (n, at) for job, n, at in await tx.sql.rows(due.group_by(Wakeup.job))}
    for job in Job:
        count, oldest = found.get(job, (0, None))
        depth.labels(job.value).set(count)
        wait.labels(job.value).set(_age(tx, oldest))


async def _sends(tx: Transaction, registry: CollectorRegistry) -> None:
    ended = _gauge(registry, "sends_last_day", "Approvals of the last 24 hours.", "outcome")
    recent = (Send.approved_at > tx.now - DAY, Send.due_at.is_(None))
    ended.labels("sent").set(await tx.sql.count(Send, *recent, Send.sent.is_(True)))
    ended.labels("undone_or_returned").set(await tx.sql.count(Send, *recent, ~Send.sent))
    live = Send.due_at.is_not(None)
    unsettled = _gauge(registry, "sends_open", "Approvals that are not settled.", "state")
    unsettled.labels("under_way").set(await tx.sql.count(Send, live, ~Send.owner_asked))
    unsettled.labels("owner_asked").set(await tx.sql.count(Send, live, Send.owner_asked.is_(True)))


async def _spend(tx: Transaction, registry: CollectorRegistry) -> None:
    spent = await tx.sql.first(select(func.sum(Spend.cost_usd)).where(Spend.at > tx.now - DAY))
    _gauge(registry, "model_spend_usd_last_day", "In the last 24 hours.").set(spent or 0)
