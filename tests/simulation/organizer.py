"""The owner at `/triage calendar`. What they fill in comes back as a draft."""

from tests.simulation.drafts import Wish
from tests.simulation.outings import CANCEL, CHANGE, MAKE
from tests.simulation.owner import however_slow


class Organizer:
    def __init__(self, writer):
        self.writer, self.owner, self.user = writer, writer.owner, writer.user
        self.stage, self.outings = writer.stage, writer.stage.outings

    async def make(self, number, guests, times=1):
        """Returns its draft, as do the next two, or None if that does not come in sight."""
        if not await self._open_form(MAKE):
            return None
        return await self._plan(number, guests, "Notes", times)

    async def change(self, number, guests, times=1):
        if not await self._open_form(CHANGE, near=f"Outing {number},"):
            return None
        return await self._plan(number, guests, "Add to its notes", times)

    async def cancel(self, number, times=1):
        if not await self._open_form(CHANGE, near=f"Outing {number},"):
            return None
        errors = await self.owner.submit({"Options": ["Cancel this event"]}, times)
        return await self.writer.made(f"{CANCEL}: Outing {number},", Wish("form", errors == {}))

    async def move(self, preview, times=1):
        """In the form that its preview's Edit opens."""
        if (form := await self.owner.open(preview, "Edit")) and "Starts" in form.inputs:
            self.stage.drafts[preview.name].spent.add(preview.reference[1])
            _, start = self.outings.new_plan(0)
            await self.owner.submit({"Starts": start, "Ends": None}, times)

    async def _open_form(self, label, near=""):
        self.user.modal = None
        await however_slow(self.user.command("calendar"))
        await self.stage.work()
        if not ((week := self.user.modal) and label in week.buttons and near in week.text):
            return False
        await however_slow(self.user.click(week, label, near=near))
        await self.stage.work()
        return "Starts" in self.user.modal.inputs

    async def _plan(self, number, guests, notes_field, times):
        (title, start), mark = self.outings.new_plan(number), self.writer.new_mark()
        values = {"Title": title, "Starts": start, "Guests": ", ".join(guests), notes_field: mark}
        errors = await self.owner.submit(values, times)
        return await self.writer.made(mark, Wish("form", errors == {}))
