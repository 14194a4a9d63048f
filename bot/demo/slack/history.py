"""Reading a DM back: `conversations.history` and `conversations.replies`."""

from decimal import Decimal, InvalidOperation

from bot.demo.slack.payloads import listed_json
from bot.demo.slack.refusal import Refusal
from bot.demo.slack.surface import Json, Surface
from bot.demo.slack.workspace import Member


def history(member: Member, arguments: Json) -> Json:
    """Newest first, and without replies, unless they were also sent to the conversation."""
    cursor = _moment(arguments, "cursor", "inf")
    found = [each for each in reversed(member.top_level()) if Decimal(each.ts) <= cursor]
    return _page(member, [], found, arguments, 100)


def replies(member: Member, arguments: Json) -> Json:
    """Oldest first. The parent heads every page, whatever the bounds."""
    first = member.find(arguments.get("ts", ""))
    if first is None:
        raise Refusal("thread_not_found", arguments.get("ts", ""))
    cursor = _moment(arguments, "cursor", "0")
    found = [each for each in member.thread(first.ts) if Decimal(each.ts) >= cursor]
    return _page(member, [first], found, arguments, 1000)


def is_true(value: object) -> bool:
    return str(value).lower() in ("1", "true")


def _page(
    member: Member, head: list[Surface], found: list[Surface], arguments: Json, usual: int
) -> Json:
    oldest, latest = _moment(arguments, "oldest", "0"), _moment(arguments, "latest", "inf")
    ends = (oldest, latest) if is_true(arguments.get("inclusive")) else ()
    found = [each for each in found if oldest < (ts := Decimal(each.ts)) < latest or ts in ends]
    limit = min(int(arguments.get("limit") or usual), 999)
    with_metadata = is_true(arguments.get("include_all_metadata"))
    page: Json = {
        "messages": [listed_json(member, each, with_metadata) for each in head + found[:limit]],
        "has_more": len(found) > limit,
    }
    if page["has_more"]:
        page["response_metadata"] = {"next_cursor": found[limit].ts}
    return page


def _moment(arguments: Json, name: str, default: str) -> Decimal:
    try:
        return Decimal(str(arguments.get(name) or default))
    except InvalidOperation:
        raise Refusal("invalid_cursor" if name == "cursor" else f"invalid_ts_{name}") from None
