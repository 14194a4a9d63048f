"""The real reader. Its encoder is downloaded once, into the Hugging Face cache."""

from bot.reader import downloaded, open_reader


def encoder_cache():
    """The environment in which a process with a home of its own finds the encoder, offline."""
    cache = downloaded().parents[2]  # The encoder is in CACHE/MODEL/snapshots/REVISION.
    return {"HF_HUB_CACHE": str(cache), "HF_HUB_OFFLINE": "1"}


def read(message):
    return open_reader(None).read(message)
