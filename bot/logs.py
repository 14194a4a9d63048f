"""Logs as JSON lines that hold ids, never mail.

An exception's text can quote its input, and a library's message can quote a payload, so of those
only the type and the place are written.
"""

import json
import logging
import traceback
from datetime import UTC, datetime

_STANDARD = {*logging.makeLogRecord({}).__dict__, "message", "asctime"}


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
        }
        if record.name.partition(".")[0] == "bot":
            line["event"] = record.getMessage()
            line |= {key: value for key, value in vars(record).items() if key not in _STANDARD}
        else:
            line["event"] = f"{record.funcName}:{record.lineno}"
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])
            line["error"] = record.exc_info[0].__name__
            line["stack"] = [f"{frame.filename}:{frame.lineno}" for frame in frames[-12:]]
        return json.dumps(line, default=str)


def configure_logging(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # It warns of each try to reconnect.
    logging.getLogger("bot").setLevel(level)
