"""The pretrained encoder's two files: its vocabulary and its weights."""

import json
from io import SEEK_CUR
from math import prod
from pathlib import Path
from threading import Lock
from weakref import finalize
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from triage.reader import ENCODER, VOCABULARY, WEIGHTS

WIDTH = 384
# Enough to tell another model, a copy that was cut short, or a Git LFS pointer.
_FINGERPRINTS = {VOCABULARY: (5_069_051, 0xC1B3389C), WEIGHTS: (470_641_600, 0x4A721821)}
_SAMPLE, _SKIPPED = 2**12, 2**20 - 2**12
_WORDS = "embeddings.word_embeddings.weight"
UNKNOWN = 3

Floats = NDArray[np.float32]


class WrongEncoder(Exception):
    """The folder does not hold the encoder that the adapter was trained on."""


class Pretrained:
    """Reads by offset. The word table takes 384 MB, and `safetensors` loads or maps all of it."""

    def __init__(self, folder: Path) -> None:
        try:
            for name, fingerprint in _FINGERPRINTS.items():
                if _fingerprint(folder / name) != fingerprint:
                    raise WrongEncoder(f"{folder / name} is incomplete, or is not from {ENCODER}")
            self._pieces = SentencePieceProcessor(model_proto=(folder / VOCABULARY).read_bytes())
            self._file, self._lock = (folder / WEIGHTS).open("rb", buffering=0), Lock()
            finalize(self, self._file.close)
            length = int.from_bytes(self._file.read(8), "little")
            self._index, self._start = json.loads(self._file.read(length)), 8 + length
        except OSError as error:
            raise WrongEncoder(f"{error.filename} cannot be read ({error.strerror})") from None
        except (RuntimeError, ValueError):
            raise WrongEncoder(f"The encoder in {folder} is damaged") from None

    def tokenize(self, text: str) -> list[int]:
        # The encoder numbers its pieces one higher than SentencePiece does.
        return [piece + 1 if piece else UNKNOWN for piece in self._pieces.encode(text)]

    def tensor(self, name: str) -> Floats:
        shape = self._index[name]["shape"]
        return self._values(name, 0, prod(shape)).reshape(shape)

    def embed(self, tokens: list[int]) -> Floats:
        return np.stack([self._values(_WORDS, token * WIDTH, WIDTH) for token in tokens])

    def _values(self, name: str, first: int, count: int) -> Floats:
        with self._lock:
            self._file.seek(self._start + self._index[name]["data_offsets"][0] + 4 * first)
            return np.frombuffer(self._file.read(4 * count), np.float32)


def _fingerprint(path: Path) -> tuple[int, int]:
    """Its size, and a checksum of the start of each megabyte. All of it would slow every start."""
    checksum = 0
    with path.open("rb") as file:
        while sample := file.read(_SAMPLE):
            checksum = crc32(sample, checksum)
            file.seek(_SKIPPED, SEEK_CUR)
    return path.stat().st_size, checksum
