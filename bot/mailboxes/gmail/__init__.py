"""Gmail and Google Calendar through their APIs, with OAuth and Pub/Sub."""

CHECKED_BY = "mx.google.com"
"""How Gmail signs its own `Authentication-Results`."""
