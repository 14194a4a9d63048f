"""The owner in a card's modals: asking for a file, filing the thread, and setting a reminder."""

import asyncio
from datetime import timedelta

from tests.simulation.meetings import ZONE
from tests.simulation.owner import however_slow
from tests.simulation.records import Filing, Reminder, Showing
from tests.simulation.stage import OWN_LABEL


class Clerk:
    def __init__(self, owner):
        self.owner, self.stage, self.user = owner, owner.stage, owner.user

    async def show_here(self, card, name, times=1):
        """Returns whether Slack then has the file."""
        if not (files := await self.owner.open(card, "Files")) or name not in files.text:
            return False
        button = files.control("Show here", near=name)
        self.stage.showings.append(showing := Showing(name, card.matter, self.stage.clock()))
        await asyncio.gather(*(however_slow(self.user.use(files, button)) for _ in range(times)))
        await self.stage.work()
        showing.confirmed = "✓ It is in" in files.text
        return any(file.name == name for message in self.user.shared for file in message.files)

    async def file_under(self, card, times=1):
        if await self._open_form(card, "File under…", "Label"):
            errors = await self.owner.submit({"Label": OWN_LABEL}, times)
            if not errors:
                matter = self.stage.matters[card.matter]
                matter.filing = Filing(heard=errors is not None)
                self.owner.touch(matter)

    async def remind(self, matter, times=1):
        """Once its answer has gone, at a quarter of an hour to come. Returns that, if it is set."""
        sent = [one for one in self.owner.cards("⋯", matter.key) if "✅ Sent" in one.text]
        if not (sent and await self._open_form(sent[0], "Remind me", "At")):
            return None
        soon = self.stage.clock().astimezone(ZONE) + timedelta(minutes=16)
        at = soon.replace(minute=soon.minute // 15 * 15, second=0, microsecond=0)
        values = {"Bring it back on": f"{at:%F}", "At": f"{at:%H:%M}"}
        if errors := await self.owner.submit(values, times):
            return None
        matter.reminder = Reminder(at, heard=errors is not None)
        return at

    async def _open_form(self, card, label, field):
        details = "⋯" in card.controls and await self.owner.open(card, "⋯")
        if not details or label not in details.buttons:
            return False
        await however_slow(self.user.click(details, label))
        await self.stage.work()
        return field in self.user.modal.inputs
