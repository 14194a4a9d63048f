"""Which mail is worth the reader's time. This imports nothing heavy."""

from triage.mail.message import Automation, Message

# Some services put bulk headers on their notices too, but those are brief.
_LONGEST_NOTICE = 1_500
_ALWAYS_READ = (None, Automation.NOTIFICATION)
_READ_IF_BRIEF = (Automation.NEWSLETTER, Automation.PROMOTION, Automation.CODE)


def awaits_reading(message: Message) -> bool:
    kind, is_brief = message.automation, len(message.text) < _LONGEST_NOTICE
    is_wanted = kind in _ALWAYS_READ or (is_brief and kind in _READ_IF_BRIEF)
    return is_wanted and message.meaning is None
