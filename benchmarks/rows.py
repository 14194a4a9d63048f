"""Files with a line of JSON for each mail, for a model to answer or to label."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bot.errors import UserError

PROJECT = Path(__file__).resolve().parents[1]

Row = dict[str, Any]


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8-sig").split("\n") if line.strip()]


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    if path.resolve().is_relative_to(PROJECT):
        raise UserError("The rows hold real mail. Write them outside the project.")
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), "utf-8")
