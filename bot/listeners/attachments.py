"""A thread's files: their list, Show here and Read."""

from contextlib import suppress
from dataclasses import dataclass

from bot.domain.attachments import Failure, FirstPages, Shared, TextStart
from bot.domain.card import Card
from bot.domain.notice import Notice, NoticeKind
from bot.domain.viewer import Viewer
from bot.listeners.interaction import Interaction
from bot.slack.controls import OnFile, OpenFiles, ReadFile, ShowFile
from bot.slack.errors import SlackError
from bot.slack.views import file_modals
from bot.slack.views.file_troubles import explanation
from bot.workflows.posting import tell_directly
from bot.workflows.present.attachments import Wanted, files_in, find
from bot.workflows.present.cards import card_of
from bot.workflows.present.file_reading import read_file
from bot.workflows.present.file_sharing import share_file


@dataclass(frozen=True, slots=True)
class _Request:
    wanted: Wanted
    card: Card
    viewer: Viewer
    user_id: str
    view_id: str


async def files(click: Interaction, button: OpenFiles) -> None:
    async with click.reading() as (tx, owner):
        item = await tx.items.get(button.item_id)
        card, found = await card_of(tx, owner, item), await files_in(tx, owner, item)
    await click.show(file_modals.files_modal(card, found, owner.viewer(tx.now)))


async def read(click: Interaction, button: ReadFile) -> None:
    if request := await _begin(click, button):
        await _finish(click, request, await read_file(click.services, request.wanted))


async def show(click: Interaction, button: ShowFile) -> None:
    if not (request := await _begin(click, button)):
        return
    wanted, card = request.wanted, request.card
    comment = file_modals.whose(wanted.file, card, wanted.is_suspect, request.viewer)
    result = await share_file(click.services, wanted, comment, is_confirmed=button.is_confirmed)
    try:
        await _finish(click, request, result)
    except SlackError:
        # Whoever closes the modal expects the file, and must hear if it is not coming.
        if isinstance(result, Failure):
            words = f"📎 {wanted.file.name}: {explanation(result, card.app)}"
            notice = Notice(NoticeKind.VERBATIM, cause=words)
            await tell_directly(click.services, request.user_id, notice)


async def _begin(click: Interaction, button: OnFile) -> _Request | None:
    """Says at once that it is working, or that there is no such file."""
    async with click.reading() as (tx, owner):
        item = await tx.items.get(button.item_id)
        card = await card_of(tx, owner, item)
        wanted = await find(tx, owner, item, button.message_id, button.position)
    if isinstance(wanted, Failure):
        await click.show(file_modals.missing_modal(card, wanted))
        return None
    viewer = owner.viewer(tx.now)
    working = file_modals.working_modal(wanted.file, card.app, viewer)
    if click.modal:
        view_id = click.modal["id"]
        with suppress(SlackError):  # It may have been closed already.
            await click.show(working)
    else:
        view_id = await click.show(working)
    return _Request(wanted, card, viewer, owner.account.slack_user_id, view_id)


async def _finish(
    click: Interaction, request: _Request, result: Shared | TextStart | FirstPages | Failure
) -> None:
    file, is_suspect = request.wanted.file, request.wanted.is_suspect
    view = file_modals.file_modal(request.card, file, result, is_suspect, request.viewer)
    await click.replace(request.view_id, view)
