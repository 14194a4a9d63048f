"""What Slack's message box makes of typing: a rich text block, and `text` derived from it."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from bot.demo.slack.shortcodes import named, shortcode, split_emoji
from bot.demo.slack.surface import Json

_STYLES = {"*": "bold", "_": "italic", "~": "strike", "`": "code"}
_FENCED = re.compile(r"^```\n?(.+?)\n?```$\n?", re.DOTALL | re.MULTILINE)
_LINE = re.compile(r"(?:(?P<quote>> )|(?P<bullet>[-*•] )|(?P<ordered>[1-9]\d{0,2}\. ))(?=\S)")
# Slack knows every top-level domain. These are enough for a stand-in.
_HOST = r"(?:[a-z0-9-]+\.)+(?:com|org|net|io|example)\b"
_PATH = r"(?:[\w/?#=&%:.+~-]*[\w/])?"
_INLINE = re.compile(
    rf"""\[(?P<label>[^\[\]\n]+)\]\((?P<target>(?:https?://|mailto:)[^\s()<>|]+)\)
    | (?<![^\s(])(?P<mark>[*_~`])(?P<marked>(?![\s*_~`])(?:(?!(?P=mark)).)+)(?<=\S)(?P=mark)
      (?![^\s.,;!?)])
    | (?P<url>\bhttps?://[a-z0-9]{_PATH})
    | (?<![\w.+-])(?P<email>[a-z0-9][\w.+-]*@{_HOST})
    | (?<![\w.@-])(?P<host>{_HOST}(?:/{_PATH})?)
    | (?<![\w+-])(?P<phone>\+\d(?:[ -]?\d){{7,14}}|\d{{3}}-\d{{3}}-\d{{4}})(?![\w:-])
    | (?<!\w)@(?P<user>U[A-Z0-9]+)\b
    | (?<![\w:]):(?P<name>[a-z0-9_+-]+):(?!\w)""",
    re.VERBOSE | re.ASCII,
)


def compose(words: str, members: Collection[str] = ()) -> Json:
    """A message's `text` and `blocks`. `[label](url)` is a link, and `@UANN` a mention."""
    parts: list[Json] = []
    for index, piece in enumerate(_FENCED.split(words.strip())):
        if index % 2:
            parts.append({"type": "rich_text_preformatted", "elements": [_text(piece)]})
        elif piece:
            parts.extend(_parts(piece, members))
    if not parts:
        return {"text": "", "blocks": []}
    text = "".join(map(_part_markup, parts)).removesuffix("\n")
    return {"text": text, "blocks": [{"type": "rich_text", "elements": parts}]}


def web_links(blocks: list[Json]) -> list[str]:
    found = []
    for each in blocks:
        if each.get("url", "").startswith("http"):
            found.append(each["url"])
        found += web_links(each.get("elements", []))
    return found


def _parts(piece: str, members: Collection[str]) -> Iterator[Json]:
    def kind_of(line: str) -> str | None:
        return (start := _LINE.match(line)) and start.lastgroup

    def section(words: str) -> Json:
        return {"type": "rich_text_section", "elements": _runs(words, members)}

    for kind, group in groupby(re.findall(r".*\n|.+", piece), kind_of):
        lines = list(group)
        if kind is None:
            yield section("".join(lines))
            continue
        items = [line.split(" ", 1)[1].removesuffix("\n") for line in lines]
        if kind == "quote":
            yield section("\n".join(items)) | {"type": "rich_text_quote"}
            continue
        listed: Json = {"type": "rich_text_list", "style": kind, "indent": 0, "border": 0}
        if kind == "ordered" and (offset := int(lines[0].partition(".")[0]) - 1):
            listed["offset"] = offset
        yield listed | {"elements": [section(item) for item in items]}


def _runs(words: str, members: Collection[str]) -> list[Json]:
    runs, position = [], 0
    for match in _INLINE.finditer(words):
        if special := _special(match, members):
            runs += _plain(words[position : match.start()]) + special
            position = match.end()
    return runs + _plain(words[position:])


def _special(match: re.Match[str], members: Collection[str]) -> list[Json]:
    typed = match[0]
    match match.lastgroup:
        case "marked":
            inner, style = match["marked"], _STYLES[match["mark"]]
            runs = [_text(inner)] if style == "code" else _runs(inner, members)
            return [run | {"style": run.get("style", {}) | {style: True}} for run in runs]
        case "target":
            return [{"type": "link", "url": match["target"], "text": match["label"]}]
        case "url":
            return [{"type": "link", "url": typed}]
        case "email":
            return [{"type": "link", "url": f"mailto:{typed}", "text": typed}]
        case "host":
            return [{"type": "link", "url": f"http://{typed}", "text": typed}]
        case "phone":
            return [{"type": "link", "url": "tel:" + re.sub("[ -]", "", typed), "text": typed}]
        case "user" if match["user"] in members:
            return [{"type": "user", "user_id": match["user"]}]
        case "name" if element := named(match["name"]):
            return [element]
    return []


def _plain(words: str) -> list[Json]:
    return [_text(each) if isinstance(each, str) else each for each in split_emoji(words) if each]


def _text(words: str) -> Json:
    return {"type": "text", "text": words}


def _part_markup(part: Json) -> str:
    if part["type"] == "rich_text_list":
        numbered = enumerate(part["elements"], part.get("offset", 0) + 1)
        return "".join(
            f"{'•' if part['style'] == 'bullet' else f'{number}.'} {_part_markup(item)}\n"
            for number, item in numbered
        )
    markup = _styled_markup(part["elements"], "*_~`")
    if part["type"] == "rich_text_quote":
        return "".join(f"&gt; {line}\n" for line in markup.split("\n"))
    return f"```{markup}```\n" if part["type"] == "rich_text_preformatted" else markup


def _styled_markup(runs: list[Json], marks: str) -> str:
    if not marks:
        return "".join(map(_run_markup, runs))
    groups = groupby(runs, lambda run: marks[0] * (_STYLES[marks[0]] in run.get("style", ())))
    return "".join(mark + _styled_markup(list(same), marks[1:]) + mark for mark, same in groups)


def _run_markup(run: Json) -> str:
    match run["type"]:
        case "emoji":
            return shortcode(run)
        case "user":
            return f"<@{run['user_id']}>"
        case "link":
            return f"<{'|'.join(_escaped(run[key]) for key in ('url', 'text') if key in run)}>"
    return _escaped(run["text"])


def _escaped(words: str) -> str:
    return words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
