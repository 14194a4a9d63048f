"""Triage of mailbox exports, with no account."""
