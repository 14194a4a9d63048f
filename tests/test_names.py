import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_exceptions_share_a_name():
    classes = [
        node
        for package in ("bot", "triage")
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.ClassDef)
    ]
    exceptions = {"Exception"}
    for _ in range(5):  # No family of them is deeper than this.
        exceptions |= {one.name for one in classes if exceptions & set(map(ast.unparse, one.bases))}

    names = Counter(one.name for one in classes if one.name in exceptions)
    assert names["MailboxError"] == names["WrongClient"] == max(names.values()) == 1
