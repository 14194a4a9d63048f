"""Putting a reply on a card."""

from dataclasses import replace

from bot.domain.reply import Reply
from bot.store.tables import Item, Mailbox
from bot.workflows.assessment.memory import Memory
from triage.drafting.commitments import check_draft
from triage.drafting.drafts import Drafts
from triage.envelope import address_reply
from triage.mail.message import Address, Thread
from triage.profile import Profile
from triage.verdict import Recommendation, Risk, Verdict


def may_draft(verdict: Verdict) -> bool:
    return Risk.IMPERSONATION not in verdict.warnings


def deserves_draft(verdict: Verdict) -> bool:
    waited_for = verdict.needs_reply or verdict.recommendation is Recommendation.NUDGE
    return waited_for and may_draft(verdict)


def blank_reply(
    thread: Thread, mailbox: Mailbox, profile: Profile, memory: Memory, before: Reply | None
) -> Reply | None:
    """Addressed to the thread as it now stands, and keeping whatever the owner typed."""
    signatures = {
        Address(one.address.email, one.address.name or profile.name): one.signature
        for one in mailbox.identities
    } or {Address(mailbox.address, profile.name): ""}
    envelope = address_reply(thread, profile, list(signatures), memory.is_contact)
    if envelope is None:
        return None
    signature = signatures.get(envelope.sender, "")
    if before is None or before.edit is None:
        return Reply(envelope, signature)
    if before.recipients_edited:
        envelope = replace(envelope, to=before.envelope.to, cc=before.envelope.cc, caution="")
    return Reply(envelope, signature, edit=before.edit, recipients_edited=before.recipients_edited)


def with_drafts(reply: Reply, drafts: Drafts, thread: Thread, chosen: int = 0) -> Reply:
    text = drafts.options[chosen].text if drafts.options else ""
    flags = check_draft(text, thread, reply.instruction)
    return replace(reply, drafts=drafts, chosen=chosen, edit=None, flags=flags)


def offer(item: Item, reply: Reply | None) -> None:
    """A click on the card as it was can no longer approve anything."""
    if (reply and (reply.text, reply.envelope)) != (
        item.reply and (item.reply.text, item.reply.envelope)
    ):
        item.revision += 1
    item.reply = reply
