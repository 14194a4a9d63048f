from datetime import UTC, datetime, timedelta

from bot.config import Settings

OWNER = "dana@firm.example"
NOW = datetime(2026, 3, 2, 12, tzinfo=UTC)


class FakeClock:
    def __init__(self):
        self.now = NOW

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


def settings_for(environment, **changes):
    return Settings(**{name.lower(): value for name, value in environment.items()} | changes)


def mail(name="a", subject="Plans", parent=None, sender="ann@client.example", to=OWNER):
    lines = [f"From: {sender}", f"To: {to}", f"Subject: {subject}", f"Message-ID: <{name}@x>"]
    if parent:
        lines += [f"In-Reply-To: <{parent}@x>", f"References: <{parent}@x>"]
    return "\r\n".join([*lines, "", f"Text of {name}", ""]).encode()


def reply(**changes):
    usual = {"subject": "Re: Plans", "parent": "a", "sender": OWNER, "to": "ann@client.example"}
    return mail("reply", **usual | changes)


def whole(message):
    return message
