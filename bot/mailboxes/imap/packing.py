"""A cursor as text. It is read with every transaction, so it is kept small."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import Any

from bot.domain.mailbox_errors import CursorExpired


def pack(kind: str, *fields: object) -> str:
    return f"{kind}:{b64encode(zlib.compress(json.dumps(fields).encode())).decode()}"


def unpack(kind: str, text: str) -> Any:
    its_kind, _, packed = text.partition(":")
    if its_kind != kind:
        raise CursorExpired("the mailbox was read in another way until now")
    return json.loads(zlib.decompress(b64decode(packed)))
