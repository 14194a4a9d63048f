"""What a sender is to the owner."""

from dataclasses import dataclass

from triage.history import Relationship
from triage.mail.message import Automation
from triage.scoring.body_parts import BULK
from triage.scoring.context import Context
from triage.text.domains import is_public, organisation


@dataclass(frozen=True, slots=True)
class Standing:
    past: Relationship
    vip: bool = False
    family: bool = False
    colleague: bool = False
    contact: bool = False
    """The owner has written to this address."""
    partner: bool = False
    """The owner has written to someone in this organisation."""

    @property
    def close(self) -> bool:
        return self.vip or self.family

    @property
    def always_ignored(self) -> bool:
        """The owner has let message after message of theirs go by."""
        return self.past.ignored >= 5 and not (self.close or self.contact or self.past.answered)

    @property
    def known(self) -> bool:
        return self.vip or self.family or self.colleague or self.contact


def standing_of(address: str, automation: Automation | None, context: Context) -> Standing:
    circle = context.circle
    domain = organisation(address)
    past = context.history.of(address)
    contact = past.sent > 0 or context.wrote_to(address)
    partner = not is_public(domain) and context.history.first_contact(domain) is not None
    vip = bool(circle.vips.match(address))
    if automation in BULK:
        # `*@customer.example` means that firm's people, not its marketing.
        vip = address in context.profile.vip_senders
    elif not vip and circle.loose_vips.match(address):
        vip = past.established or domain in circle.domains
    return Standing(
        past=past,
        vip=vip,
        family=bool(circle.family.match(address)) and automation is not Automation.SOCIAL,
        colleague=domain in circle.own_domains,
        contact=contact,
        partner=partner,
    )
