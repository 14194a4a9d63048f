"""Why a file could not be read or shown, and what to do about it."""

from bot.domain.attachments import Failure, Hitch
from bot.slack.views.wording import capitalized
from triage.mail.executables import Danger

_STAYS = "so I won't put it in Slack. If you trust it, it is in {app}."

_SHOWING_MAY_WORK: dict[Hitch | Danger, str] = {
    Hitch.NOT_TEXT: "This file is not text, so I can't read it out.",
    Hitch.BLANK: "This file holds nothing but blank space.",
    Hitch.SCANNED: "This PDF's first pages hold no text. It is probably a scan.",
    Hitch.ENCRYPTED: "This PDF is encrypted, and takes a password to open.",
    Hitch.DAMAGED_PDF: "This PDF is damaged, or is not a PDF at all.",
    Hitch.HEAVY_PDF: "This PDF takes more time or memory to read than I allow.",
    Hitch.UNCONFIRMED: "I have not put it in Slack. If you still want it, press Show here.",
    Hitch.SLACK_DOWN: "Slack could not take the file just now. Try again in a minute.",
}
_SENTENCES = _SHOWING_MAY_WORK | {
    Hitch.NOT_STORED: "I no longer have this mail: what I store expires after 30 days."
    " Look for its files in {app}.",
    Hitch.DELETED: "Its message was deleted, or moved to spam. Look in {app}'s trash or spam.",
    Hitch.NO_ACCESS: "I can't read your mailbox. {cause} Until then, the file is in {app}.",
    Hitch.MAILBOX_BUSY: "{App} allows me no more requests just now. Try again in a minute.",
    Hitch.MAILBOX_DOWN: "{App} did not hand the message over. Try again, or open it there.",
    Hitch.DAMAGED_MAIL: "I can't take the file out of its message: {cause}. Try it in {app}.",
    Hitch.EMPTY: "This file is empty. Ask its sender to attach it again.",
    Hitch.MISSING_SCOPE: "I have no permission to upload files. Whoever set me up can add the"
    " bot scope files:write under OAuth & Permissions at api.slack.com/apps, and then reinstall"
    " the app. Until then, the file is in {app}.",
    Hitch.UPLOADS_FORBIDDEN: "Your Slack workspace does not allow this upload. An admin of it"
    " can change that. The file is in {app}.",
    Hitch.SLACK_REFUSED: "Slack refused the file ({cause}). It is in {app}.",
    Hitch.SLACK_UNCLEAR: "Slack has not said whether the file arrived, and I won't send it twice."
    " Look under its card. If it is not there in a minute, ask again.",
    Danger.NAME: f"Its name is that of a file that can run as a program, {_STAYS}",
    Danger.TYPE: f"Its message declares it to be a file that can run as a program, {_STAYS}",
    Danger.CONTENT: f"Whatever its name says, its contents can run as a program, {_STAYS}",
    Danger.INSIDE: f"It holds a program, a script or a macro, {_STAYS}",
    Danger.UNLISTED: f"This zip is damaged, or has too many files to check for programs, {_STAYS}",
}


def explanation(failure: Failure, app: str) -> str:
    return _SENTENCES[failure.hitch].format(app=app, App=capitalized(app), cause=failure.cause)


def may_still_be_shown(failure: Failure) -> bool:
    return failure.hitch in _SHOWING_MAY_WORK
