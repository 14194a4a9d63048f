"""Joins the lines that a mail program wrapped for transport (RFC 3676)."""

import re

_FLOWED = re.compile(r';\s*format\s*=\s*"?flowed', re.IGNORECASE)
_DELETES_SPACE = re.compile(r';\s*delsp\s*=\s*"?yes', re.IGNORECASE)


def unwrapped(text: str, content_type: str) -> str:
    """A line that ends in a space goes on in the next, if that is quoted as deeply."""
    if not _FLOWED.search(content_type):
        return text
    joint = "" if _DELETES_SPACE.search(content_type) else " "
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in text.splitlines():
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        stands_alone = words == "-- " or not words.strip()
        if depth == open_depth and not stands_alone:
            paragraphs[-1][-1] = paragraphs[-1][-1][:-1]
            paragraphs[-1].append(words)
        else:
            paragraphs.append([line if depth else words])
        open_depth = depth if words.endswith(" ") and not stands_alone else None
    return "\n".join(joint.join(pieces) for pieces in paragraphs)
