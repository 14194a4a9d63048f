import asyncio
import json
import traceback
from contextlib import closing

import aiohttp
import pytest
from hypothesis import given
from hypothesis import strategies as st
from yarl import URL

from bot.demo.google import Fault
from bot.domain.mailbox_errors import AccessRevoked, Unavailable
from bot.mailboxes.gmail import errors, scopes
from bot.mailboxes.gmail.client import Google
from bot.mailboxes.gmail.errors import WrongClient, error_for
from bot.mailboxes.gmail.oauth import authorize_on_desktop, consent_url, exchange_code
from tests.bot.mailboxes.support import OWNER, settings_for, whole

BACK, VERIFIER = "https://bot.example/callback", "v" * 64


async def code_for(settings):
    url = consent_url(settings, BACK, "the-state", VERIFIER)
    async with aiohttp.ClientSession() as http, http.get(url, allow_redirects=False) as response:
        query = URL(response.headers["Location"]).query
    assert query["state"] == "the-state"
    return query["code"]


@pytest.mark.parametrize("declined", [(), scopes.CALENDAR[:1], scopes.CALENDAR])
async def test_the_calendar_may_be_declined(stand_in, settings, google, mailbox, declined):
    stand_in.oauth.declined_scopes = set(declined)
    token = await exchange_code(settings, BACK, await code_for(settings), VERIFIER)
    connection = google.connect(token)
    assert (await connection.gmail.profile()).address == OWNER
    assert await connection.has_calendar() is (not declined)


async def test_gmail_may_not_be_declined(stand_in, settings, mailbox):
    stand_in.oauth.declined_scopes = {scopes.GMAIL}
    with pytest.raises(AccessRevoked, match="tick the box"):
        await exchange_code(settings, BACK, await code_for(settings), VERIFIER)


async def test_a_code_needs_its_verifier_and_works_once(settings, mailbox):
    with pytest.raises(AccessRevoked):
        await exchange_code(settings, BACK, await code_for(settings), "w" * 64)
    code = await code_for(settings)
    await exchange_code(settings, BACK, code, VERIFIER)
    with pytest.raises(AccessRevoked):
        await exchange_code(settings, BACK, code, VERIFIER)


@pytest.mark.parametrize("fault", [Fault.ERROR_BEFORE, Fault.DISCONNECT, Fault.GARBLED])
async def test_a_failing_token_server_is_no_revocation(settings, gmail, faults, fault):
    faults.inject("token", fault, times=2)
    with pytest.raises(Unavailable):
        await exchange_code(settings, BACK, await code_for(settings), VERIFIER)
    with pytest.raises(Unavailable):
        await gmail.profile()
    await gmail.profile()


async def test_the_desktop_flow_ignores_a_return_with_another_state(settings, mailbox):
    shown = asyncio.Queue()
    flow = asyncio.create_task(authorize_on_desktop(settings, shown.put_nowait))
    url = URL(await shown.get())
    async with aiohttp.ClientSession() as browser:
        assert (await browser.get(url.update_query(state="old"))).status == 400
        assert (await browser.get(url)).status == 200
    assert await flow == mailbox.refresh_token


async def test_one_access_token_serves_every_connection(google, mailbox, faults):
    methods = []
    faults.choose = lambda call: methods.append(call.method)
    for _ in range(3):
        gmail = google.connect(mailbox.refresh_token).gmail
        await gmail.profile()
    assert methods.count("token") == gmail.units == 1


async def test_mailboxes_that_share_threads_never_share_tokens(stand_in, google):
    boxes = [stand_in.add_mailbox(f"user{n}@firm.example") for n in range(50)] * 3
    profiles = [google.connect(box.refresh_token).gmail.profile() for box in boxes]
    assert [p.address for p in await asyncio.gather(*profiles)] == [b.address for b in boxes]


async def test_revocation_names_the_remedy_and_can_end(gmail, mailbox):
    await gmail.profile()
    mailbox.revoke()
    for call in (gmail.profile(), gmail.fetch(["a", "b"], whole)):
        with pytest.raises(AccessRevoked, match="inboxcue init"):
            await call
    mailbox.restore_access()
    await gmail.profile()


async def test_revoking_twice_is_harmless(google, gmail, mailbox):
    await google.revoke(mailbox.refresh_token)
    await google.revoke(mailbox.refresh_token)
    with pytest.raises(AccessRevoked):
        await gmail.profile()


async def test_a_wrong_client_and_a_disabled_api_are_told_apart(stand_in, google, gmail, faults):
    await google.check_client()
    wrong = settings_for(stand_in.environment(), google_client_secret="wrong")
    with closing(Google(wrong)) as client, pytest.raises(WrongClient):
        await client.check_client()
    faults.disabled_apis.add("gmail")
    with pytest.raises(AccessRevoked, match="Enable the Gmail API"):
        await gmail.profile()


async def test_a_traceback_quotes_no_request(gmail, faults):
    faults.inject("threads.get", Fault.DISCONNECT)
    thread_id = "in-the-url"
    with pytest.raises(Unavailable) as caught:
        await gmail.thread(thread_id)
    assert thread_id not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    ("status", "reason", "message", "kind"),
    [
        (403, "dailyLimitExceeded", "", errors.RateLimited),
        (403, "domainPolicy", "", errors.AccessRevoked),
        (403, "forbidden", "", errors.Refused),
        (400, "failedPrecondition", "Mail service not enabled", errors.AccessRevoked),
        (400, "failedPrecondition", "Message not a draft", errors.NotFound),
        (400, "failedPrecondition", "Precondition check failed.", errors.Unavailable),
        (400, "invalidArgument", "Invalid To header", errors.Refused),
        (302, "", "", errors.Unavailable),
    ],
)
def test_errors_are_sorted_without_googles_words(status, reason, message, kind):
    error = {"message": f"{message}: ann@client.example", "errors": [{"reason": reason}]}
    found = error_for(status, {}, json.dumps({"error": error}).encode())
    assert type(found) is kind
    assert "ann@" not in str(found)


def test_a_subscription_in_the_wrong_state_is_still_refused():
    error = {"message": "The subscription is detached.", "status": "FAILED_PRECONDITION"}
    assert type(error_for(400, {}, json.dumps({"error": error}).encode())) is errors.Refused


def test_a_sending_cap_says_when_it_ends():
    error = {"message": "User-rate limit exceeded.  Retry after 2999-01-01T00:00:00.000Z"}
    assert error_for(429, {}, json.dumps({"error": error}).encode()).retry_after > 3600


KEYS = st.sampled_from(["error", "errors", "details", "reason", "status", "message"])
JSON = st.recursive(
    st.none() | st.integers() | st.text(), lambda v: st.lists(v) | st.dictionaries(KEYS, v)
)


@given(st.integers(300, 599), JSON, st.text())
def test_any_error_body_gives_an_error(status, body, wait):
    found = error_for(status, {"retry-after": wait}, json.dumps({"error": body}).encode())
    assert isinstance(found, errors.MailboxError)
    assert status < 500 or isinstance(found, Unavailable)
