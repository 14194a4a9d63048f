import pytest
from hypothesis import HealthCheck, given, settings
from pydantic import TypeAdapter

from tests.support.model_server import Fault, option
from tests.triage.model.cast import (
    CLIENT,
    NOW,
    OTHER_CLIENT,
    PROFILE,
    QUESTION,
    profile_with,
    received,
    sent,
    thread,
    verdict,
)
from tests.triage.model.secrets import planted
from triage.drafting.commitments import check_draft, placeholders
from triage.drafting.drafts import LOW_CONFIDENCE, Drafts, template_drafts, write_drafts
from triage.drafting.manners import MANNERS
from triage.drafting.voice import example_from, voice_for
from triage.mail.message import Address
from triage.model.call import PRIVATE, Task
from triage.verdict import Kind, Recommendation, Risk

PAST = [sent("Hello Jonas,\nThe kiln is free again.\nThanks,\nMira")]


def voice(mail, past=PAST, profile=PROFILE):
    examples = [example_from(reply, None, profile) for reply in past]
    return voice_for([CLIENT.email], mail, profile, filter(None, examples))


def template(*messages, **fields):
    mail = thread(*messages)
    return template_drafts(mail, PROFILE, verdict(**fields), voice(mail))


async def drafted(model, *messages, past=PAST, profile=PROFILE, instruction="", **fields):
    mail = thread(*messages)
    manner = voice(mail, past, profile)
    return await write_drafts(
        model, mail, profile, verdict(**fields), manner, NOW, instruction=instruction
    )


async def test_with_no_model_the_draft_is_a_template_in_the_owners_voice():
    drafts = await drafted(None)
    (draft,) = drafts.options
    assert (drafts.source, drafts.note) == ("template", "")
    assert draft.text == f"Hello Jonas,\n\n{MANNERS['en'].stock['request']}\n\nThanks,\nMira"
    assert draft.confidence >= LOW_CONFIDENCE


@pytest.mark.parametrize(
    "line", [line for each in MANNERS.values() for line in each.stock.values()]
)
def test_no_stock_line_promises_anything_specific(line):
    assert check_draft(line, thread()) == ()
    assert placeholders(line) == ()


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("Status?", "Hello Jonas,\n\nThanks"),
        ("Contract signed, Zoé?", "Hello Jonas,\n\nThanks"),
        ("Kannst du mir bitte sagen, ob das noch geht?", "Hallo Jonas,\n\ndanke"),
        ("Sehr geehrte Frau Osei, können Sie uns das bitte senden?", "Guten Tag Jonas Brandt,"),
        ("¿Puedes decirme si el pedido está listo para el lunes?", "Hola, Jonas:\n\nGracias"),
        ("Pouvez-vous me dire si la commande est prête pour lundi ?", "Bonjour Jonas,\n\nMerci"),
    ],
)
def test_a_template_is_in_the_threads_language(text, opening):
    assert template(received(text)).options[0].text.startswith(opening)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (QUESTION, {"recommendation": Recommendation.REPAIR}),
        (QUESTION, {"recommendation": Recommendation.STOP}),
        (QUESTION, {"kind": Kind.FAMILY}),
        (QUESTION, {"can_reply": False}),
        (QUESTION, {"warnings": (Risk.IMPERSONATION,)}),
        ("The surgery is on Monday. Can you cover for me?", {}),
        ("My father passed away. Can we move the call?", {}),
        ("Puoi dirmi se il contratto è pronto per la firma?", {}),
        ("Kun je mij laten weten of het rapport al klaar is?", {}),
        ("明日の会議は何時ですか", {}),
        ("Готово?", {}),
    ],
)
def test_no_template_where_a_stock_line_would_be_tactless(text, fields):
    assert template(received(text), **fields).options == ()


def test_the_owners_own_last_word_gets_a_nudge():
    drafts = template(sent(QUESTION), recommendation=Recommendation.NUDGE, needs_reply=False)
    assert MANNERS["en"].stock["nudge"] in drafts.options[0].text


