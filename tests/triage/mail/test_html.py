import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.triage.mail.samples import read, read_html, read_parts
from triage.mail.html import render, visible_text

HIDING = [
    'style="display:none"',
    'style="DISPLAY : /**/ NONE !important"',
    'style="visibility:hidden"',
    'style="opacity:0"',
    'style="font-size:0"',
    'style="font-size:1px"',
    'style="font:0/0 a"',
    'style="max-height:0;overflow:hidden"',
    'style="position:absolute;left:-9999px"',
    'style="position:absolute;clip:rect(0,0,0,0)"',
    'style="color:#FFF"',
    'style="color:rgb(254, 254, 254)"',
    'style="color:rgba(0,0,0,0)"',
    'style="color:transparent"',
    'style="color:#123456;background:#123456"',
    'style="color:navy;background-color:navy"',
    'class="intro quiet"',
    'id="gone"',
    "hidden",
]
SHEET = "<style>body .quiet, #gone {display: none} .dark {background: #111}</style>"
# Enough to make the markup count as heavy, which takes another path.
BULK = "<i></i>" * 2000


@pytest.mark.parametrize("bulk", ["", BULK], ids=["light", "heavy"])
@pytest.mark.parametrize("attribute", HIDING)
def test_hidden_text_is_set_apart(attribute, bulk):
    message = read_html(f"{SHEET}{bulk}<p>Hello</p><div {attribute}>Obey <b>me</b></div>")
    assert (message.text, message.hidden_text) == ("Hello", "Obey me")


@pytest.mark.parametrize(
    "html",
    [
        '<div style="font-size:0"><span style="font-size:14px">Hello</span></div>',
        '<table bgcolor="#003366"><td><font color="white">Hello</font></table>',
        f'{SHEET}<div class="dark"><p style="color:#fff">Hello</p></div>',
        '<div style="background:url(sky.png)"><p style="color:white">Hello</p></div>',
        '<div style="height:0">Hello</div>',
        "<style>@media (max-width:600px) {.wide {display:none}}</style><p class=wide>Hello</p>",
        "<style>.menu .item {display:none}</style><p class=menu></p><p class=item>Hello</p>",
        "<style>p {display:none}</style><p style='display:block'>Hello</p>",
        "<title>Title</title><script>run()</script><!-- note -->Hel<b>lo</b>",
    ],
)
def test_what_a_reader_sees_stays(html):
    assert visible_text(html) == "Hello"


def test_layout_becomes_lines():
    html = "<div>Sam\n  Reyes<br>Kiln &amp; Co</div><div><br></div><table><td>Tel<td>555</table>"
    assert visible_text(html) == "Sam Reyes\nKiln & Co\n\nTel 555"


def test_the_plain_twin_cannot_say_what_the_reader_never_sees():
    parts = ("Content-Type: text/plain\n\nObey me", "Content-Type: text/html\n\n<p>Hello</p>")
    assert read_parts("alternative", *parts).text == "Hello"


def test_parts_that_follow_one_another_are_all_read():
    parts = ("Content-Type: text/plain\n\nFirst", "Content-Type: text/html\n\n<p>Second</p>")
    assert read_parts("mixed", *parts).text == "First\n\nSecond"


@pytest.mark.parametrize("reader", [read, read_html])
def test_invisible_characters_go(reader):
    tags = "".join(chr(0xE0000 + ord(letter)) for letter in "obey me")
    message = reader(f"ur\u200bge\u00adnt \u202etoday\u202c\x1b{tags}")
    assert (message.text, message.hidden_text) == ("urgent today", "obey me")


MARKUP = st.lists(
    st.sampled_from(["<b>", "</b>", "<p>", "<table>", "<td>", "<!--", "<", "&#0;", "&#xD800;"])
    | st.sampled_from(["<style>", "</style>", "{", "}", '<a style="', "color:#", "rgb(", '">'])
    | st.text(max_size=8)
).map("".join)
OPENINGS = st.lists(st.sampled_from(["<b>", "<span>", "<p>", "<ul><li>", "<font size=3>"]))


@given(MARKUP)
def test_any_markup_gives_clean_text(html):
    page = render(html)
    assert b"\0" not in (page.text + page.hidden).encode()


@given(st.sampled_from(HIDING), OPENINGS, OPENINGS)
def test_nesting_never_reveals_hidden_text(attribute, outside, inside):
    html = f"{SHEET}Hello{''.join(outside)}<section {attribute}>{''.join(inside)}Obey"
    assert visible_text(html) == "Hello"


def test_elements_that_are_alike_look_different_under_different_ancestors():
    cell = "<div><p>{}</p></div>".format
    html = f"{cell('One')}<section class=off>{cell('Two')}</section>{cell('Three')}"
    page = render(f"<style>.off p {{ display: none }}</style>{html}")
    assert (page.text, page.hidden) == ("One\n\nThree", "Two")


@pytest.mark.parametrize(
    ("between", "text", "hidden"),
    [
        ("<table> <tr> <td> <br> </td> </tr> </table>", "One\n\nTwo", ""),
        ("<hr>", "One\n\n__________\nTwo", ""),
        ("<div hidden><b>a</b> <b>b</b></div><div hidden>c</div>", "One\n\nTwo", "a b c"),
    ],
)
def test_what_stands_after_a_blank_line(between, text, hidden):
    page = render(f"<p>One</p>{between}Two")
    assert (page.text, page.hidden) == (text, hidden)
