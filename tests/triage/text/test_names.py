import pytest

from triage.text.names import name_key


@pytest.mark.parametrize(
    "name", ["Dr. Rosa Klein", "KLEIN, Rósa", "Rosa|Klein (Sales)", "Rоsа Κlеin", "Rօsɑ Klein"]
)
def test_a_name_has_one_key_however_it_is_written(name):
    assert name_key(name) == {"rosa", "klein"}


@pytest.mark.parametrize("name", ["Rosa", "Customer Support", "هاله الهاشمي", "סיון לוין"])
def test_a_first_name_a_department_or_a_name_with_no_latin_look_has_no_key(name):
    assert not name_key(name)


def test_a_greek_capital_passes_for_the_latin_one_that_it_looks_like():
    assert name_key("Ηans Μeier") == name_key("Hans Meier")
