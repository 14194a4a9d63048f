"""HTML as a reader sees it."""

from selectolax.lexbor import LexborHTMLParser

from triage.mail.characters import visible


def visible_text(html: str) -> str:
    return visible(LexborHTMLParser(visible(html)).text(separator="\n")).strip()
