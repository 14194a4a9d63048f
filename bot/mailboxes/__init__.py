"""One package for each kind of mailbox. Each keeps the protocols in `domain/mailbox.py`."""
