"""`make test-live`: real accounts, given by INBOXCUE_LIVE_* variables. See docs/reliability.md."""

import asyncio
import os
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count
from secrets import token_hex

import pytest

from bot.clock import system_clock
from bot.config import Settings, is_loopback
from bot.domain.mail import Query
from bot.domain.mailbox import Login
from bot.domain.mailbox_errors import MailboxError
from bot.errors import UserError
from bot.mailboxes.imap.account import configured_account
from bot.mailboxes.registry import open_providers
from tests.bot.mailboxes.support import Scene
from tests.live.guard import Fence
from tests.live.rigs import RIGS
from tests.live.variables import NEEDED, listed, read_variables

RUN = f"inboxcuelive{token_hex(4)}"
_LOOKED_AT = timedelta(days=6)
_MAIL = (
    f"mail in the inbox, Sent, the archive, spam and trash, with {RUN} in its subject; labels or"
    " folders named InboxcueLive…; "
)
_LEFT_BEHIND = {
    "IMAP": _MAIL + "any of those five folders that was missing",
    "Gmail": _MAIL + "the Triage labels; deleted events in the calendar's bin",
    "Slack": "two messages and a file in the member's conversation with the app, and a welcome on"
    " their Home tab until the bot draws it again",
}
_GIVEN = pytest.StashKey()
_numbers, _used = count(1), set()


def pytest_configure(config):
    config.option.tbstyle = "short"  # A long one shows arguments, and so credentials.
    try:
        config.stash[_GIVEN] = read_variables(os.environ)
    except UserError as error:
        raise pytest.UsageError(str(error)) from None


def pytest_runtest_setup(item):
    if needs := item.get_closest_marker("needs"):
        pytest.skip(f"needs {needs.args[0]}")


def pytest_terminal_summary(terminalreporter):
    for account in sorted(_used):
        terminalreporter.line(f"Left behind in {account}: {_LEFT_BEHIND[account]}.")


@pytest.fixture(scope="session")
def settings_of(pytestconfig):
    def given(account):
        settings, accounts = pytestconfig.stash[_GIVEN]
        if account not in accounts:
            pytest.skip(f"needs {listed(NEEDED[account])}")
        _used.add(account)
        return settings

    return given


@dataclass
class Mailbox:
    kind: str
    settings: Settings = field(repr=False)
    login: Login = field(repr=False)
    marks: dict[str, str] = field(repr=False)


async def _opened(kind, settings):
    """Its login, and the mail that is there already, which no test then has to read."""
    with open_providers(settings, system_clock) as (providers, gmail):
        if kind == "Gmail":
            login = await gmail.identify(settings.require("google_refresh_token"))
        else:
            login = configured_account(settings).login
        source = providers[login.provider].connect(login.credential, {}).source
        present = await source.search(Query(system_clock() - _LOOKED_AT))
    return Mailbox(kind, settings, login, {ref.id: "" for ref in present})


@pytest.fixture(scope="session", params=RIGS)
def mailbox(request, settings_of):
    try:
        return asyncio.run(_opened(request.param, settings_of(request.param)))
    except (MailboxError, UserError) as error:
        _used.discard(request.param)
        hint = str(error).replace("INBOXCUE_", "INBOXCUE_LIVE_")
        pytest.exit(f"{request.param} cannot be opened: {hint}", pytest.ExitCode.USAGE_ERROR)


@pytest.fixture
def live_scene(mailbox):
    owner = mailbox.login.address.lower()
    return Scene(owner, owner, system_clock().replace(microsecond=0), f"{RUN}.{next(_numbers)}")


@pytest.fixture
async def live_rig(mailbox, live_scene):
    settings, fence = mailbox.settings, Fence(live_scene, mailbox.marks)
    with (
        open_providers(settings, system_clock) as (providers, _),
        RIGS[mailbox.kind](settings, providers[mailbox.login.provider], fence) as rig,
    ):
        yield rig
    if not is_loopback(settings.inboxcue_google_api_url or ""):
        # Twice, for the rig's own calls: one test after another would outrun Gmail's quota.
        spent = 2 * sum(one.spent for one in rig.provider.connections)
        await asyncio.sleep(60 * spent / rig.provider.quota.per_minute)
