"""A modal's inputs, as Slack's client fills and checks them before the bot hears anything."""

from datetime import date
from typing import Any

from bot.demo.slack.surface import Json, Surface


def input_block(modal: Surface, label: str) -> Json:
    if label not in modal.inputs:
        raise LookupError(f"No input {label!r} among {list(modal.inputs)}")
    return modal.inputs[label]


def held_by(element: Json, value: Any) -> Any:
    """What an element holds once a person has entered `value`."""
    options = {option["text"]["text"]: option for option in element.get("options", ())}
    match element["type"]:
        case "checkboxes":
            return [options[each] for each in value]
        case "multi_external_select":
            if value and isinstance(value, str):
                raise TypeError("Names have to be looked up: use enter() or submit(), not fill().")
            return list({option["value"]: option for option in value or ()}.values())
        case "datepicker" if value:
            return date.fromisoformat(value).isoformat()
    return (options[value] if options else value) if value else None


def client_errors(modal: Surface) -> dict[str, str]:
    errors = {}
    for label, block in modal.inputs.items():
        element = block["element"]
        held = modal.entered[block["block_id"], element["action_id"]]
        least, most = element.get("min_length", 0), element.get("max_length", 3000)
        if not held and not block.get("optional"):
            errors[label] = "Please complete this required field."
        elif isinstance(held, str) and not least <= len(held) <= most:
            errors[label] = f"Enter {least} to {most} characters."
        elif "max_selected_items" in element and len(held) > element["max_selected_items"]:
            errors[label] = f"Select at most {element['max_selected_items']} items."
    return errors
