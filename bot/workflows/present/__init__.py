"""Deciding what the owner is shown and when, and keeping Slack true to the database."""
