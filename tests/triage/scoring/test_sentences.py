from triage.scoring.sentences import sentences_of


def test_wrapped_lines_and_titles_end_no_sentence():
    first = "Dr. Abara asked whether the results from the second round of"
    assert sentences_of(f"{first}\ntests are in. Are they?") == [
        f"{first} tests are in.",
        "Are they?",
    ]
