"""What the fields of a modal hold."""

from dataclasses import dataclass
from typing import Any

from bot.slack.typed import words_of_field


@dataclass(frozen=True, slots=True)
class Fields:
    view: dict[str, Any]

    @property
    def block_ids(self) -> dict[str, str]:
        """By the name of each field, in order. Slack wants errors under these."""
        inputs = (block for block in self.view["blocks"] if block["type"] == "input")
        return {block["element"]["action_id"]: block["block_id"] for block in inputs}

    def text(self, name: str) -> str:
        return words_of_field(self._state(name).get("value") or "")

    def chosen(self, name: str) -> list[str]:
        return [option["value"] for option in self._state(name).get("selected_options") or ()]

    def day(self, name: str) -> str:
        return str(self._state(name).get("selected_date"))

    def _state(self, name: str) -> dict[str, Any]:
        values = self.view["state"]["values"]
        return dict(values.get(self.block_ids.get(name), {}).get(name, {}))
