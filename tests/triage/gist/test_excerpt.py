import random
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.threads import PROFILE, mail, meant, thread
from tests.triage.model.cast import received
from tests.triage.model.secrets import planted
from triage.gist.background import background_of
from triage.gist.excerpt import asks_of, excerpt_of, line_of
from triage.mail.message import Automation, Quote
from triage.mail.quotes import FORWARD_MARKER
from triage.model.redaction import mask_message

ADA = "Ada Finch <ada@meadowfarm.example>"
FILLER = [
    "The orchard looks well after all that rain.",
    "We moved the ewes to the upper field, where the grass is better.",
    "The new hand has settled in and gets on with everybody.",
    "Our neighbours have finally mended their side of the wall.",
    "There was a good crowd at the village show, despite the wind.",
    "The old tractor still starts, to general surprise.",
]
CHAT = " ".join(FILLER)


def excerpt(text, **fields):
    return excerpt_of(received(text, **fields))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (
            "Hi Mira,\n\nThe roof comes to £18,400.\n\nHappy to go ahead?\n\nBest,\nJonas",
            "The roof comes to £18,400. Happy to go ahead?",
        ),
        (
            "Two things:\n\n1. which glaze?\n2. How many? Roughly.\n\nThat is all.",
            "Two things:\n1. which glaze?\n2. How many? Roughly.\nThat is all.",
        ),
        ("Bring these:\ngloves\nboots", "Bring these:\ngloves\nboots"),
        ("It is booked.\nDate: 3 May\nFee: $40", "It is booked.\nDate: 3 May\nFee: $40"),
        (
            "We fired the second batch this morning and most of it came out well, said\nTom.",
            "We fired the second batch this morning and most of it came out well, said Tom.",
        ),
        ("It came.\nThanks,\nJonas\nHead of stores, Client Ltd.", "It came."),
        ("It came.\nThanks!\nOne was cracked.\n\nJonas", "It came. One was cracked."),
        ("It came.\n\nJonas\n\nP.S. It is blue. Very.", "It came. P.S. It is blue. Very."),
        ("Here it is. Love it.", "Here it is. Love it."),
        (
            "Which day suits?\n- Monday\n- Best Western",
            "Which day suits?\n- Monday\n- Best Western",
        ),
        ("Sehr geehrte Frau Roe,\n\nes ist da.\n\nViele Grüße\nBen", "es ist da."),
        ("Buenos días, Ada:\n\nYa llegó.\n\nUn saludo,\nBen", "Ya llegó."),
        ("See https://a.example/reset/Zk39dK2mQp7xW4 now.", "See [link to a.example] now."),
        ("Morning suits me.", "Morning suits me."),
        ("Thanks!", "Thanks!"),
        (f"FYI\n\n{FORWARD_MARKER}\nFrom: Tom\n\nIt broke.", "FYI"),
        ("", ""),
    ],
)
def test_short_mail_is_shown_whole_without_its_frame(text, shown):
    assert excerpt(text) == shown


def test_a_longer_mail_shows_every_ask_in_order_with_its_figures():
    asks = ["Can you come on site?", "Who holds the gate key?", "Is the mare insured?"]
    numbered = "\n".join(f"{n}. {ask}" for n, ask in enumerate(asks, 1))
    found = excerpt_of(mail(ADA, f"{CHAT}\n\nThe barn will cost €9,200. {CHAT}\n\n{numbered}"))
    assert "…" in found
    assert "€9,200" in found and found.endswith(numbered)


def test_an_ask_comes_with_what_it_points_at_or_lists():
    text = f"{CHAT} The farrier wants a new rasp. Can you order it? {CHAT}"
    assert "The farrier wants a new rasp. Can you order it?" in excerpt(text)
    listed = "Please send these:\n- the deed\n- both passports"
    assert listed in excerpt(f"{CHAT} {CHAT}\n\n{listed}\n\n{CHAT}")


