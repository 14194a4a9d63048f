"""The owner's calendar: looking at it, and the form that makes or changes an event."""

from bot.domain.draft import DraftPreview
from bot.domain.engagement import LONGEST_TEXT, CalendarChange, Engagement, Rhythm, is_partial
from bot.domain.mailbox_errors import MailboxError
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.outgoing import Response
from bot.domain.viewer import Viewer
from bot.listeners.fields import Fields
from bot.listeners.interaction import Interaction
from bot.slack import controls as c
from bot.slack.blocks import Block, clip
from bot.slack.views import agenda_modals as views
from bot.slack.views.reply_modals import note_modal
from bot.store.transaction import Transaction
from bot.workflows.mailbox_session import calendar_of
from bot.workflows.owner import Owner
from bot.workflows.present.agenda import agenda_of, engagement_of, with_calendars
from bot.workflows.present.cards import card_of
from bot.workflows.review import engagements, responding
from triage.mail.characters import as_written
from triage.mail.message import Event

_NOT_ALLOWED = "I may not use your calendar. Connect your mailbox again, and allow that."
_NO_CALENDAR = "I have no calendar of yours: none comes with a mailbox that is read by IMAP."


def _why_not(click: Interaction, owner: Owner) -> Block:
    could_allow = any(one.provider == click.services.sign_in.key for one in owner.mailboxes)
    return note_modal(_NOT_ALLOWED if could_allow or not owner.mailboxes else _NO_CALENDAR)


def _calendars(owner: Owner) -> dict[int, str]:
    return {mailbox.id: mailbox.address for mailbox in with_calendars(owner)}


async def show(click: Interaction, week: int = 0) -> None:
    async with click.reading() as (tx, owner):
        viewer = owner.viewer(tx.now)
    if not with_calendars(owner):
        await click.show(_why_not(click, owner))
        return
    view_id = await click.show(views.waiting_modal())
    agenda = await agenda_of(click.services, owner, week)
    await click.replace(view_id, views.agenda_modal(agenda, viewer))


async def new_event(click: Interaction, _: c.NewEvent) -> None:
    async with click.reading() as (tx, owner):
        calendars, viewer = _calendars(owner), owner.viewer(tx.now)
    await click.show(views.event_modal(calendars, viewer) if calendars else _why_not(click, owner))


async def event_from_card(click: Interaction, button: c.EventFromCard) -> None:
    """With what its mail seems to say, for the owner to put right."""
    async with click.reading() as (tx, owner):
        item = await tx.items.get(button.item_id)
        card, mailbox = await card_of(tx, owner, item), owner.mailbox(item.mailbox_id)
    calendar, viewer = {mailbox.id: mailbox.address}, owner.viewer(tx.now)
    if card.booking is None:
        title = _whole(clip(card.gist.subject, LONGEST_TEXT))
        await click.show(views.event_modal(calendar, viewer, title=title))
        return
    told = Engagement("", card.booking.event).shown.event
    event = Event(_whole(told.title), told.start, told.end, told.all_day, _whole(told.location))
    await click.show(views.event_modal(calendar, viewer, Engagement("", event)))


def _whole(text: str) -> str:
    return "" if is_partial(text) else text


async def open_event(click: Interaction, button: c.OnEvent) -> None:
    """To change it or to respond, whichever it takes by now."""
    async with click.reading() as (tx, owner):
        mailbox, viewer = owner.mailbox(button.mailbox_id), owner.viewer(tx.now)
    view_id, view = await click.show(views.waiting_modal()), note_modal()
    try:
        found = await engagement_of(click.services, mailbox, button.event_id)
    except MailboxError as error:
        found, view = None, note_modal(f"I can't read your calendar. {error}")
    if found and found.may_be_changed:
        view = views.event_modal({mailbox.id: mailbox.address}, viewer, found, before=found)
    elif found and found.takes_response:
        view = views.response_modal(mailbox.id, found, viewer)
    await click.replace(view_id, view)


async def respond(call: Interaction, form: c.EventResponseForm, fields: Fields) -> None:
    async with call.reading() as (_, owner):
        mailbox = owner.mailbox(form.mailbox_id)
    try:
        found = await calendar_of(call.services, mailbox).engagement(form.event_id)
    except MailboxError as error:
        raise InvalidForm(response=Notice(NoticeKind.CALENDAR_UNREAD, cause=str(error))) from None
    if not (found and found.takes_response):
        raise InvalidForm(response=Notice(NoticeKind.INVITATION_CHANGED))
    async with call.writing() as (tx, owner):
        response = Response(fields.one("response"))
        await responding.respond_to_event(tx, owner, mailbox, fields.view["id"], found, response)


def form_of(preview: DraftPreview, change: CalendarChange, viewer: Viewer) -> Block:
    return views.event_modal(
        {preview.mailbox_id: preview.draft.outgoing.envelope.sender.email},
        viewer,
        change.engagement,
        before=change.before,
        notes=change.notes,
        draft_id=preview.ref.draft_id,
        cancels=change.after is None,
    )


async def save(tx: Transaction, owner: Owner, form: c.EventForm, fields: Fields) -> None:
    if (start := fields.moment("start")) is None:
        raise InvalidForm(start=Notice(NoticeKind.NOT_LATER))
    before, ticked = form.engagement(fields.first_chosen("guests")), fields.chosen("options")
    title, place = (as_written(fields.text(name)) for name in ("title", "place"))
    after = Engagement(
        "",
        Event(title, start, fields.moment("end"), views.ALL_DAY in ticked, place),
        tuple(fields.chosen("guests")),
        is_private=before.is_private
        if before and before.event.occurrence
        else views.PRIVATE in ticked,
        is_free=views.FREE in ticked,
        has_video=views.VIDEO in ticked or bool(before and before.has_video),
        rhythm=next((one for one in Rhythm if one == fields.one("rhythm")), None),
    )
    is_cancelled = before is not None and views.CANCEL in ticked
    wish = engagements.Plan(
        fields.view["id"],
        int(fields.one("calendar") or form.mailbox_id),
        before,
        None if is_cancelled else after,
        "" if is_cancelled else fields.text("text"),
        form.draft_id,
        fields.day("last"),
    )
    await engagements.plan(tx, owner, wish)
