"""Any mailbox that speaks IMAP and SMTP, behind the protocols of `bot/domain/mailbox.py`."""
