"""The real reader. Its encoder is downloaded once, into the Hugging Face cache."""

from huggingface_hub.constants import HF_HUB_CACHE

from bot.reader import open_reader

ENCODER_CACHE = {"HF_HUB_CACHE": HF_HUB_CACHE, "HF_HUB_OFFLINE": "1"}
"""For a process with a home of its own."""


def read(message):
    return open_reader(None).read(message)
