import subprocess
import sys
import time
from html import escape

import emoji
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.slack.composer import compose
from bot.demo.slack.shortcodes import with_shortcodes
from bot.slack.typed import words_of_field, words_of_message

EMOJI = [each for each, facts in emoji.EMOJI_DATA.items() if facts["status"] == 2]
TOKENS = """
    yes für 日本語 & < > &amp; &lt; &amp;lt; <b> <@U1> <!channel> <a|b> R&D 2*3*4 snake_case_name
    __init__ ** *bold* _slanted_ ~struck~ `x<y` *_both_* 10:30:45 a:b:c 1:100:5 :not_an_emoji:
    a.example www.a.example/x?y=1&z=2 https://a.example/:x:/r?a=1&b=2 (http://a.example) a.example,
    bo@x.example <bo@x.example> +4712345678 555-123-4567 *a.example* Thanks👍🏽 10:30😄 😄😄
"""
LINES = st.builds(
    lambda start, words: start + " ".join(words),
    st.sampled_from(["", "", "> "]),
    st.lists(st.sampled_from(TOKENS.split()) | st.sampled_from(EMOJI), min_size=1, max_size=8),
)
TYPING = st.lists(LINES | st.just(""), max_size=6).map(lambda lines: "\n".join(lines).strip())


def text(words, **style):
    return {"type": "text", "text": words, "style": style}


def section(*runs, kind="section"):
    return {"type": f"rich_text_{kind}", "elements": list(runs)}


def listed(style, *items, **more):
    return section(*(section(text(item)) for item in items), kind="list") | {"style": style} | more


def message(*parts, markup=""):
    return {"text": markup, "blocks": [{"type": "rich_text", "elements": list(parts)}]}


@given(TYPING)
def test_typing_comes_back_from_the_blocks_the_text_alone_and_a_field(typed):
    sent = compose(typed)
    assert words_of_message(sent) == typed
    assert words_of_message({"text": sent["text"]}) == typed
    assert words_of_field(with_shortcodes(escape(typed, quote=False))) == typed


@given(st.text("ab*_~&<>|;@#./ \n\t😄é"))
def test_any_characters_come_back(typed):
    typed = typed.replace("* ", "*").strip()  # That would start a list.
    assert words_of_message(compose(typed)) == typed


def test_every_emoji_comes_back_from_a_field():
    assert [each for each in EMOJI if words_of_field(with_shortcodes(each)) != each] == []


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("&amp;lt; &lt;3 &quot;", "&lt; <3 &quot;"),
        ("<http://a.example|a.example>", "a.example"),
        ("<https://a.example/?x=1&amp;y=2>", "https://a.example/?x=1&y=2"),
        ("<https://a.example/p|the plan>", "the plan (https://a.example/p)"),
        ("<https://b.example|a.example>", "a.example (https://b.example)"),
        ("<https://a.example/long/path|a.example/lo…>", "https://a.example/long/path"),
        ("<mailto:a@b.example|Ann>", "Ann (a@b.example)"),
        ("<tel:5551234567|(555) 123-4567>", "(555) 123-4567"),
        ("<@U1> <@U2|bo> <#C1|sales> <#C2|>", "@someone @bo #sales #channel"),
        ("<!here> <!subteam^S1|@ops> <!subteam^S2>", "@here @ops @group"),
        ("<!date^1^{date}|1 May>", "1 May"),
    ],
)
def test_markup(markup, words):
    assert words_of_message({"text": markup}) == words


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (":+1::skin-tone-4::tada:", "👍🏽🎉"),
        (":woman-shrugging::skin-tone-2: :point_up::skin-tone-6:", "🤷🏻‍♀️ ☝🏿"),
        (":handshake::skin-tone-2-6:", "🫱🏻‍🫲🏿"),
        (":flag-no: :us: :flag-scotland:", "🇳🇴 🇺🇸 🏴󠁧󠁢󠁳󠁣󠁴󠁿"),
        (":large_green_circle: :male-cook: :man-girl: :satellite:", "🟢 👨‍🍳 👨‍👧 🛰️"),
        ("Done::white_check_mark: a:slightly_smiling_face:b", "Done:✅ a🙂b"),
    ],
)
def test_slacks_names_for_emoji(value, words):
    assert words_of_field(value) == words


@pytest.mark.parametrize(
    "value",
    [
        ":partyparrot:",
        ":flag-zz:",
        "2001:db8::ab:cd",
        "std::link::x",
        "R&D <a.example|b> <https://a.example>",
        "",
    ],
)
def test_what_only_looks_rewritten_stays_in_a_field(value):
    assert words_of_field(value) == value


def test_entities_and_link_markup_are_undone_in_a_field_too():
    value = "R&amp;D: <mailto:ann@a.example|ann@a.example>, &amp;lt;"
    assert words_of_field(value) == "R&D: ann@a.example, &lt;"


def test_lists_quotes_and_code_become_plain_lines():
    sent = message(
        section(text("Plan:\n")),
        listed("ordered", "one\nmore"),
        listed("bullet", "inner", indent=1),
        listed("ordered", "two", offset=1),
        section(text("\n")),
        section(text("said\n\nso"), kind="quote"),
        section(text("if a < b:\n    :smile:"), kind="preformatted"),
        section(text("Not "), text("Tue ", strike=True), text("Wed", bold=True)),
    )
    assert words_of_message(sent) == (
        "Plan:\n1. one\n   more\n   - inner\n2. two\n\n> said\n>\n> so\n"
        "if a < b:\n    :smile:\nNot ~Tue~ *Wed*"
    )


def test_mentions_and_emoji_in_blocks():
    runs = section(
        {"type": "user", "user_id": "U1"},
        {"type": "user", "user_id": "U2"},
        {"type": "channel", "channel_id": "C1"},
        {"type": "emoji", "name": "wave", "skin_tone": 3},
        {"type": "emoji", "name": "partyparrot"},
        {"type": "a_new_kind", "text": "!"},
    )
    sent = message(runs, markup="<@U1><@U2><#C1|sales>")
    assert words_of_message(sent, {"U1": "Bo"}) == "@Bo@someone#sales👋🏼:partyparrot:!"


def test_a_file_alone_has_no_words():
    assert words_of_message({"subtype": "file_share", "text": ""}) == ""


@pytest.mark.parametrize("piece", ["<", "<a|", ":", ":a", ":smile:", "&", "a", " ", ":+1::skin"])
def test_long_texts_take_little_time(piece):
    started = time.process_time()
    words_of_message({"text": piece * 40_000})
    words_of_message(message(section(text(piece * 40_000, bold=True))))
    assert time.process_time() - started < 2


def test_the_emoji_table_is_not_loaded_for_ordinary_text():
    script = (
        "import sys; from bot.slack.typed import words_of_field;"
        "words_of_field('At 10:30:45, see https://a.example'); sys.exit('emoji' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
