from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

from tests.triage.mail.samples import raw_mail

NOW = datetime(2026, 3, 12, 15, tzinfo=UTC)
OWNER = "Sam Reyes <sam@kiln.example>"
SEPARATOR = b"From someone@example.com Thu Mar 12 15:00:00 2026\n"
PROFILE = "name: Sam Reyes\naddresses: sam@kiln.example\nvip_senders: '*@tidewater.example'\n"


def received(name, hours_ago=0, body="Could you send me the price list?", parent=None, **headers):
    defaults = {
        "Message_ID": f"<{name}>",
        "Subject": f"Re: {parent}" if parent else name,
        "Date": format_datetime(NOW - timedelta(hours=hours_ago)),
        "In_Reply_To": parent and f"<{parent}>",
        "X_Gmail_Labels": "Inbox",
    }
    return raw_mail(body, **defaults | headers)


def sent(name, hours_ago=0, body="Here it is.", parent=None, **headers):
    defaults = {"From": OWNER, "To": "mira.okafor@tidewater.example", "X_Gmail_Labels": "Sent"}
    return received(name, hours_ago, body, parent, **defaults | headers)


def mbox_bytes(*messages):
    return b"".join(SEPARATOR + one.replace(b"\nFrom ", b"\n>From ") + b"\n\n" for one in messages)


def export(*messages):
    """Writes an mbox and a profile into the working folder, and gives the arguments for them."""
    Path("mail.mbox").write_bytes(mbox_bytes(*messages))
    Path("profile.md").write_text(PROFILE)
    return "mail.mbox", "--profile", "profile.md"
