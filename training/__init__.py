"""Trains the reader. See README.md here."""
