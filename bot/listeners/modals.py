"""Opening modals. These only read, so a busy database cannot outlast the three-second trigger."""

from contextlib import suppress
from dataclasses import replace

from bot.domain.card import Card
from bot.domain.mailbox_errors import MailboxError
from bot.domain.reply import Source
from bot.domain.states import State
from bot.domain.viewer import Viewer
from bot.listeners.fields import Fields
from bot.listeners.interaction import Interaction
from bot.slack.controls import Edit, OnCard, Redraft, TakeUp, UseText
from bot.slack.views import account_modals, reply_modals
from bot.slack.views.details_modal import details_modal, label_modal, snooze_modal, task_modal
from bot.slack.views.thread_modal import thread_modal
from bot.workflows.accounts import preferences
from bot.workflows.mailbox_session import MailboxSession
from bot.workflows.owner import Owner
from bot.workflows.present.cards import card_of
from bot.workflows.present.letters import letters_of
from bot.workflows.present.people import acquaintance
from bot.workflows.review import filing, searching, teaching
from bot.workflows.sync.description import describe


async def _card(click: Interaction, button: OnCard) -> tuple[Card, Viewer, Owner]:
    async with click.reading() as (tx, owner):
        card = await card_of(tx, owner, await tx.items.get(button.item_id))
    return card, owner.viewer(tx.now), owner


async def edit(click: Interaction, button: Edit) -> None:
    card, viewer, owner = await _card(click, button)
    if card.state is State.PENDING and (reply := card.reply):
        offer = card.offers.numbered(button.offer)
        # On a card that has changed since, the owner's own words are what they would miss.
        answer = (
            offer.answer
            if offer and not offer.answer.rsvp
            else next(iter(reply.by(Source.EDITED)), None)
        )
        view = reply_modals.edit_modal(card, reply, answer, owner.profile.snippets, viewer)
        await click.show(view)
    else:
        await click.show(reply_modals.note_modal())


async def _card_to_answer(click: Interaction, button: OnCard) -> tuple[Card, Viewer, Owner]:
    """A closed one too has a reply."""
    async with click.reading() as (tx, owner):
        item = await tx.items.get(button.item_id)
        card = await card_of(tx, owner, item)
        if card.state is not State.PENDING:
            card = replace(card, reply=await searching.reply_to_closed(tx, owner, item))
    return card, owner.viewer(tx.now), owner


async def take_up(click: Interaction, button: TakeUp) -> None:
    card, viewer, owner = await _card_to_answer(click, button)
    if reply := card.reply:
        edited = next(iter(reply.by(Source.EDITED)), None)
        await click.show(
            reply_modals.edit_modal(card, reply, edited, owner.profile.snippets, viewer)
        )
    else:
        await click.show(reply_modals.note_modal())


async def use_text(click: Interaction, choice: UseText) -> None:
    """It takes the place of another such text, and goes below anything that the owner typed."""
    card, _, owner = await _card_to_answer(click, choice)
    if click.modal and card.reply:
        texts = [
            text for _, text in reply_modals.starting_texts(card.reply, owner.profile.snippets)
        ]
        typed = Fields(click.modal).text("text").strip()
        words = f"{'' if typed in texts else typed}\n\n{texts[choice.position]}".strip()
        await click.show(reply_modals.with_words(click.modal, words, instead_of=typed))


async def redraft(click: Interaction, button: Redraft) -> None:
    card, viewer, _ = await _card(click, button)
    await click.show(reply_modals.redraft_modal(card, button.offer, viewer))


async def snooze(click: Interaction, button: OnCard) -> None:
    card, viewer, _ = await _card(click, button)
    await click.show(snooze_modal(card, viewer))


async def task(click: Interaction, button: OnCard) -> None:
    card, viewer, _ = await _card(click, button)
    await click.show(task_modal(card, viewer))


async def label(click: Interaction, button: OnCard) -> None:
    """The mailbox is asked afresh, as they may have made the label a moment ago."""
    async with click.reading() as (tx, owner):
        item = await tx.items.get(button.item_id)
        card, mailbox = await card_of(tx, owner, item), owner.mailbox(item.mailbox_id)
    nouns = "folders" if card.has_folders else "labels"
    view_id = await click.show(reply_modals.note_modal(f"Asking {card.app} for your {nouns}…"))
    with suppress(MailboxError):
        mailbox = await describe(click.services, MailboxSession(click.services, mailbox), mailbox)
    view = label_modal(card, filing.own_labels(mailbox), owner.viewer(tx.now))
    await click.replace(view_id, view)


async def details(click: Interaction, button: OnCard) -> None:
    async with click.reading() as (tx, owner):
        item = await tx.items.get(button.item_id)
        card, known = await card_of(tx, owner, item), await acquaintance(tx, owner, item)
    await click.show(details_modal(card, known, owner.viewer(tx.now)))


async def thread(click: Interaction, button: OnCard) -> None:
    async with click.reading() as (tx, owner):
        item = await tx.items.get(button.item_id)
        card, letters = await card_of(tx, owner, item), await letters_of(tx, owner, item)
    await click.show(thread_modal(card, letters, owner.viewer(tx.now)))


async def settings(click: Interaction) -> None:
    async with click.reading() as (_, owner):
        values = preferences.offered(owner)
    await click.show(account_modals.settings_modal(values))


async def learned(click: Interaction) -> None:
    async with click.reading() as (tx, owner):
        lessons = await teaching.lessons(tx, owner)
    await click.show(account_modals.learned_modal(lessons))


async def code(click: Interaction) -> None:
    await click.show(account_modals.code_modal())
