from hypothesis import given
from hypothesis import strategies as st

from triage.mail.quotes import FORWARD_MARKER
from triage.reader.passages import PASSAGE_TOKENS, passages_of

WORDS = st.lists(st.sampled_from(["roof", "Is", "it", "off?", "Done.", "\n\n", "x" * 300]))


def letters(text):
    return [ord(letter) for letter in text if not letter.isspace()]


@given(WORDS, WORDS)
def test_every_word_is_read_once_and_each_span_is_its_sentence(subject, words):
    subject, text = " ".join(subject), " ".join(words)
    passages = list(passages_of(subject, text, letters))

    tokens = [token for one in passages for token in one.tokens if token > 2]
    assert tokens == letters(subject)[:32] + letters(text)
    for passage in passages:
        assert len(passage.tokens) <= PASSAGE_TOKENS
        for span in passage.spans:
            assert "".join(map(chr, passage.tokens[span.tokens])) in "".join(span.sentence.split())


def test_forwarded_text_is_read_but_cannot_ask():
    [passage] = passages_of("", f"Look.\n\n{FORWARD_MARKER}\n\nWho pays?", letters)
    assert [span.sentence for span in passage.spans] == ["Look."]
    assert passage.tokens[-8:] == letters("Who pays?")
