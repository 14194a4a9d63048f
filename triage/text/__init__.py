"""Folds text, tells its language and matches word lists. README.md has the notation of a list."""
