"""Opening modals. These only read, so a busy database cannot outlast the three-second trigger."""

from bot.domain.card import Card
from bot.domain.states import State
from bot.domain.viewer import Viewer
from bot.listeners.interaction import Interaction
from bot.slack.controls import Edit, OnCard
from bot.slack.views import account_modals, reply_modals
from bot.slack.views.details_modal import details_modal
from bot.slack.views.thread_modal import thread_modal
from bot.workflows.accounts import preferences
from bot.workflows.owner import Owner
from bot.workflows.present.cards import card_of
from bot.workflows.present.letters import letters_of
from bot.workflows.review import teaching


async def _card(click: Interaction, button: OnCard) -> tuple[Card, Viewer, Owner]:
    async with click.reading() as (tx, owner):
        card = await card_of(tx, owner, await tx.items.get(button.item_id))
    return card, owner.viewer(tx.now), owner


async def edit(click: Interaction, button: Edit) -> None:
    card, viewer, _ = await _card(click, button)
    if card.state is State.PENDING and card.reply:
        named = (one for one in card.reply.alternatives if one.picked == button.offer)
        await click.show(reply_modals.edit_modal(card, next(named, card.reply), viewer))
    else:
        await click.show(reply_modals.gone())


async def redraft(click: Interaction, button: OnCard) -> None:
    card, viewer, _ = await _card(click, button)
    await click.show(reply_modals.redraft_modal(card, viewer))


async def details(click: Interaction, button: OnCard) -> None:
    card, viewer, owner = await _card(click, button)
    address, vips = card.gist.correspondent.email, owner.profile.vip_senders
    is_vip = teaching.exactly(address) in vips
    # One who is a VIP by a pattern can be neither made one nor removed alone.
    by_pattern = card.verdict.vip and not is_vip
    await click.show(details_modal(card, viewer, None if by_pattern else is_vip))


async def thread(click: Interaction, button: OnCard) -> None:
    async with click.reading() as (tx, owner):
        item = await tx.items.get(button.item_id)
        card, letters = await card_of(tx, owner, item), await letters_of(tx, owner, item)
    await click.show(thread_modal(card, letters, owner.viewer(tx.now)))


async def settings(click: Interaction) -> None:
    async with click.reading() as (_, owner):
        values = preferences.as_typed(owner.profile)
    await click.show(account_modals.settings_modal(values))


async def learned(click: Interaction) -> None:
    async with click.reading() as (tx, owner):
        lessons = await teaching.lessons(tx, owner)
    await click.show(account_modals.learned_modal(lessons))


async def code(click: Interaction) -> None:
    await click.show(account_modals.code_modal())
