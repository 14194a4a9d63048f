"""Mail in a terminal, where an escape sequence could redraw the screen or set the clipboard."""

from triage.mail.characters import visible


def inert(text: str) -> str:
    """Keeps line breaks. Print the result as it is, never as Rich markup."""
    return "\n".join(visible(text).splitlines())
