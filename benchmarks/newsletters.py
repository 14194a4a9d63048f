"""Invented HTML newsletters, built as campaign tools build them, as a seeded stream."""

import base64
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from itertools import count
from random import Random

OWNER = "maren@tidewheel.example"

_PUBLISHERS = 40
_WHO = ("The harbour board", "A survey of 1,200 firms", "Our editor", "The new season’s range")
_DOES = ("looks at", "makes the case for", "puts a price on", "raises doubts about", "explains")
_WHAT = ("night trains", "smaller warehouses", "the four-day week", "repairable kettles", "rents")
_HOW = (
    "and the results surprised us.",
    "— with three charts and a map.",
    "before the rules change in March.",
    "for readers who have only five minutes.",
    "at 20% less than last year.",
)
_ACTIONS = ("Read more", "See the range", "Get the report", "Watch the talk")
_FONTS = ("Helvetica,Arial,sans-serif", "Georgia,'Times New Roman',serif", "Verdana,sans-serif")
_TABLE = 'role="presentation" border="0" cellpadding="0" cellspacing="0" width="100%"'
_RESETS = """
body{margin:0;padding:0;width:100%;-webkit-text-size-adjust:100%;background-color:#f4f4f4}
table,td{border-collapse:collapse;mso-table-lspace:0pt;mso-table-rspace:0pt}
img{border:0;height:auto;line-height:100%;outline:none;-ms-interpolation-mode:bicubic}
p{display:block;margin:13px 0} #outlook a{padding:0} .ExternalClass{width:100%}
a[x-apple-data-detectors]{color:inherit!important;text-decoration:none!important}
.preheader{display:none!important;visibility:hidden;font-size:1px;max-height:0;overflow:hidden}
#footer .text,#footer .text p{color:#656565;font-size:12px;line-height:150%}
"""


def newsletters() -> Iterator[bytes]:
    """Of 20 to 65 KB, quoted-printable, with a plain-text twin. No two have the same text."""
    chance = Random(2)
    start = datetime(2026, 1, 1, tzinfo=UTC)
    for number in count():
        issue = _Issue(chance.randrange(_PUBLISHERS), chance)
        html, domain = issue.html(), issue.domain
        mail = EmailMessage()
        mail["Authentication-Results"] = f"mx.google.com; dmarc=pass header.from={domain}"
        mail["From"] = f"The Weekly <news@{domain}>"
        mail["To"] = OWNER
        mail["Subject"] = issue.texts[0]
        mail["Date"] = format_datetime(start + timedelta(minutes=20 * number))
        mail["Message-ID"] = f"<{number}@{domain}>"
        mail["List-Unsubscribe"] = f"<https://{domain}/leave/{number}>"
        mail["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        mail.set_content("\n\n".join(issue.texts), cte="quoted-printable")
        mail.add_alternative(html, "html", cte="quoted-printable")
        mail.set_boundary(f"part-{number}")
        yield bytes(mail)


class _Issue:
    """A publisher keeps its design from one issue to the next. Words and links change."""

    def __init__(self, publisher: int, chance: Random) -> None:
        design = Random(publisher)
        self.domain = f"weekly{publisher}.example"
        self.texts: list[str] = []
        self._chance = chance
        self._font = design.choice(_FONTS)
        self._ink, self._accent = (
            f"#{design.randrange(0x70):02x}{end}" for end in ("2020", "6ca8")
        )
        self._gap = design.randrange(9, 25)

    def html(self) -> str:
        padding = "&nbsp;&zwnj;" * 60
        preheader = f'<div class="preheader" style="display:none">{self._words(1)}{padding}</div>'
        stories = "\n".join(self._story(place) for place in range(self._chance.randrange(4, 14)))
        links = " | ".join(map(self._link, ("Unsubscribe", "Preferences", "View in your browser")))
        footer = self._text(f"<p>You get this because you subscribed.<br>{links}</p>", 12)
        page = self._box(f'{stories}<div id="footer">{footer}</div>', "max-width:600px")
        return (
            '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>The Weekly</title>'
            f"<style>{self._style_sheet()}</style></head>\n<body>{preheader}"
            f"<center>{self._box(page, 'background-color:#ffffff')}</center>"
            f'<img src="{self._tracked()}" width="1" height="1" alt=""></body></html>'
        )

    def _style_sheet(self) -> str:
        headings = "".join(
            f"h{level}{{color:{self._ink};font-size:{30 - 4 * level}px;margin:0;padding:0}}\n"
            for level in range(1, 5)
        )
        columns = "".join(
            f".column-{share}{{width:{share}%!important;max-width:{share}%;display:block}}\n"
            for share in range(10, 101, 5)
        )
        return (
            f"{_RESETS}{headings}.text a{{color:{self._accent};text-decoration:underline}}\n"
            f"@media only screen and (max-width:480px){{{columns}.text{{font-size:18px}}}}"
        )

    def _story(self, place: int) -> str:
        image = (
            f'<img src="https://cdn.{self.domain}/{self._chance.getrandbits(96):x}.jpg" alt=""'
            f' width="564" style="max-width:{self._chance.randrange(600, 1400)}px;display:block">'
        )
        paragraphs = "".join(
            f'<p style="margin:10px 0;color:{self._ink}">{self._words(2)}'
            f" <strong>{self._link(self._chance.choice(_WHAT))}</strong></p>\n"
            for _ in range(self._chance.randrange(1, 3))
        )
        button = self._box(
            self._link(self._chance.choice(_ACTIONS), "#ffffff"),
            f"background-color:{self._accent};border-radius:4px;padding:12px 24px",
        )
        parts = (
            self._box(self._link(image), f"padding:0 {self._gap}px"),
            self._text(f"<h2>{self._words(1)}</h2>\n{paragraphs}", 16),
            self._box(button, f"padding:0 {self._gap}px {self._gap}px"),
            self._box("&nbsp;", "border-top:1px solid #eaeaea;font-size:1px;line-height:1px"),
        )
        return (
            '<!--[if mso]><table align="center" width="600"><tr><td valign="top"><![endif]-->\n'
            f'<div class="column-100 story-{place}">{self._box("".join(parts), "padding:0")}</div>'
            "\n<!--[if mso]></td></tr></table><![endif]-->"
        )

    def _text(self, inner: str, pixels: int) -> str:
        style = (
            f"padding:{self._gap}px;font-family:{self._font};font-size:{pixels}px;"
            f"line-height:150%;color:{self._ink};text-align:left;word-break:break-word"
        )
        return self._box(inner, style, "text")

    def _box(self, inner: str, style: str, name: str = "cell") -> str:
        return (
            f'<table {_TABLE} style="min-width:100%;border-collapse:collapse">\n  <tbody><tr>\n'
            f'    <td class="{name}" valign="top" style="{style}">\n{inner}\n    </td>\n'
            "  </tr></tbody>\n</table>\n"
        )

    def _link(self, label: str, colour: str = "") -> str:
        style = f"color:{colour or self._accent};font-weight:bold;text-decoration:none"
        return f'<a href="{self._tracked()}" target="_blank" style="{style}">{label}</a>'

    def _tracked(self) -> str:
        token = base64.urlsafe_b64encode(self._chance.randbytes(120)).decode()
        return f"https://click.{self.domain}/ls/click?upn={token}&amp;utm_medium=email"

    def _words(self, sentences: int) -> str:
        parts = (_WHO, _DOES, _WHAT, _HOW) * sentences
        self.texts.append(" ".join(map(self._chance.choice, parts)))
        return self.texts[-1]
