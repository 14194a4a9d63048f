"""What is known of the mail services that most people use."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from bot.domain.viewer import ANY_APP
from bot.mailboxes.gmail import CHECKED_BY
from bot.server_url import Server
from triage.mail.authentication import UNKNOWN_CHECKER


@dataclass(frozen=True, slots=True)
class Service:
    key: str
    """That of its provider."""
    name: str
    password_page: str
    """Where app passwords are made and deleted."""
    checked_by: str
    imap_hosts: tuple[str, ...] = ()
    """The usual one first."""
    smtp_url: str = ""
    domains: tuple[str, ...] = ()
    """Of the addresses that it gives out."""
    keeps_sent: bool = False
    """It is known to file a copy of what is sent through it."""


GMAIL = Service(
    "imap-gmail",
    "Gmail",
    "myaccount.google.com/apppasswords",
    CHECKED_BY,
    ("imap.gmail.com", "imap.googlemail.com"),
    "smtps://smtp.gmail.com",
    ("gmail.com", "googlemail.com"),
    keeps_sent=True,
)
FASTMAIL = Service(
    "imap-fastmail",
    "Fastmail",
    "app.fastmail.com/settings/security/apps",
    "*.messagingengine.com",
    ("imap.fastmail.com",),
    "smtps://smtp.fastmail.com",
    ("fastmail.com", "fastmail.fm"),
)
ICLOUD = Service(
    "imap-icloud",
    "iCloud Mail",
    "account.apple.com/account/manage",
    "dmarc.icloud.com",
    ("imap.mail.me.com",),
    "smtp://smtp.mail.me.com",
    ("icloud.com", "me.com", "mac.com"),
)
YAHOO = Service(
    "imap-yahoo",
    "Yahoo Mail",
    "login.yahoo.com/account/security",
    "*.yahoo.com",
    ("imap.mail.yahoo.com",),
    "smtps://smtp.mail.yahoo.com",
    ("yahoo.com", "yahoo.ca", "yahoo.co.uk", "yahoo.de", "yahoo.fr", "ymail.com", "rocketmail.com"),
)
ZOHO = Service(
    "imap-zoho",
    "Zoho Mail",
    "accounts.zoho.com/home#security/app_password",
    "mx.zohomail.*",
    tuple(
        f"{name}.zoho.{region}"
        for name in ("imap", "imappro")
        for region in ("com", "eu", "in", "com.au", "jp")
    ),
    "smtps://smtp.zoho.com",
    ("zoho.com", "zohomail.com"),
    keeps_sent=True,
)
OTHER = Service("imap", ANY_APP, "your mail provider's settings", UNKNOWN_CHECKER)
SERVICES = (GMAIL, FASTMAIL, ICLOUD, YAHOO, ZOHO, OTHER)

_MICROSOFT = ("outlook.*", "hotmail.*", "live.com", "live.co.*", "msn.com")
_MICROSOFT_HOSTS = ("*.office365.com", "*.outlook.com")
NO_MICROSOFT = (
    "Microsoft mailboxes (Outlook, Hotmail and Microsoft 365) are not supported yet: they no"
    " longer take a password over IMAP."
)


def service_at(imap_host: str) -> Service:
    """By the host alone, since that decides whose checks of a sender are believed."""
    return next((one for one in SERVICES if imap_host in one.imap_hosts), OTHER)


def usual_servers(address: str) -> tuple[Server, Server] | None:
    """For IMAP and SMTP, if a known service gave out that address."""
    name, _, domain = address.rpartition("@")
    if not (service := next((one for one in SERVICES if domain in one.domains), None)):
        return None
    imap = Server("imap", service.imap_hosts[0], 993, user=name if service is ICLOUD else "")
    return imap, Server.parse("smtp", service.smtp_url)


def is_microsoft(domain_or_host: str) -> bool:
    return any(fnmatchcase(domain_or_host, one) for one in (*_MICROSOFT, *_MICROSOFT_HOSTS))