@pytest.mark.parametrize(
    "hint",
    [
        "The foal is thriving, and maybe you could look in on her when passing.",
        "It would be so helpful to have a word about the pony.",
        "Please bring the old harness back.",
        "Vielleicht könntest du einmal nach dem Fohlen sehen.",
        "Me encantaría que vinieras a ver el potro.",
        "Vous pourriez passer voir le poulain.",
    ],
)
def test_a_gentler_ask_that_the_reader_missed_is_shown_too(hint):
    ask = "Can you order a rasp?"
    message = meant(ADA, f"{ask} {CHAT} {CHAT} {hint} {CHAT}")
    found = excerpt_of(message, ask)
    assert ask in found and hint in found


def test_an_ask_past_what_the_reader_read_is_shown():
    assert "Could you ring me?" in excerpt_of(mail(ADA, f"{CHAT} " * 20 + "Could you ring me?"))


def test_asks_that_find_no_room_are_counted_and_the_chief_one_stays():
    asks = [f"Could you check the water trough in paddock {n}?" for n in range(30)]
    text = excerpt_of(received(" ".join(asks)), asks[-1])
    assert asks[-1] in text
    assert text.endswith(f"[+{sum(ask not in text for ask in asks)} more asks]")


def test_notices_and_mail_that_asks_nothing_stay_brief():
    assert len(excerpt(f"{CHAT} {CHAT}")) <= 200
    notice = excerpt(f"{CHAT} Please pay $40.", automation=Automation.NOTIFICATION)
    assert len(notice) <= 200 and "Please pay $40." in notice


def test_a_remark_is_one_line_and_another_message_gives_all_its_asks():
    message = received(f"{CHAT}\n- Which glaze?\n- How many?")
    assert asks_of(message, "How many?") == "- Which glaze? - How many?"
    assert asks_of(received("Any news?"), "Is the kiln free?") == "Is the kiln free? Any news?"
    assert line_of(received(f"{FORWARD_MARKER}\nFrom: Tom\n\nIt broke.")) == "It broke."


def everything_shown(message):
    background = background_of(message, thread(message), PROFILE)
    return {
        700: excerpt_of(message),
        400: background.excerpt if background else "",
        401: asks_of(message, ""),
        200: line_of(message),
        60: line_of(message, 60),
    }


@settings(derandomize=True, max_examples=60, deadline=None)
@given(planted, st.randoms(use_true_random=False), st.sampled_from(["text", "quote", "forward"]))
def test_no_excerpt_shows_what_masking_hides(told, chance, cue_in):
    secret, sentence = told
    cued = f"{' '.join(chance.choices(FILLER, k=chance.randrange(12)))}\n\n{sentence}\n\nIs it $5?"
    again = f"{' '.join(chance.choices(FILLER, k=chance.randrange(12)))} Can you try {secret} now?"
    message = {
        "text": received(cued, quoted=Quote("Tom", again)),
        "quote": received(again, quoted=Quote("Tom", cued)),
        "forward": received(f"{again}\n\n{FORWARD_MARKER}\n\n{cued}"),
    }[cue_in]
    if not any(secret in part.text for part in mask_message(message)):
        assert not any(secret in text for text in everything_shown(message).values())


BITS = [
    *FILLER,
    "Why?",
    "Please do",
    "\n",
    "\n\n",
    "\n- ",
    "\n2. ",
    "$40",
    "x" * 900,
    "漢字。",
    "…",
]
BITS += ["Thanks,\n", "https://a.example/b", FORWARD_MARKER, "\nFrom: ", "?", ":", "word " * 90]


@pytest.mark.parametrize("seed", range(8))
def test_bounds_hold_whatever_the_text(seed):
    chance = random.Random(seed)
    for _ in range(20):
        text, quoted = (" ".join(chance.choices(BITS, k=chance.randrange(40))) for _ in range(2))
        for limit, shown in everything_shown(received(text, quoted=Quote("", quoted))).items():
            assert len(shown) <= limit
            assert "\n\n" not in shown and FORWARD_MARKER not in shown
            assert limit in (700, 400) or "\n" not in shown


@pytest.mark.parametrize(
    "unit", ["a{}? ", "- b{}\n", "please c{}: ", "http://d{}.example ", "[", "\n"]
)
def test_the_longest_text_takes_little_time(unit):
    message = received("".join(map(unit.format, range(20_000)))[:20_000])
    start = time.process_time()
    everything_shown(message)
    assert time.process_time() - start < 3
