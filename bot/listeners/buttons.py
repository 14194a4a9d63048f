"""What each button does."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.listeners import agenda, attachments, command_forms, mail_modals, modals, rules
from bot.listeners.interaction import Interaction
from bot.slack import controls as c
from bot.store.transaction import Transaction
from bot.workflows.accounts import mailboxes, preferences
from bot.workflows.owner import Owner
from bot.workflows.present import reports
from bot.workflows.review import (
    approving,
    browsing,
    clicks,
    drafting,
    drafts,
    engagements,
    filing,
    forwarding,
    planning,
    proposing,
    saying,
    searching,
    talking,
    teaching,
)
from bot.workflows.talk import new_mail

Button = TypeVar("Button", bound=c.Payload)

HANDLERS: dict[type[c.Payload], Callable[[Interaction, Any], Awaitable[None]]] = {}


def on(kind: type[Button], handle: Callable[[Interaction, Button], Awaitable[None]]) -> None:
    """For one that may only open a modal, and write nothing."""

    async def handle_and_note(click: Interaction, button: Button) -> None:
        await handle(click, button)
        await click.keep_card_in_place()

    HANDLERS[kind] = handle_and_note


def decides(
    kind: type[Button], decide: Callable[[Transaction, Owner, Button], Awaitable[object]]
) -> None:
    """In one transaction. Messages follow by themselves, but an open modal must be redrawn."""

    async def handle(click: Interaction, button: Button) -> None:
        async with click.writing() as (tx, owner):
            await decide(tx, owner, button)
        if click.modal and isinstance(button, c.OnCard):
            await modals.details(click, button)
        elif click.modal:
            await modals.learned(click)

    HANDLERS[kind] = handle


decides(c.Approve, lambda tx, owner, b: approving.approve(tx, owner, b.ref, b.offer))
decides(c.UndoSend, lambda tx, owner, b: approving.undo(tx, owner, b.ref))
decides(c.WasSent, lambda tx, owner, b: approving.settle_doubt(tx, owner, b.ref, True))
decides(c.WasNotSent, lambda tx, owner, b: approving.settle_doubt(tx, owner, b.ref, False))
decides(c.Rewrite, lambda tx, owner, b: drafting.rewrite(tx, owner, b.ref, b.offer, b.manner))
decides(c.ChooseStyle, lambda tx, owner, b: clicks.clicked(tx, b.ref))
decides(c.ChooseCard, lambda tx, owner, b: saying.choose(tx, owner, b.token, b.item_id))
decides(c.OtherCard, lambda tx, owner, b: saying.unchoose(tx, owner, b.token))
decides(c.DraftReply, lambda tx, owner, b: drafting.request_draft(tx, owner, b.ref))
decides(c.RemoveFiles, lambda tx, owner, b: approving.remove_files(tx, b.ref))

decides(c.ApproveDraft, lambda tx, owner, b: drafts.approve(tx, owner, b.ref))
decides(c.UndoDraft, lambda tx, owner, b: drafts.undo(tx, b.ref))
decides(c.DraftWasSent, lambda tx, owner, b: drafts.settle_doubt(tx, owner, b.ref, b.was_sent))
decides(c.DiscardDraft, lambda tx, owner, b: drafts.set_discarded(tx, b.ref, b.discarded))
decides(c.MoveEvent, lambda tx, owner, b: engagements.move(tx, owner, b.ref, b.opening))
decides(c.RemoveDraftFiles, lambda tx, owner, b: drafts.remove_files(tx, b.ref))

decides(c.Skip, lambda tx, owner, b: filing.skip(tx, owner, b.ref))
decides(c.Done, lambda tx, owner, b: filing.finish(tx, owner, b.ref))
decides(c.Wait, lambda tx, owner, b: filing.wait(tx, owner, b.ref))
decides(c.Mute, lambda tx, owner, b: filing.mute(tx, owner, b.ref))
decides(c.Archive, lambda tx, owner, b: filing.archive(tx, owner, b.ref))
decides(c.Snooze, lambda tx, owner, b: filing.snooze(tx, owner, b.ref, b.length))
decides(c.Reopen, lambda tx, owner, b: filing.reopen(tx, owner, b.ref))
decides(c.Wake, lambda tx, owner, b: filing.wake(tx, owner, b.ref))
decides(
    c.ClearPile, lambda tx, owner, b: filing.clear_pile(tx, owner, b.token, b.pile, b.last_entry_id)
)
decides(c.RestorePile, lambda tx, owner, b: filing.restore_pile(tx, owner, b.token, b.pile))

decides(c.OpenCard, lambda tx, owner, b: browsing.open_card(tx, b.ref))
decides(c.TurnPage, lambda tx, owner, b: browsing.turn_page(tx, b.token, b.section, b.offset))
decides(c.OpenHit, lambda tx, owner, b: searching.open_hit(tx, b.token, b.key))
decides(c.SearchAgain, lambda tx, owner, b: searching.try_again(tx, b.token))
decides(
    c.ChooseRecipient, lambda tx, owner, b: new_mail.choose_recipient(tx, owner, b.token, b.email)
)
decides(c.MeantForCard, lambda tx, owner, b: talking.hand_to_a_card(tx, owner, b.token))
decides(c.ShowList, lambda tx, owner, b: reports.show_list(tx, b.which))
decides(c.TickTask, lambda tx, owner, b: planning.tick_task(tx, b.task_id, b.done))
decides(c.AddToCalendar, lambda tx, owner, b: planning.add_to_calendar(tx, b.ref))
decides(c.ChangeEvent, lambda tx, owner, b: planning.change_event(tx, b.ref, b.change_id))

decides(c.Correct, lambda tx, owner, b: teaching.correct_card(tx, owner, b.ref, b.category))
decides(c.SetVip, lambda tx, owner, b: teaching.set_sender_vip(tx, owner, b.ref, b.is_vip))
decides(c.AcceptVip, lambda tx, owner, b: teaching.accept_vip(tx, owner, b.token, b.position))
decides(c.Forget, lambda tx, owner, b: teaching.forget(tx, owner, b.kind, b.key))

decides(c.Overrule, lambda tx, owner, b: filing.overrule(tx, owner, b.ref))
decides(
    c.OverruleAll, lambda tx, owner, b: filing.overrule_all(tx, owner, b.token, b.last_entry_id)
)
decides(
    c.ForwardAsOffered, lambda tx, owner, b: forwarding.as_offered(tx, owner, b.ref, b.position)
)
decides(c.TryRule, lambda tx, owner, b: proposing.try_out(tx, b.token))
decides(c.SaveRule, lambda tx, owner, b: proposing.save(tx, owner, b.token, b.key, b.applies_now))
decides(c.DropRule, lambda tx, owner, b: proposing.drop(tx, b.token))
decides(c.TakeBackRule, lambda tx, owner, b: proposing.take_back(tx, owner, b.token))

decides(c.DigestNow, lambda tx, owner, b: preferences.ask_for_digest(tx, owner))
decides(c.Pause, lambda tx, owner, b: preferences.set_paused(tx, owner, b.paused))
decides(c.Connect, lambda tx, owner, b: preferences.open_home(tx, owner))

on(c.Edit, modals.edit)
on(c.TakeUp, modals.take_up)
on(c.OpenForm, command_forms.open_form)
on(c.Write, mail_modals.write)
on(c.Forward, mail_modals.forward)
on(c.Respond, mail_modals.respond)
on(c.EditDraft, mail_modals.edit_draft)
on(c.OpenDraft, mail_modals.open_draft)
on(c.SendDraftLater, mail_modals.open_draft)
on(c.SendLater, mail_modals.send_later)
on(c.ChangeTime, mail_modals.change_time)
on(c.OpenAgenda, lambda click, b: agenda.show(click, b.week))
on(c.NewEvent, agenda.new_event)
on(c.EditEvent, agenda.open_event)
on(c.RespondToEvent, agenda.open_event)
on(c.EventFromCard, agenda.event_from_card)
on(c.ChooseLabel, modals.label)
on(c.UseText, modals.use_text)
on(c.ChooseDay, modals.snooze)
on(c.AddTask, modals.task)
on(c.Redraft, modals.redraft)
on(c.Details, modals.details)
on(c.ReadThread, modals.thread)
on(c.OpenRules, lambda click, b: rules.show(click, b.offset))
on(c.EditRule, rules.edit)
on(c.RemoveRule, rules.remove)
on(c.ChangeProposal, rules.change)
on(c.AlwaysDo, rules.always)
on(c.OpenSettings, lambda click, b: modals.settings(click))
on(c.OpenLearned, lambda click, b: modals.learned(click))
on(c.EnterCode, lambda click, b: modals.code(click))
on(c.Disconnect, lambda i, b: mailboxes.disconnect(i.services, i.account_id, b.mailbox_id))
on(c.OpenFiles, attachments.files)
on(c.ShowFile, attachments.show)
on(c.ReadFile, attachments.read)
