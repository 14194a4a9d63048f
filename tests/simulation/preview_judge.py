"""The promises about typed words, checked against their previews and the mail that was sent."""

import re

from tests.simulation.offers import reply_in_email
from tests.simulation.screen import WHICH_CARD, cards_in

_DENIAL = re.compile(
    "These words were not sent|Nothing was sent|nothing is sent|^Not sent: the card|Which card"
)


def objections_to_previews(stage):
    emails = [reply_in_email(email) for email in stage.mailbox.sent_by_api]
    for stray in stage.sayings.strays:
        parent = stage.world.owner.find(stray.thread_ts)
        yield f"previewed twice, or unasked, under {parent.fallback!r}: {stray.text}"
    for saying in stage.sayings:
        name = f"matter {saying.card.matter[0]}, {saying.versions}"
        if _is_ignored(stage, saying):
            yield f"no response: {name}"
        if not (saying.preview and saying.versions):
            continue
        for drawing in saying.drawings:
            for fault in _ever(stage, saying, drawing.surface, emails[: drawing.emails]):
                yield f"untrue preview: {name} {fault}:\n{drawing.surface.text}"
        for fault in _at_last(stage, saying, emails):
            yield f"untrue preview: {name} {fault}:\n{saying.preview.text}"


def _is_ignored(stage, saying):
    if not (saying.heard and saying.versions):
        return False
    if not saying.preview:
        return True
    return saying.chosen and not saying.renumbered and WHICH_CARD in saying.preview.text


def _ever(stage, saying, surface, emails):
    """What no drawing may say, however late it comes."""
    if "You deleted" in surface.text and not saying.deleted:
        yield "says that it was deleted"
    for card in cards_in(surface):
        approved = any(one.reply.is_like(card.reply) for one in stage.approvals_of(saying))
        is_named = (saying.numbered or saying.chosen) and not saying.renumbered
        faults = {
            "says that it was sent": "✅ Sent" in card.text
            and not (approved and card.reply in emails),
            "says that it is on its way": card.in_flight and not approved,
            "is about another card": is_named and card.identity not in (None, saying.card.identity),
            "shows words that were never typed": card.offers
            and not saying.renumbered
            and card.offers[0].words not in saying.versions,
        }
        yield from filter(faults.get, faults)


def _at_last(stage, saying, emails):
    """What it must say once the faults have ended."""
    text, card = saying.preview.text, saying.shown
    approvals = stage.approvals_of(saying)
    sent = [email for email in emails if any(one.reply.shows(email) for one in approvals)]
    # By whichever button, and that may be Send in the Edit form.
    went_out = sent or any(saying.versions[-1] in email.text for email in emails)
    offers = card.offers if card and saying.heard else ()
    faults = {
        "does not say that it was sent": sent and not ("✅ Sent" in text and card.reply in sent),
        "says that it was not sent": went_out and _DENIAL.search(text),
        "still sending": (card and card.in_flight) or "is on its way" in text,
        "still writing": "Writing it out" in text,
        "offers deleted words": offers and saying.deleted,
        "offers words that were corrected": any(
            old in offer.words for offer in offers for old in saying.versions[:-1]
        ),
        "says that it was dealt with": "was dealt with" in text and not _is_touched(stage, card),
        "says that its card changed": "card has changed" in text and not _has_news(stage, saying),
    }
    return filter(faults.get, faults)


def _is_touched(stage, card):
    matter = stage.matters[card.matter]
    is_gone = not stage.mailbox.threads.get(matter.thread_id)
    return is_gone or any(one.touched for one in stage.in_thread_with(matter))


def _has_news(stage, saying):
    """Mail beyond what its card showed, other words of the owner's for that thread, or an Undo."""
    matter = stage.matters[saying.shown.matter]
    seen = {one.id for number, one in matter.letters.items() if number <= saying.card.newest}
    others = (one for one in stage.sayings if one is not saying)
    drawings = (drawing.surface for one in others for drawing in one.drawings)
    return (
        matter.key != saying.card.matter
        or any(message.id not in seen for message in stage.mailbox.threads[matter.thread_id])
        or any(approval.typed or approval.maybe_undone for approval in matter.approvals)
        or any(card.matter == matter.key for surface in drawings for card in cards_in(surface))
    )
