class Refusal(Exception):
    """Slack's `{"ok": false}` answer: its error code, and what was wrong."""

    def __init__(self, error: str, detail: str = "") -> None:
        super().__init__(f"{error}: {detail}" if detail else error)
        self.error = error
        self.detail = detail
