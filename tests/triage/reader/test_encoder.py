import numpy as np

from bot.reader import downloaded
from triage.reader import encoder
from triage.reader.pretrained import Pretrained


def test_the_unsigned_sums_of_an_older_processor_give_the_same_result(monkeypatch):
    pretrained = Pretrained(downloaded())
    tokens = pretrained.tokenize("The cellar is filling with water. Can you come at once?")
    here = encoder.Encoder(pretrained).log_odds(tokens)
    monkeypatch.setattr(encoder, "has_vnni", lambda: False)
    for ours, unsigned in zip(here, encoder.Encoder(pretrained).log_odds(tokens), strict=True):
        np.testing.assert_allclose(ours, unsigned, atol=1e-4)
