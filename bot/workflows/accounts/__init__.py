"""Owners, their mailboxes and their settings."""
