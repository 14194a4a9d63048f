from triage.text.notation import Entry, WordList, parse, spellings

SOURCE = """
@pet = cat
@pet = dog

# A comment
[chores]
feed the (@pet); wash up
[days]
0 = today; this morning
[words small]
a the
"""


def test_lists_have_kinds_macros_and_meanings():
    assert parse(SOURCE) == {
        "chores": WordList("", [Entry("feed the (cat|dog)", ""), Entry("wash up", "")]),
        "days": WordList("", [Entry("today", "0"), Entry("this morning", "0")]),
        "small": WordList("words", [Entry("a", ""), Entry("the", "")]),
    }


def test_alternatives_may_be_parts_of_words_or_empty():
    assert spellings("(big|) leak(s|)") == ["big leaks", "big leak", "leaks", "leak"]
