"""Impersonation, phishing, changed payment details, and text aimed at an AI."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import combinations, takewhile

from triage.audience import unseen_quote
from triage.history import Relationship
from triage.mail.background import all_words_of
from triage.mail.meaning import LIKELY, Label
from triage.mail.message import Address, Authentication, Message
from triage.scoring.body_parts import body_parts_of
from triage.scoring.context import Context
from triage.scoring.cues import read
from triage.scoring.meanings import cues_of, meaning_of
from triage.scoring.reading import SURE
from triage.text.domains import borrows, is_public, misspells, organisation
from triage.text.names import name_key, name_words
from triage.text.word_lists import WordLists
from triage.verdict import Risk

_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]{1,100}")
_DOCUMENT_SERVICES = WordLists("triage.text").phrases("document_services")


def warnings_of(message: Message, context: Context) -> dict[Risk, str]:
    """Each risk in one received message, with the reason to show."""
    found = {}
    if why := _impersonation(message, context):
        found[Risk.IMPERSONATION] = why
    cues, subject = body_parts_of(message).whole.cues, read(message.subject).cues
    if "payment_change" in subject or _changes_payment(message):
        found[Risk.PAYMENT_CHANGE] = "gives new payment details"
    if _steers(cues, subject):
        found[Risk.PROMPT_INJECTION] = "holds instructions aimed at an AI"
    elif message.hidden_text and {"injection", "steering"} & read(message.hidden_text).cues.keys():
        found[Risk.PROMPT_INJECTION] = "hides instructions aimed at an AI"
    elif quote := unseen_quote(message, context.messages, context.profile):
        words = all_words_of(quote)
        if _steers(cues + read(words, len(words)).cues, subject):
            found[Risk.PROMPT_INJECTION] = "quotes instructions aimed at an AI"
    return found


def _steers(cues: Counter[str], subject: Counter[str]) -> bool:
    steering = cues["steering"] + subject["steering"]
    steering += steering and "machine" in cues
    return "injection" in cues or "injection" in subject or steering > 1


def is_phishing(message: Message) -> bool:
    cues = cues_of(message)
    if cues["lure"] - cues["genuine"] >= 2 or (
        message.automation is None and cues["sensitive"] >= 3
    ):
        return True
    meaning = meaning_of(message)
    emergency = meaning.chance(Label.EMERGENCY)
    # A scam and a stranger's call for help look alike, and silencing the call costs more.
    return meaning.chance(Label.PHISH) >= (max(SURE, emergency) if emergency >= LIKELY else LIKELY)


def _changes_payment(message: Message) -> bool:
    cues = body_parts_of(message).whole.cues
    if "payment_change" in cues or ("other_account" in cues and "payment" in cues):
        return True
    # Said in other words: a short note that joins a bank, a change and money owed.
    if message.automation is not None or len(message.text) > 800 or "unchanged" in cues:
        return False
    return "bank" in cues and "changed" in cues and "payment" in cues


def _impersonation(message: Message, context: Context) -> str:
    if message.authentication is Authentication.FAIL:
        return "failed the sender check (DMARC)"
    if is_from_a_document_service(message):
        if message.reply_to:
            # Anyone can give an account there any name. Reply-To is that account's address.
            user = Address(message.reply_to[0].email, message.sender.name)
            message = replace(message, sender=user)
        elif "via" in name_words(message.sender.name.replace("(", " ")):
            return ""
    address, circle = message.sender.email, context.circle
    if (
        organisation(address) in circle.own_domains
        or circle.vips.match(address)
        or circle.family.match(address)
        or context.profile.owns(address)
        or context.history.of(address).established
        or context.began_with(address)
    ):
        return ""
    earlier = _earlier_people(message, context)
    if real := _imitated_domain(message, earlier, context):
        return f"domain looks like {real}"
    # Services put a person's name on their notices: "Ann Lee <comments@docs.example>".
    relayed = message.automation is not None or bool(message.list_id)
    if relayed and "sensitive" not in body_parts_of(message).whole.cues:
        return ""
    if real := next(_namesakes(message, earlier, context), ""):
        return f"same name as {real}, on another address"
    return ""


def is_from_a_document_service(message: Message) -> bool:
    is_a_notice = message.automation is not None or bool(message.reply_to)
    is_genuine = message.authentication is Authentication.PASS
    return is_genuine and is_a_notice and organisation(message.sender.email) in _DOCUMENT_SERVICES


def _earlier_people(message: Message, context: Context) -> list[Address]:
    """Whom the owner wrote to in this thread before this sender turned up."""
    address = message.sender.email
    before = list(takewhile(lambda m: m.sender.email != address, context.messages))
    named = [person for m in before for person in (m.sender, *m.to[:20], *m.cc[:20])]
    if any(person.email == address for person in named):
        return []
    return [person for person in named if context.wrote_to(person.email)]


def _imitated_domain(message: Message, earlier: list[Address], context: Context) -> str:
    domain, history = organisation(message.sender.email), context.history
    if domain in context.circle.domains or is_public(domain):
        return ""
    for real in sorted(context.circle.domains):
        # Firms send their own notices from side domains, so only a person's mail is suspect.
        borrowed = message.automation is None and borrows(message.sender.domain, real)
        if borrowed or misspells(domain, real):
            return real
    for real in (organisation(person.email) for person in earlier):
        if misspells(domain, real):
            return real
    since = history.first_contact(domain)
    for real in history.domains_near(domain):
        if misspells(domain, real) and _before(history.first_contact(real), since):
            return real
    return ""


def _namesakes(message: Message, earlier: list[Address], context: Context) -> Iterator[str]:
    sender, circle = message.sender, context.circle
    past = context.history.of(sender.email)
    words = name_words(sender.name)
    keys = [frozenset(pair) for pair in combinations(words[:4], 2)]
    addresses = [circle.names[key] for key in keys if key in circle.names]
    addresses += [person.email for person in earlier if name_key(person.name) in keys]
    people = [person for key in keys for person in context.history.named(key)]
    if "@" in sender.name:
        people += map(context.history.of, _ADDRESS.findall(sender.name[:200].lower()))
    addresses += [person.address for person in people if _is_the_real_one(person, past, context)]
    # Owners do write to themselves, and first names are shared, so these count only when the
    # mail also asks for something sensitive.
    if "sensitive" in body_parts_of(message).whole.cues:
        if circle.owner_key in keys:
            addresses += context.profile.addresses[:1]
        if words and words[0] in circle.first_names and is_public(organisation(sender.email)):
            addresses.append(circle.first_names[words[0]])
    domain = organisation(sender.email)
    for address in addresses:
        if address != sender.email and (is_public(domain) or organisation(address) != domain):
            yield address


def _is_the_real_one(person: Relationship, sender: Relationship, context: Context) -> bool:
    """Of two addresses with one name, the owner's own mail says which is real."""
    circle = context.circle
    if circle.vips.match(person.address) or circle.family.match(person.address):
        return True
    if organisation(person.address) in circle.own_domains:
        return True
    earlier = person.sent > 0 and _before(person.first_sent_at, sender.first_sent_at)
    return earlier or person.established


def _before(real: datetime | None, other: datetime | None) -> bool:
    return other is None or (real is not None and real < other)