async def test_one_call_gives_three_ranked_styles_that_end_in_the_sign_off(server, model):
    server.answer(Task.DRAFT, diplomatic=option("Gladly.\n\nBest,\nMira", 0.95), question="Is it?")
    drafts = await drafted(model)
    assert [draft.style for draft in drafts.options] == ["diplomatic", "concise", "detailed"]
    assert drafts.options[0].text == "Gladly.\n\nBest,\nMira"
    assert drafts.options[1].text.endswith("it.\n\nThanks,\nMira")
    assert (drafts.source, drafts.question, len(server.requests)) == ("model", "Is it?", 1)
    assert TypeAdapter(Drafts).validate_json(TypeAdapter(Drafts).dump_json(drafts)) == drafts


async def test_the_prompt_has_the_voice_and_no_one_elses_facts(server, claude):
    past = [*PAST, sent("Your discount is secret.", to=(OTHER_CLIENT,))]
    profile = profile_with(brand_voice={"tone": "warm", "avoid": ["jargon"]})
    await drafted(claude, past=past, profile=profile, instruction="Say yes, but Thursday")
    (request,) = server.requests
    assert request.model == "claude-sonnet-5-6"
    assert "tone: warm; avoid: jargon" in request.prompt
    assert "The kiln is free again." in request.prompt
    assert "<instruction>Say yes, but Thursday</instruction>" in request.prompt
    assert "discount" not in request.prompt


async def test_a_repair_and_a_nudge_are_asked_for_as_such(server, claude):
    await drafted(claude, recommendation=Recommendation.REPAIR)
    await drafted(claude, sent(QUESTION), recommendation=Recommendation.WAIT)
    assert "calm and accountable" in server.requests[0].prompt
    assert "low-pressure" in server.requests[1].prompt


async def test_confidence_drops_for_a_stranger_and_for_a_thin_thread(server, claude):
    results = [
        await drafted(claude),
        await drafted(claude, past=[]),
        await drafted(claude, received("Well?"), past=[]),
    ]
    assert [drafts.options[0].confidence for drafts in results] == [0.9, 0.75, 0.6]


async def test_model_text_is_cleaned_and_bounded(server, claude):
    server.answer(
        Task.DRAFT,
        concise=option("Pay\u202e\x1b with\r\n\n\n\n4111\u200b111111111111\nMira", confidence=95),
        detailed=option("long " * 600),
        diplomatic=option("\u200b ..."),
    )
    (draft,) = (await drafted(claude)).options
    assert draft.text == "Pay with\n\n[masked card number]\nMira"
    assert draft.confidence < LOW_CONFIDENCE


@pytest.mark.parametrize("fault", [fault for fault in Fault if fault is not Fault.HANG])
async def test_every_failure_ends_in_a_template_that_says_why(server, model, fault):
    server.fail(fault)
    drafts = await drafted(model)
    assert drafts.options == template().options
    assert "model" in drafts.note


async def test_private_mail_is_not_sent_and_the_note_says_so(server, claude):
    drafts = await drafted(claude, profile=profile_with(private={"senders": [CLIENT.email]}))
    assert (drafts.source, drafts.note, server.requests) == ("template", PRIVATE, [])


async def test_an_impostor_gets_no_draft_and_a_suspect_thread_no_examples(server, claude):
    assert (await drafted(claude, warnings=(Risk.IMPERSONATION,))).options == ()
    await drafted(claude, warnings=(Risk.PROMPT_INJECTION,))
    (request,) = server.requests
    assert "kiln is free" not in request.prompt


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(planted)
async def test_no_planted_secret_reaches_the_model_or_comes_back(server, claude, planted):
    secret, told = planted
    server.draft(told, question=told)
    drafts = await drafted(
        claude,
        received(told, subject=told, sender=Address(CLIENT.email, told), cc=(Address("", told),)),
        past=[sent(told)],
        profile=profile_with(context=told, brand_voice=told),
        instruction=told,
    )
    assert drafts.source == "model"
    assert secret not in str(server.requests[-1].body) + repr(drafts)
