"""The owner at a draft: forwarding, writing and responding, then approving or thinking again."""

from tests.simulation.departures import departures
from tests.simulation.drafts import DraftApproval, Response, Wish, previews_in, shown_in
from tests.simulation.owner import however_slow, is_acknowledged
from tests.simulation.screen import AFTERWARDS, KEEP_OPEN, cards_in, letters_in

# Long enough for a post whose answer was lost, or for a file to be tried again.
WAITS = (1.5, 3, 6, 25, 35)


class Writer:
    def __init__(self, owner):
        self.owner, self.stage, self.user = owner, owner.stage, owner.user
        self.drafts = self.stage.drafts

    async def forward(self, card, people, afterwards=KEEP_OPEN, *, times=1, **choices):
        """Returns its draft, as do the next three, or None if that does not come in sight."""
        if not (modal := await self.owner.open(card, "Forward")) or "Note" not in modal.inputs:
            return None
        [shown], mark = cards_in(modal), self.new_mark()
        if not shown.letter:
            return None
        self._tick(modal, **choices)
        afterwards = afterwards if "Its card" in modal.inputs else ""
        values = {"Note": f"{mark} is for you.", **people}
        values |= {"Its card": afterwards} if afterwards else {}
        errors = await self.owner.submit(values, times)
        wish = Wish("form", errors == {}, shown.matter, shown.newest, afterwards)
        return await self.made(mark, wish)

    def _tick(self, modal, *, files=None, quotes=None, every_letter=False):
        """`files` is how many of the original's are kept."""

        def options(label):
            return modal.inputs[label]["element"]["options"]

        if files is not None and "Files" in modal.inputs:
            self.user.fill({"Files": options("Files")[:files]})
        if quotes is not None and "Earlier mail" in modal.inputs:
            self.user.fill({"Earlier mail": options("Earlier mail") * quotes})
        letters = [one for one in options("Messages") if letters_in(one["text"]["text"])]
        self.user.fill({"Messages": letters if every_letter else letters[:1]})

    async def write_by_command(self, to):
        mark = self.new_mark()
        heard = await is_acknowledged(self.user.command(f"write {to} {mark} is for R&D, für sure."))
        return await self.made(mark, Wish("command", heard))

    async def write_in_form(self, values, times=1):
        self.user.modal = None
        if home := await self.owner.home():
            await however_slow(self.user.click(home, "Write"))
            await self.stage.work()
        if not self.user.modal:
            return None
        mark = self.new_mark()
        words = {"Subject": "Plan für März", "Message": f"{mark} is <b>this</b>.\n\nAnd that."}
        errors = await self.owner.submit(words | values, times)
        return await self.made(mark, Wish("form", errors == {}))

    async def respond_to_one_date(self, invitation, meeting, words, date=1, times=1):
        details = await self.owner.open(invitation, "⋯")
        labels = {"Respond to one date", "Change response"} & {
            *(details.buttons if details else ())
        }
        if not labels:
            return None
        await however_slow(self.user.click(details, labels.pop()))
        await self.stage.work()
        if "For" not in (form := self.user.modal).inputs:
            return None
        dates = form.inputs["For"]["element"]["options"]
        errors = await self.owner.submit({"For": dates[date], "Response": words}, times)
        return await self.made(f"{words}: Meeting {meeting.number}\n", Wish("form", errors == {}))

    async def find_invitation(self, meeting):
        """The card of its latest version."""
        wanted = meeting.number, len(meeting.versions) - 1

        def read(message):
            offering = (one for one in previews_in(message) if one.offers)
            return [
                self.drafts[one.name]
                for one in offering
                if one.name.startswith("invitation")
                if (one.offers[0][0].meeting, one.offers[0][0].version) == wanted
            ]

        return await self.owner.search(read)

    def new_mark(self):
        return f"Note {len(self.drafts.wishes) + 1} of mine"

    async def made(self, mark, wish):
        self.drafts.wishes[mark] = wish
        for seconds in WAITS:
            await self.stage.advance(seconds)
            if found := self.drafts.marked(mark):
                return found[0]
        return None

    async def ready(self, draft):
        """Its preview, once that has Approve and shows the owner's last change."""
        for seconds in (0, *WAITS):
            await self.stage.advance(seconds)
            if not (shown := draft.shown) or not shown.reference:
                return None
            if shown.offers and shown.reference[1] not in draft.spent:
                return shown
        return None

    async def approve(self, preview, numbers=(0,), times=1):
        """With two numbers, two of an invitation's responses are pressed at once."""
        offers = [preview.offers[number] for number in numbers]
        for shown, control in offers:
            self._note(preview, shown, control.element["value"])
        await self.owner.press_at_once([(preview, control) for _, control in offers] * times)

    async def approve_for(self, at, preview, times=1):
        form = await self.owner.open(preview, "Send later")
        if not form or "Send at" not in form.inputs:
            return
        approval = self._note(preview, shown_in(form), form.view["id"], later=[at])
        for error in (await self.owner.submit({"Send at": at}, times) or {}).values():
            approval.tell(error)

    def _note(self, preview, shown, button, **more):
        stage, draft, revision = self.stage, self.drafts[preview.name], preview.reference[1]
        if known := next((one for one in draft.approvals if one.button == button), None):
            return known
        is_replaced = (
            isinstance(shown, Response)
            and shown.version < len(stage.meetings[shown.meeting].versions) - 1
        )
        approval = DraftApproval(
            at=stage.clock(),
            button=button,
            outdated=is_replaced or revision in draft.spent,
            shown=shown,
            revision=revision,
            letters=stage.letters,
            **more,
        )
        draft.approvals.append(approval)
        draft.spent.add(revision)
        stage.counts["approvals"] += 1
        stage.write_down(draft.name, f"approved: {button} {more}")
        wish = None if draft.is_invitation else self.drafts.wish_for(draft)
        if wish and AFTERWARDS.get(wish.afterwards):
            self.owner.touch(stage.matters[wish.matter])
        return approval

    async def undo(self, draft):
        if (shown := draft.shown) and "Undo" in shown.controls:
            heard = await is_acknowledged(self.user.use(shown.surface, shown.controls["Undo"]))
            # A card's Undo counts only for the approval that it was drawn for.
            self._take_back(draft, heard and not (draft.is_invitation and draft.approvals[1:]))
            await self.stage.work()

    def _take_back(self, draft, surely):
        self.stage.write_down(draft.name, "taken back")
        for approval in draft.approvals:
            approval.take_back(self.stage.clock(), surely=surely)

    async def discard(self, preview):
        self.drafts[preview.name].spent.add(preview.reference[1])
        await self.owner.press(preview, "Discard")

    async def edit(self, preview, values, times=1):
        """Its words grow by a sentence, and keep their mark."""
        form = await self.owner.open(preview, "Edit")
        if not form or not (labels := form.inputs.keys() & {"Note", "Message"}):
            return
        [label] = labels
        words = form.inputs[label]["element"]["initial_value"]
        self.drafts[preview.name].spent.add(preview.reference[1])
        await self.owner.submit({label: f"{words} One more thing.", **values}, times)

    async def drop_under(self, draft, file):
        shown = draft.shown
        heard = await is_acknowledged(self.user.say("", under=draft.messages[-1], files=[file]))
        draft.spent |= {shown.reference[1]} if shown.reference else set()
        self._take_back(draft, heard)
        await self.stage.work()

    async def answer_doubts(self):
        """Looks in Sent and in the calendar, as they are asked to."""
        for draft in list(self.drafts.values()):
            asking = (message for message in draft.messages if "It was sent" in message.buttons)
            if any(asking) and (shown := draft.shown) and "It was sent" in shown.controls:
                last = draft.approvals[-1]
                went = [one.what for one in departures(self.stage) if one.at >= last.at]
                there = any(one.shown in went for one in draft.approvals)
                self.stage.counts["questions answered"] += 1
                await self.owner.press(shown, "It was sent" if there else "It is not there")
