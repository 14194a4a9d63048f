import re
from pathlib import Path

import pytest

import triage
from triage.text.word_lists import LANGUAGES, WordLists

ROOT = Path(triage.__file__).parent
PACKAGES = sorted(
    ".".join(file.relative_to(ROOT.parent).parts[:-2]) for file in ROOT.glob("**/words/en.txt")
)


@pytest.mark.parametrize("package", PACKAGES)
def test_lists_are_well_formed_and_of_one_kind_in_every_language(package):
    kinds = {}
    for name, listed in WordLists(package).lists():
        assert listed.kind in ("", "words", "stems")
        assert kinds.setdefault(name, listed.kind) == listed.kind, name
        for phrase, _ in listed.entries:
            assert not re.search(r"[()|@]", re.sub(r"\([^()@]*\)", "", phrase)), phrase


@pytest.mark.parametrize("package", ["triage.deadlines", "triage.extracts", "triage.scoring"])
def test_every_language_has_the_same_lists(package):
    names = {frozenset(dict(WordLists(package, code).lists())) for code in LANGUAGES}
    assert len(names) == 1


@pytest.mark.parametrize(
    ("found", "meaning"), [("next-week", "next week"), ("montagabend", "monday")]
)
def test_a_match_has_a_meaning_however_it_was_spelled(found, meaning):
    assert WordLists("triage.drafting").meaning("days", found) == meaning


def test_a_template_names_lists_and_keeps_its_own_groups():
    pattern = WordLists("triage.deadlines", "fr").pattern(r"(?P<months>\d+) <months>")
    assert pattern.fullmatch("3 fevrier")["months"] == "3"


def test_a_misspelt_name_is_an_error_and_not_an_empty_list():
    with pytest.raises(KeyError, match="no word list 'month'"):
        WordLists("triage.deadlines").pattern("<month>")
