"""DNS and autoconfig on loopback, for the discovery of mail servers."""

import asyncio
from contextlib import asynccontextmanager

import dns.message
import dns.rcode
import dns.rrset
from aiohttp import web
from dns.asyncresolver import Resolver

from bot.mailboxes.imap.discovery import Directory


def autoconfig(imap, smtp, user="%EMAILADDRESS%"):
    """Each is a list of (host, port, socket type)."""
    servers = "".join(
        f"<{tag} type='{kind}'><hostname>{host}</hostname><port>{port}</port>"
        f"<socketType>{socket}</socketType><username>{user}</username></{tag}>"
        for tag, kind, listed in (
            ("incomingServer", "imap", imap),
            ("outgoingServer", "smtp", smtp),
        )
        for host, port, socket in listed
    )
    return f"<clientConfig><emailProvider>{servers}</emailProvider></clientConfig>"


class DirectoryStandIn(asyncio.DatagramProtocol):
    def __init__(self):
        self.records = {}
        """Lists of texts, by name and type."""
        self.pages = {}
        """Texts or handlers, by /own/DOMAIN, /well-known/DOMAIN or /thunderbird/DOMAIN."""
        self.asked = []
        self.is_silent = False

    def connection_made(self, transport):
        self._transport = transport

    def datagram_received(self, data, sender):
        query = dns.message.from_wire(data)
        [question], answer = query.question, dns.message.make_response(query)
        name, kind = str(question.name).rstrip("."), question.rdtype.name
        self.asked.append(name)
        if texts := self.records.get((name, kind)):
            answer.answer.append(dns.rrset.from_text_list(question.name, 60, "IN", kind, texts))
        else:
            answer.set_rcode(dns.rcode.NXDOMAIN)
        if not self.is_silent:
            self._transport.sendto(answer.to_wire(), sender)

    def resolver(self):
        resolver = Resolver(configure=False)
        resolver.port = self._transport.get_extra_info("sockname")[1]
        resolver.nameservers = ["127.0.0.1"]
        return resolver

    async def serve(self, request):
        self.asked.append(request.path_qs)
        page = self.pages.get(request.path)
        if page is None:
            raise web.HTTPNotFound
        return await page(request) if callable(page) else web.Response(text=page)


@asynccontextmanager
async def open_directory(certificates):
    """Its pages are believed only once SSL_CERT_FILE names the certificates' CA."""
    transport, stand_in = await asyncio.get_running_loop().create_datagram_endpoint(
        DirectoryStandIn, local_addr=("127.0.0.1", 0)
    )
    runner = web.ServerRunner(web.Server(stand_in.serve), shutdown_timeout=0.1)
    await runner.setup()
    for context in (certificates.server_context(), None):
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    (_, secure), (_, plain) = runner.addresses
    root, stand_in.plain_root = f"https://localhost:{secure}", f"http://127.0.0.1:{plain}"
    stand_in.directory = Directory(
        stand_in.resolver,
        (f"{root}/own/{{domain}}", f"{root}/well-known/{{domain}}"),
        f"{root}/thunderbird/{{domain}}",
    )
    try:
        yield stand_in
    finally:
        transport.close()
        await runner.cleanup()
