"""What stands around an answer's own words. The bot stores it, so a new field needs a default."""

from collections.abc import Sequence
from dataclasses import dataclass

from triage.drafting.names import name_of
from triage.drafting.style import is_signed_off, opens_with_greeting
from triage.mail.message import Address


@dataclass(frozen=True, slots=True)
class Frame:
    greeting: str = ""
    sign_off: str = ""
    signature: str = ""

    @property
    def ending(self) -> str:
        above, _, name = self.sign_off.rpartition("\n")
        if name and f"{self.signature}\n".startswith((f"{name} ", f"{name}\n")):
            return f"{above}\n{self.signature}".strip()  # Or else the name would stand twice.
        return f"{self.sign_off}\n\n{self.signature}".strip()

    def around(self, words: str) -> str:
        return "\n\n".join(filter(None, (self.greeting, words, self.ending)))

    def fitted_to(self, words: str, sender: Address, recipients: Sequence[Address]) -> "Frame":
        """Less whatever the words bring along themselves."""
        named = (
            Address(one.email, one.name or one.email.partition("@")[0].replace(".", " "))
            for one in recipients
        )
        greets = opens_with_greeting(words, list(map(name_of, named)))
        has_signature = bool(self.signature) and f"\n{words}".endswith(f"\n{self.signature}")
        signs_off = has_signature or is_signed_off(words, name_of(Address("", sender.name)))
        return Frame(
            "" if greets else self.greeting,
            "" if signs_off else self.sign_off,
            "" if has_signature else self.signature,
        )
