"""The fields that forms for mail have in common."""

from collections.abc import Collection, Sequence
from datetime import datetime

from bot.domain.files import MEGABYTE, MOST_BYTES, File
from bot.domain.outgoing import Response
from bot.domain.recipients import key_of
from bot.slack.blocks import Block, context, field, option, plain
from bot.slack.views.outgoing import file_name
from triage.mail.message import Address

RECIPIENT_FIELDS = {"to": "To", "cc": "Cc", "bcc": "Bcc", "guests": "Guests"}
KEPT_FILES = "kept"
_MOST_BOXES = 10


def people_field(name: str, people: Sequence[Address], hint: str = "") -> Block:
    element: Block = {
        "type": "multi_external_select",
        "min_query_length": 0,
        "placeholder": plain("A name or an address"),
    }
    if people:
        element["initial_options"] = [option(one.email, key_of(one.email)) for one in people]
    return field(name, RECIPIENT_FIELDS[name], element, hint=hint, optional=name != "to")


def suggestion(person: Address) -> Block:
    """The address comes first, since a name can be anything."""
    return option(f"{person.email} ({person.name})" if person.name else person.email, person.email)


def boxes(
    name: str,
    label: str,
    options: Sequence[Block],
    ticked: Collection[str] = (),
    *,
    hint: str = "",
    optional: bool = True,
) -> Block:
    element: Block = {"type": "checkboxes", "options": [*options]}
    if initial := [one for one in options if one["value"] in ticked]:
        element["initial_options"] = initial
    return field(name, label, element, hint=hint, optional=optional)


def one_of(
    name: str, label: str, options: Sequence[Block], chosen: str = "", kind: str = "radio_buttons"
) -> Block:
    element: Block = {"type": kind, "options": [*options]}
    if initial := [one for one in options if one["value"] == chosen]:
        element["initial_option"] = initial[0]
    return field(name, label, element)


def response_field() -> Block:
    return one_of("response", "Response", [option(one.title(), one) for one in Response])


def file_fields(listed: Sequence[File], ticked: Collection[File]) -> list[Block]:
    """A box for each file that is at hand, and a field for more."""
    options = [option(file_name(file), file.key) for file in listed]
    keys = [file.key for file in ticked]
    groups = [
        boxes(
            f"{KEPT_FILES} {start}",
            f"Files, from number {start + 1}" if start else "Files",
            options[start : start + _MOST_BOXES],
            keys,
        )
        for start in range(0, len(options), _MOST_BOXES)
    ]
    hint = f"Up to {MOST_BYTES // MEGABYTE} MB in all. You approve once I have them."
    chooser = {"type": "file_input", "max_files": 10}
    return [*groups, field("added", "Add files", chooser, hint=hint, optional=True)]


def without_file_fields(view: Block) -> Block:
    remedy = context(
        "To add files, add the scope files:read under the Slack app's OAuth & Permissions, and"
        " reinstall the app."
    )
    return view | {"blocks": [remedy if _is_chooser(one) else one for one in view["blocks"]]}


def _is_chooser(block: Block) -> bool:
    return bool(block.get("element", {}).get("type") == "file_input")


def time_field(
    label: str, at: datetime | None, hint: str = "", optional: bool = False, name: str = "at"
) -> Block:
    initial = {"initial_date_time": int(at.timestamp())} if at else {}
    return field(name, label, {"type": "datetimepicker", **initial}, hint=hint, optional=optional)
