import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.triage.mail.samples import read, read_html
from tests.triage.model.secrets import planted
from triage.gist.spans import links_of, spans_of
from triage.model.redaction import mask_message

TOKEN = "Zk39dK2mQp7xW4nB8vT1"


def spans(message):
    return spans_of(mask_message(message).text, links_of(message.text, message.links))


def live(message):
    return [(span.text, span.target.url) for span in spans(message) if span.target]


def test_an_address_whose_token_is_masked_still_works():
    url = f"https://a.example/reset/{TOKEN}"
    assert live(read(f"password: Kettle77!x\n\nGo to {url}. Or www.b.example/a_(b)!")) == [
        ("https://a.example/reset/[masked key]", url),
        ("www.b.example/a_(b)", "https://www.b.example/a_(b)"),
    ]


def test_a_wrapped_address_is_joined_and_a_short_one_takes_no_word_with_it():
    start = f"https://a.example/invite/accept?team=kilnworks&token={TOKEN}"
    assert live(read(f"{start}\n{TOKEN}\n\nBye"))[0][1] == start + TOKEN
    assert live(read("https://a.example/map\nB12\n\nis the room"))[0][1] == "https://a.example/map"


def test_an_address_as_a_label_leads_where_its_link_does():
    message = read_html('<a href="https://other.example/">https://bank.example/</a>')
    assert live(message) == [("https://bank.example/", "https://other.example/")]


@pytest.mark.parametrize("url", ["ftp://a.example/b", "https://a.example@b.example/", "https://."])
def test_other_addresses_stay_text(url):
    assert not live(read(f"See {url} now"))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(planted, min_size=1, max_size=3))
def test_links_keep_their_places_among_masks(told):
    rows = (f'<p>{one}</p><p>See <a href="https://a.example/">plan</a></p>' for _, one in told)
    message = read_html("".join(rows).replace("\n", "<br>"))
    assert "".join(span.text for span in spans(message)) == mask_message(message).text.text
    assert live(message).count(("plan", "https://a.example/")) == len(told)
