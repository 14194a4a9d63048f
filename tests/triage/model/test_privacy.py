from dataclasses import replace

import pytest

from tests.support.reader import read
from tests.triage.model.cast import COLLEAGUE, NOW, PROFILE, profile_with, received, thread
from triage.mail.meaning import Label, Meaning
from triage.mail.message import Address, Thread
from triage.model.call import PRIVATE, ModelError
from triage.model.classify import read_thread
from triage.model.privacy import is_private
from triage.model.summary import summarize

GUARDED = profile_with(
    private={
        "senders": ["*@law.example"],
        "labels": ["Legal"],
        "topics": ["Project Falcon", "salary", "layoffs", "HR", "Kündigung", "C++", "合併"],
    }
)
LAWYER = Address("ada@law.example")


@pytest.mark.parametrize(
    "message",
    [
        received("Your biopsy came back."),
        received("See you then.", subject="Your lab results"),
        received("The doctor wants to change the dose."),
        received("Your appointment is at 3.", sender=Address("desk@lakeside-clinic.example")),
        received("Here it is.", attachments=("MRI_knee.pdf",)),
        received("The clinic says that the hospital has a bed for her."),
        received("Ihre BLUTWERTE sind da."),
        received("Ya tengo el analisis de sangre."),
        received("Je suis en arrêt maladie."),
    ],
)
def test_medical_mail_is_private_by_default(message):
    assert is_private([message], PROFILE)
    assert not is_private([message], profile_with(private={"medical": "false"}))


@pytest.mark.parametrize(
    "text",
    [
        "Our diagnosis is a cracked heating element.",
        "Thanks for being patient, and for your hospitality.",
        "The health check fails every three hours.",
        "Can we move the appointment with the falcon trainer?",
    ],
)
def test_everyday_uses_of_such_words_are_not(text):
    assert not is_private([received(text)], GUARDED)


@pytest.mark.parametrize(
    "text",
    [
        "The patient portal is down at nine clinics, and patients cannot book appointments.",
        "We signed nine clinics this quarter, and their patients like the new booking page.",
        "Two more hospitals and a pharmacy chain want our healthcare plan.",
    ],
)
def test_business_with_the_trade_is_not_once_the_reader_has_cleared_it(text):
    assert not is_private([read(received(text))], PROFILE)
    assert is_private([received(text)], PROFILE)
    assert is_private([replace(received(text), meaning=Meaning({Label.HEALTH: 0.2}))], PROFILE)
    assert is_private([replace(received(text), meaning=Meaning({}, whole=False))], PROFILE)


def test_the_reader_adds_what_no_word_tells_and_clears_no_medical_word():
    assert is_private([replace(received(), meaning=Meaning({Label.HEALTH: 0.6}))], PROFILE)
    assert is_private([replace(received("Your biopsy came back."), meaning=Meaning({}))], PROFILE)


@pytest.mark.parametrize(
    "message",
    [
        received(sender=LAWYER),
        received(cc=(COLLEAGUE, LAWYER)),
        received(labels=frozenset({"legal"})),
        received(labels=frozenset({"legal/2026"})),
        received("News on PROJECT\nfalcon"),
        received(subject="project-falcon"),
        received("About the salaries"),
        received("One layoff is planned"),
        received("Ask HR."),
        received("Zwei Kündigungen"),
        received("The C++ rewrite"),
        received("来月の合併について"),
    ],
)
def test_the_owner_names_more(message):
    assert is_private([received(), message], GUARDED)
    assert not is_private([received(), message], PROFILE)


async def test_one_old_private_message_keeps_the_whole_thread_from_a_hosted_model(server, claude):
    long = thread(received("My chemotherapy starts soon."), *[received()] * 7)
    with pytest.raises(ModelError, match=PRIVATE):
        await read_thread(claude, long, PROFILE, NOW)
    with pytest.raises(ModelError, match=PRIVATE):
        await summarize(claude, long, PROFILE, None)
    assert not server.requests


async def test_a_summary_stays_private_after_its_messages_have_expired(server, claude):
    long, earlier = thread(*[received()] * 8), "Jonas starts chemotherapy."
    with pytest.raises(ModelError, match=PRIVATE):
        await read_thread(claude, long, PROFILE, NOW, earlier)
    assert not server.requests


async def test_a_strand_is_as_private_as_the_rest_of_its_thread(server, claude):
    aside = Thread((received(),), beside=(received("Jonas starts chemotherapy."),))
    with pytest.raises(ModelError, match=PRIVATE):
        await read_thread(claude, aside, PROFILE, NOW)


async def test_a_model_on_the_owners_network_reads_private_mail(server, local):
    await read_thread(local, thread(received("Your biopsy came back.")), PROFILE, NOW)
    assert "biopsy" in server.requests[0].prompt
