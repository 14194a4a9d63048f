import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self
from urllib.parse import parse_qsl

from aiohttp import web

from bot.clock import Clock, system_clock
from bot.demo.google import calendar, drafts, gmail, pubsub
from bot.demo.google.faults import Call, Faults
from bot.demo.google.mailbox import Mailbox
from bot.demo.google.oauth import CLIENT_ID, CLIENT_SECRET, OAuth
from bot.demo.google.routes import UNITS, Arguments, Route, route_for
from bot.demo.google.wire import (
    Answer,
    Hangup,
    Json,
    Rejection,
    Request,
    api_error,
    invalid,
    join_batch,
    split_batch,
)

RAW_MESSAGE_UNITS = 60
MAX_REQUEST_BYTES = 50 * 2**20

_HANDLERS: dict[str, Callable[[Mailbox, Arguments, Faults], Json | None]] = {
    "getProfile": gmail.get_profile,
    "sendAs.list": gmail.list_aliases,
    "history.list": gmail.list_history,
    "labels.list": gmail.list_labels,
    "labels.create": gmail.create_label,
    "messages.list": gmail.list_messages,
    "messages.get": gmail.get_message,
    "messages.insert": gmail.insert_message,
    "messages.modify": gmail.modify_message,
    "messages.batchModify": gmail.modify_messages,
    "threads.get": gmail.get_thread,
    "threads.modify": gmail.modify_thread,
    "drafts.create": drafts.create_draft,
    "drafts.send": drafts.send_draft,
    "drafts.delete": drafts.delete_draft,
    "drafts.list": drafts.list_drafts,
    "watch": pubsub.watch,
    "stop": pubsub.stop,
    "events.insert": calendar.insert_event,
    "events.get": calendar.get_event,
    "events.list": calendar.list_events,
    "events.instances": calendar.list_instances,
    "events.patch": calendar.patch_event,
    "events.update": calendar.update_event,
    "events.delete": calendar.delete_event,
    "freebusy.query": calendar.query_busy,
}


class GoogleStandIn:
    def __init__(self, clock: Clock = system_clock, *, enforce_quota: bool = False) -> None:
        self.clock = clock
        self.enforce_quota = enforce_quota
        self.mailboxes: dict[str, Mailbox] = {}
        self.faults = Faults()
        self.oauth = OAuth(clock, self.mailboxes)
        self.pubsub = pubsub.PubSub(clock, self.faults)
        self.url = ""

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=MAX_REQUEST_BYTES)
        app.router.add_route("*", "/{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.faults.release()
        await self._runner.cleanup()

    def environment(self) -> dict[str, str]:
        return {
            "GOOGLE_CLIENT_ID": CLIENT_ID,
            "GOOGLE_CLIENT_SECRET": CLIENT_SECRET,
            "INBOXCUE_GOOGLE_API_URL": self.url,
            "INBOXCUE_GOOGLE_TOKEN_URL": f"{self.url}token",
            "INBOXCUE_GOOGLE_AUTH_URL": f"{self.url}auth",
        }

    def push_environment(self, folder: Path) -> dict[str, str]:
        """The further settings for push. A service account's key is written to `folder`."""
        key = folder / "service-account.json"
        key.write_text(json.dumps(self.oauth.service_account_key()))
        return {
            "INBOXCUE_PUBSUB_TOPIC": pubsub.TOPIC,
            "INBOXCUE_PUBSUB_SUBSCRIPTION": pubsub.SUBSCRIPTION,
            "GOOGLE_APPLICATION_CREDENTIALS": str(key),
        }

    def add_mailbox(
        self,
        address: str,
        *,
        name: str = "",
        aliases: Iterable[str] = (),
        signature_html: str = "",
        calendar: bool = False,
    ) -> Mailbox:
        mailbox = self.mailboxes[address] = Mailbox(
            address,
            self.clock,
            name=name,
            aliases=aliases,
            signature_html=signature_html,
            calendar=calendar,
        )
        mailbox.on_change = self.pubsub.notify
        return mailbox

    async def _serve(self, http: web.Request) -> web.Response:
        authorization = http.headers.get("Authorization", "")
        try:
            body, content_type = await http.read(), http.headers.get("Content-Type", "")
            request = Request(http.method, http.rel_url, authorization, body, content_type)
            answer = await self._answer(request)
        except Rejection as rejection:
            answer = rejection.answer
        except (Hangup, ConnectionError):
            if http.transport:
                http.transport.close()
            return web.Response()
        return web.Response(status=answer.status, body=answer.body, headers=answer.headers)

    async def _answer(self, request: Request) -> Answer:
        async def token_endpoint() -> Answer:
            handle = self.oauth.token if request.url.name == "token" else self.oauth.revoke
            return Answer.of(handle(dict(parse_qsl(request.body.decode()))))

        async def batch() -> Answer:
            answers = {}
            for content_id, part in split_batch(request).items():
                try:
                    answers[content_id] = await self._api(part)
                except Rejection as rejection:
                    answers[content_id] = rejection.answer
            return join_batch(answers)

        match request.verb, request.url.path:
            case "GET", "/auth":
                return self.oauth.consent(request.url.query)
            case "POST", "/token" | "/revoke":
                return await self.faults.apply(Call(request.url.name), token_endpoint)
            case "POST", "/batch" | "/batch/gmail/v1":
                mailbox = self.oauth.authenticate(request.authorization).mailbox
                call = Call("batch", mailbox.address if mailbox else "")
                return await self.faults.apply(call, batch)
        return await self._api(request)

    async def _api(self, request: Request) -> Answer:
        route = route_for(request)
        grant = self.oauth.authenticate(request.authorization)
        if route.service in self.faults.disabled_apis:
            raise api_error(403, "accessNotConfigured", "This API is disabled in the project.")
        if grant.scopes.isdisjoint(route.scopes):
            raise api_error(403, "insufficientPermissions", "Insufficient Permission")
        try:
            arguments = route.arguments(request)
        except ValueError:
            raise invalid("Invalid JSON payload received.") from None
        mailbox = grant.mailbox
        if mailbox:
            mailbox.calls.append(route.method)
        target = arguments.parameters.get("id") or arguments.body.get("id", "")
        call = Call(route.method, mailbox.address if mailbox else "", target)
        return await self.faults.apply(call, lambda: self._carry_out(route, mailbox, arguments))

    async def _carry_out(self, route: Route, box: Mailbox | None, arguments: Arguments) -> Answer:
        try:
            if box is None:
                return Answer.of(await self.pubsub.handle(route.method, arguments))
            if arguments.parameters.get("userId", "me") not in ("me", box.address):
                raise api_error(403, "forbidden", "Delegation denied")
            raw = arguments.parameters.get("format") == "raw"
            if not box.spend(RAW_MESSAGE_UNITS if raw else UNITS[route.method], self.enforce_quota):
                raise api_error(403, "rateLimitExceeded", "Quota exceeded for units per minute")
            return Answer.of(_HANDLERS[route.method](box, arguments, self.faults))
        except (KeyError, ValueError) as error:
            raise invalid(f"Missing or invalid value: {error}") from None
