import numpy as np

from bot.reader import downloaded
from triage.reader import encoder
from triage.reader.encoder import SessionOptions
from triage.reader.pretrained import Pretrained


def with_unsigned_weights():
    options = SessionOptions()
    options.add_session_config_entry("session.x64quantprecision", "1")
    return options


def test_no_sum_overflows_on_this_processor(monkeypatch):
    """With unsigned weights none can, on any processor."""
    pretrained = Pretrained(downloaded())
    tokens = pretrained.tokenize("The cellar is filling with water. Can you come at once?")
    here = encoder.Encoder(pretrained).log_odds(tokens)
    monkeypatch.setattr(encoder, "SessionOptions", with_unsigned_weights)
    for ours, unsigned in zip(here, encoder.Encoder(pretrained).log_odds(tokens), strict=True):
        np.testing.assert_allclose(ours, unsigned, atol=1e-4)
