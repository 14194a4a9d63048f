"""Connecting a member's mailbox by its password, on the hosts that the operator allows."""

from dataclasses import replace

from bot.clock import Clock
from bot.config import Settings
from bot.domain.mailbox import Login, Servers
from bot.domain.mailbox_errors import AccessRevoked
from bot.errors import UserError
from bot.mailboxes.imap.account import Account, configured_account
from bot.mailboxes.imap.services import (
    NO_MICROSOFT,
    SERVICES,
    is_microsoft,
    service_at,
    usual_servers,
)
from bot.server_url import Protocol, Server


class ImapSignIn:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings, self._clock = settings, clock
        self.hosts = tuple(settings.inboxcue_allowed_mail_hosts.split())

    def suggest(self, address: str) -> Servers:
        if is_microsoft(address.rpartition("@")[2]):
            raise UserError(NO_MICROSOFT)
        if usual := usual_servers(address):
            self._refuse_unlisted(*usual)
            return Servers(*(replace(server, user="").url for server in usual))
        return Servers(self._sure("imap", address), self._sure("smtp", address))

    def _sure(self, protocol: Protocol, address: str) -> str:
        """Empty where there is a choice: a wrong guess would send a password to a stranger."""
        domain, other = address.rpartition("@")[2], "smtp" if protocol == "imap" else "imap"
        own = [host for host in self.hosts if f".{host}".endswith(f".{domain}")]
        hosts = [host for host in own or self.hosts if not host.startswith(other)]
        return f"{protocol}s://{hosts[0]}" if len(hosts) == 1 else ""

    def prepare(self, address: str, password: str, servers: Servers) -> Login:
        imap, smtp = _server("imap", servers.imap), _server("smtp", servers.smtp)
        self._refuse_unlisted(imap, smtp)
        if usual := usual_servers(address):
            # At any other host, that name could be anybody's.
            if service_at(imap.host) is not service_at(usual[0].host):
                raise UserError(f"The mail of {address} is at {usual[0].host}.")
            imap = replace(imap, user=usual[0].user)
        # A line break would end the command that carries it, and begin another.
        if not (password and password.isprintable()):
            raise UserError("Type the password, on one line.")
        return Account(address, password, imap, smtp).login

    async def verify(self, login: Login) -> None:
        # The IMAP and SMTP libraries load with the first such mailbox.
        from bot.mailboxes.imap.dialer import Dialer
        from bot.mailboxes.imap.line import Line
        from bot.mailboxes.imap.smtp import Submission

        account = Account.of(login.credential)
        line, submission = Line(Dialer(account, self._clock)), Submission(account)
        try:
            await line.run(lambda store: store.abilities())
            await submission.sign_in()
        finally:
            line.close()
            await submission.aclose()

    def check_hosts(self, login: Login) -> None:
        if not any(service.key == login.provider for service in SERVICES):
            return
        account = Account.of(login.credential)
        if not (host := self._unlisted(account.imap, account.smtp)):
            return
        # The operator named the servers of this one themselves.
        own = configured_account(self._settings)
        if not (own and own == replace(account, password=own.password)):
            raise AccessRevoked(
                f"Whoever hosts me no longer allows {host}. Ask them to add it to"
                " INBOXCUE_ALLOWED_MAIL_HOSTS."
            )

    def _refuse_unlisted(self, *servers: Server) -> None:
        if host := self._unlisted(*servers):
            raise UserError(f"{host} is not allowed here. These are: {', '.join(self.hosts)}.")

    def _unlisted(self, *servers: Server) -> str | None:
        return next((one.host for one in servers if one.host not in self.hosts), None)


def _server(protocol: Protocol, url: str) -> Server:
    try:
        server = Server.parse(protocol, url)
    except ValueError as error:
        raise UserError(f"The {protocol.upper()} server {error}.") from None
    if server.user:  # Or else one's own login could claim a colleague's address.
        raise UserError(f"Leave the name out of the {protocol.upper()} server: it is your address.")
    return server
