"""Replies as revision 0007 stored them."""

from importlib import import_module

from pydantic import TypeAdapter

from bot.domain.reply import Reply, Source

SIGNATURE = "Ines Marlow\nQuarry Studio"
ENVELOPE = {
    "sender": {"email": "ines@quarry.example"},
    "to": [{"email": "tobias@quarry.example"}],
    "cc": [],
    "subject": "Re: Layouts",
    "in_reply_to": "",
    "references": [],
}
DRAFTS = {
    "options": [{"text": "The second.\n\nBest,\nInes"}, {"text": "I will pay $900."}],
    "source": "model",
    "question": "Which?",
}
FLAG = {"label": 'Amount "$900"', "supported": False}


def upgraded(**more):
    answers = [{"drafts": DRAFTS, "chosen": 1, "flags": [FLAG]}]
    old = {"envelope": ENVELOPE, "signature": SIGNATURE, "answers": answers, **more}
    migration = import_module("bot.store.migrations.versions.0008_typed_answers")
    return TypeAdapter(Reply).validate_python(migration._reply(old))


def test_the_chosen_style_keeps_its_number_and_the_others_say_that_they_are_unchecked():
    reply = upgraded()

    assert [(one.text, one.flags[0].label[:12]) for one in reply.answers] == [
        (f"I will pay $900.\n\n{SIGNATURE}", 'Amount "$900'),
        (f"The second.\n\nBest,\n{SIGNATURE}", "⚠️ Not check"),
    ]
    assert reply.question == "Which?"


def test_an_edit_is_still_what_its_approve_sends():
    for text in ("Neither.", f"Neither.\n\n{SIGNATURE}", f"Neither.\n{SIGNATURE}"):
        reply = upgraded(edit=text)
        picked = reply.answers[reply.picked]
        assert (picked.text, picked.source) == (text, Source.EDITED)
