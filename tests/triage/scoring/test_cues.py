import pytest

from triage.scoring.cues import read


@pytest.mark.parametrize(
    ("text", "cue", "holds"),
    [
        ("This is urgent.", "urgent", True),
        ("This isn't urgent.", "urgent", False),
        ("No, this is urgent.", "urgent", True),
        ("Ring 999 if the server is down.", "crisis", False),
        ("Please find the notes attached.", "ask", False),
        ("Please find the notes attached, and please sign them.", "ask", True),
        ("I did not get your email.", "boundary", False),
    ],
)
def test_denied_supposed_and_courteous_cues_do_not_count(text, cue, holds):
    assert (cue in read(text).cues) is holds
