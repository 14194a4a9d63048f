"""A person at a Slack client. Each action returns once the bot has acknowledged it."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

from bot.demo.slack import payloads
from bot.demo.slack.refusal import Refusal
from bot.demo.slack.sockets import Sockets
from bot.demo.slack.surface import Control, Json, Surface
from bot.demo.slack.workspace import Member, Workspace


@dataclass(eq=False, kw_only=True)
class User(Member):
    workspace: Workspace = field(repr=False)
    sockets: Sockets = field(repr=False)
    recorded: Callable[[str, Json], AbstractContextManager[None]] = field(repr=False)
    """An acknowledgement can carry blocks, so it is checked and recorded like a call."""

    async def command(self, text: str = "", channel: str | None = None) -> None:
        """Types `/triage <text>`, by default in the DM."""
        channel = channel or self.channel
        payload = payloads.command_json(self, text, channel) | {
            "trigger_id": self.workspace.issue_trigger(self),
            "response_url": self.workspace.issue_response_url(self, channel, None),
        }
        if answer := await self.sockets.deliver("slash_commands", payload):
            with self.recorded("ack", answer):
                self.workspace.answer(self, channel, answer)

    async def open_home(self, tab: str = "home") -> None:
        payload = payloads.home_opened_json(self, tab, self.workspace.next_ts())
        await self.sockets.deliver("events_api", payload)

    async def click(self, surface: Surface, label: str, *, near: str = "") -> None:
        """Presses a button or picks an option, and agrees if it asks for confirmation."""
        await self.use(surface, surface.control(label, near))

    async def use(self, surface: Surface, control: Control) -> None:
        await self._send_action(surface, payloads.action_json(control))

    async def act(
        self,
        action_id: str,
        value: str,
        surface: Surface | None = None,
        *,
        kind: str = "button",
        block_id: str = "forged",
    ) -> None:
        """Sends a block action that need not exist on any surface."""
        label = {"type": "plain_text", "text": action_id}
        choice: Json = {"text": label, "value": value}
        action = {"type": kind, "action_id": action_id, "block_id": block_id}
        surface = surface or Surface("message", channel=self.channel, ts=self.workspace.next_ts())
        await self._send_action(
            surface, action | (choice if kind == "button" else {"selected_option": choice})
        )

    def fill(self, values: Mapping[str, Any]) -> None:
        """Sets the modal's inputs by label: a text, an option's label, or a list of labels."""
        modal = self._open_modal()
        for label, value in values.items():
            if label not in modal.inputs:
                raise LookupError(f"No input {label!r} among {list(modal.inputs)}")
            block = modal.inputs[label]
            element = block["element"]
            options = {option["text"]["text"]: option for option in element.get("options", ())}
            if element["type"] == "checkboxes":
                held: Any = [options[each] for each in value]
            else:
                held = (options[value] if options else value) if value else None
            modal.entered[block["block_id"], element["action_id"]] = held

    async def submit(self, values: Mapping[str, Any] | None = None) -> dict[str, str]:
        """Returns the errors shown, by input label. With none, the modal closes or is replaced."""
        modal = self._open_modal()
        if "submit" not in modal.view:
            raise LookupError(f"The modal has no submit button:\n{modal.text}")
        self.fill(values or {})
        if errors := _client_errors(modal):
            return errors
        payload = payloads.interaction_json(
            "view_submission",
            self,
            view=payloads.view_json(modal),
            trigger_id=self.workspace.issue_trigger(self),
            response_urls=[],
        )
        answer = await self.sockets.deliver("interactive", payload)
        with self.recorded("ack", answer):
            return self._follow(modal, answer)

    async def close_modal(self) -> None:
        modal, self.modal = self._open_modal(), None
        if modal.view.get("notify_on_close"):
            view = payloads.view_json(modal)
            payload = payloads.interaction_json("view_closed", self, view=view, is_cleared=False)
            await self.sockets.deliver("interactive", payload)

    def _follow(self, modal: Surface, answer: Json) -> dict[str, str]:
        match answer.get("response_action"):
            case "errors":
                labels = {block["block_id"]: label for label, block in modal.inputs.items()}
                if strays := answer["errors"].keys() - labels.keys():
                    raise Refusal("invalid_arguments", f"no input block is called {strays}")
                return {labels[block_id]: error for block_id, error in answer["errors"].items()}
            case "update":
                self.workspace.draw(self, modal, answer["view"])
            case None | "clear":
                self.modal = None if self.modal is modal else self.modal
            case other:
                raise Refusal("invalid_arguments", f"unsupported response_action: {other}")
        return {}

    def _open_modal(self) -> Surface:
        if self.modal is None:
            raise LookupError("No modal is open.")
        return self.modal

    async def _send_action(self, surface: Surface, action: Json) -> None:
        payload = payloads.interaction_json(
            "block_actions",
            self,
            actions=[action | {"action_ts": self.workspace.next_ts()}],
            trigger_id=self.workspace.issue_trigger(self),
            **payloads.origin_json(surface),
        )
        if not surface.view:
            url = self.workspace.issue_response_url(self, surface.channel, surface)
            payload["response_url"] = url
        await self.sockets.deliver("interactive", payload)


def _client_errors(modal: Surface) -> dict[str, str]:
    """What Slack's client refuses before the bot hears of it."""
    errors = {}
    for label, block in modal.inputs.items():
        element = block["element"]
        held = modal.entered[block["block_id"], element["action_id"]]
        least, most = element.get("min_length", 0), element.get("max_length", 3000)
        if not held and not block.get("optional"):
            errors[label] = "Please complete this required field."
        elif isinstance(held, str) and not least <= len(held) <= most:
            errors[label] = f"Enter {least} to {most} characters."
    return errors
