"""What the fields of a modal hold."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from bot.slack.files import upload_of
from bot.slack.typed import words_of_field
from bot.slack.views.mail_fields import KEPT_FILES
from bot.workflows.review.form_checks import FileChoice, People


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

    def first_chosen(self, name: str) -> list[str]:
        """When the form opened."""
        its = (one for one in self._elements if one["action_id"] == name)
        return [option["value"] for one in its for option in one.get("initial_options", ())]

    def one(self, name: str) -> str:
        return str((self._state(name).get("selected_option") or {}).get("value", ""))

    def moment(self, name: str) -> datetime | None:
        seconds = self._state(name).get("selected_date_time")
        return datetime.fromtimestamp(seconds, UTC) if seconds else None

    @property
    def people(self) -> People:
        return People(self.chosen("to"), self.chosen("cc"), self.chosen("bcc"))

    @property
    def files(self) -> FileChoice:
        groups = [one for one in self._elements if one["action_id"].startswith(KEPT_FILES)]
        return FileChoice(
            [option["value"] for group in groups for option in group["options"]],
            [key for group in groups for key in self.chosen(group["action_id"])],
            list(map(upload_of, self._state("added").get("files") or ())),
        )

    def day(self, name: str) -> date | None:
        picked = self._state(name).get("selected_date")
        return date.fromisoformat(picked) if picked else None

    @property
    def _elements(self) -> list[dict[str, Any]]:
        return [block["element"] for block in self.view["blocks"] if block["type"] == "input"]

    def _state(self, name: str) -> dict[str, Any]:
        values = self.view["state"]["values"]
        return dict(values.get(self.block_ids.get(name), {}).get(name, {}))
