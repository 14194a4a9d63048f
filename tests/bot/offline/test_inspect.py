from pathlib import Path

from bot.terminal import inert
from tests.bot.offline.exports import received


def test_each_file_gets_its_line_in_order_even_after_an_error(inboxcue):
    body = "Charge 4111 1111 1111 1111.\n\nSam wrote:\n> Which card?"
    Path("good.eml").write_bytes(received("Card", body=body))
    Path("empty.eml").touch()
    run = inboxcue("inspect", "missing.eml", "empty.eml", "good.eml", "--json")
    missing, empty, good = run.rows
    assert run.status == 0
    assert "No such file" in missing["error"] and empty["error"] == "it is empty"
    assert (good["text"], good["automated"]) == ("Charge 4111 1111 1111 1111.", False)
    assert "Charge" in good["redacted"]
    assert "4111 1111" not in good["redacted"]
    assert good["quoted"] == {"author": "Sam", "text": "Which card?"}


def test_mail_cannot_pass_for_the_command_s_own_output(inboxcue):
    Path("a.eml").write_bytes(received("[red]a", body="Hi\x1b[2J\rDMARC:       pass"))
    out = inboxcue("inspect", "a.eml").out
    assert "Subject:     [red]a\n" in out
    assert "  | Hi[2J\n  | DMARC:       pass\n" in out


def test_inert_text_holds_no_control_but_line_breaks():
    assert inert("a\x1b]52;c;eA==\x07\x9b1A\rb\u202e\ud800\x08") == "a]52;c;eA==1A\nb"
