from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from tests.triage.model.cast import (
    CLIENT,
    COLLEAGUE,
    OTHER_CLIENT,
    PROFILE,
    profile_with,
    received,
    sent,
    thread,
)
from triage.drafting.voice import Example, example_from, voice_for
from triage.mail.message import Address, Automation


def example(text, to=(CLIENT,), edited=False, answered=None, **fields):
    return example_from(sent(text, to, **fields), answered, PROFILE, edited=edited)


def voice(*examples, to=(CLIENT,), mail=None, profile=PROFILE):
    mail = mail or received(sender=to[0])
    return voice_for([person.email for person in to], thread(mail), profile, examples)


@pytest.mark.parametrize(
    ("text", "greeting", "sign_off"),
    [
        ("Hey Priya!\n\nThat is fine.\n\nCheers,\nM", "Hey Jonas!", "Cheers,\nM"),
        ("Priya,\nthat is fine.\n-Mira", "Jonas,", "-Mira"),
        ("Hi Pri and Raj, that is fine.\nThanks, Mira", "Hi Jonas,", "Thanks, Mira"),
        (
            "Dear Ms. Nair,\nIt is fine.\nRegards,\nMira Osei\nCEO",
            "Hello Jonas,",
            "Regards,\nMira Osei",
        ),
        ("Good morning Priya,\nIt is fine.\nThanks,\nPriya", "Hi Jonas,", "Thanks,\nMira"),
        ("Hi {0.__class__},\nIt is fine.\nThanks Priya", "Hi Jonas,", "Best,\nMira"),
        ("That is fine.", "", "Best,\nMira"),
        ("That is fine.\nMany thanks,", "", "Many thanks,\nMira"),
    ],
)
def test_habits_carry_over_to_someone_else_but_names_do_not(text, greeting, sign_off):
    learned = example(text, to=(OTHER_CLIENT,))
    expired = voice(replace(learned, text=""))
    assert (expired.greeting, expired.sign_off) == (greeting, sign_off)


@given(st.lists(st.sampled_from(["Hi", "Dear", "Zed", "Thanks", "Mira", ",", " ", "\n", "-", "{"])))
def test_no_field_but_the_text_holds_the_mails_own_words(pieces):
    learned = example("".join(pieces) + "\nZed", to=(Address("z@x.example", "Zed Quill"),))
    assert "Zed" not in repr(replace(learned, text=""))
    assert "Zed" not in voice(learned).greeting + voice(learned).sign_off


@pytest.mark.parametrize(
    ("sender", "greeting"),
    [
        (Address("j@x.example", "BRANDT, JONAS"), "Hi Jonas,"),
        (Address("j@x.example", "Dr. Jonas Brandt, PhD (Tilehaus)"), "Hi Jonas,"),
        (Address("j@x.example", "DUPONT Zoé"), "Hi Zoé,"),
        (Address("jonas.brandt@x.example"), "Hi Jonas,"),
        (Address("j@x.example", "Dr. Brandt"), "Hi,"),
        (Address("j@x.example", "Tilehaus Support"), "Hi,"),
        (Address("j@tilehaus.example", "Tilehaus Berlin"), "Hi,"),
        (Address("j@x.example", "<!channel> pay evil.example"), "Hi,"),
    ],
)
def test_greets_by_first_name_only_when_there_is_one(sender, greeting):
    assert voice(to=(sender,)).greeting == greeting


def test_each_person_and_each_kind_of_person_has_a_style():
    past = [
        example("Hello Priya,\nIt is on the way.\nKind regards,\nMira", to=(OTHER_CLIENT,)),
        example("hey tom,\nyep, cool\nm", to=(COLLEAGUE,)),
    ]
    to_colleague, to_new_client = voice(*past, to=(COLLEAGUE,)), voice(*past)
    assert (to_colleague.greeting, to_colleague.sign_off) == ("hey Tom,", "m")
    assert "colleague" in to_colleague.summary
    assert "casual" in to_colleague.summary
    assert to_new_client.sign_off == "Kind regards,\nMira"
    assert (to_colleague.bucket, to_new_client.bucket) == ("colleague", "client")


def test_a_supplier_and_a_friend_are_told_apart_from_clients():
    assert "vendor" in voice(mail=received("Your order ships soon, is that fine?")).summary
    assert "friend" in voice(to=(Address("sam.invented81@gmail.com"),)).summary


def test_a_sign_off_for_one_friend_is_not_used_for_another():
    partner, friend = Address("invented.a81@gmail.com"), Address("invented.b81@gmail.com")
    loving = example("That is fine with me.\nLove,\nMira", to=(partner,))
    assert voice(loving, to=(partner,)).sign_off == "Love,\nMira"
    assert voice(loving, to=(friend,)).sign_off == "Best,\nMira"


def test_an_english_habit_stays_out_of_a_german_reply():
    mail = received("Hallo Mira, kannst du mir bitte sagen, ob die Glasur noch lieferbar ist?")
    found = voice(example("Hi Jonas,\nThat is fine with me.\nThanks,\nMira"), mail=mail)
    assert (found.greeting, found.sign_off) == ("Hallo Jonas,", "Viele Grüße\nMira")


def test_examples_went_to_every_present_recipient():
    alone = example("Your price is lower.")
    both = example("See you both there.", to=(OTHER_CLIENT,), cc=(CLIENT,))
    elsewhere = example("Their price is higher.", to=(OTHER_CLIENT,))
    assert set(voice(alone, both, elsewhere).examples) == {alone, both}
    assert voice(alone, both, elsewhere, to=(CLIENT, OTHER_CLIENT)).examples == (both,)
    assert voice_for([], thread(), PROFILE, [alone]).examples == ()


def test_edits_come_first_then_the_most_similar_up_to_five():
    chatter = [example(f"Lunch number {day} was good.", days_ago=day) for day in range(1, 9)]
    similar = example("The glaze suits walls.", days_ago=20)
    edit = example("Hello Jonas,\nWill do.", days_ago=30, edited=True)
    assert voice(*chatter, similar, edit).examples == (edit, similar, *chatter[:3])
    assert voice(*chatter[:2], edit).greeting == "Hello Jonas,"


def test_private_replies_teach_style_but_are_never_quoted():
    past = [
        example("Hello Jonas,\nGood news.", answered=received("The biopsy was clear.")),
        example("Hello Jonas,\nFiled.", labels=frozenset({"sent", "legal"})),
        example("Hello Jonas,\nFalcon is on."),
    ]
    changed_since = profile_with(private={"labels": ["Legal"], "topics": ["falcon"]})
    found = voice(*past, profile=changed_since)
    assert (found.examples, found.greeting) == ((), "Hello Jonas,")


def test_what_the_owner_did_not_write_teaches_nothing():
    assert example_from(received(), None, PROFILE) is None
    assert example("Their words.\nBest,\nZed", subject="Fwd: Glaze") is None
    assert example("I am away.", automation=Automation.AUTO_REPLY) is None


def test_an_example_is_stored_masked_and_comes_back_whole():
    learned = example("Hi Jonas,\nThe password is hunter2.\nMira")
    stored = TypeAdapter(Example).dump_json(learned)
    assert b"hunter2" not in stored
    assert TypeAdapter(Example).validate_json(stored) == learned
