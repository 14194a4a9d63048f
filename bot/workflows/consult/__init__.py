"""Asking a language model to read and to draft. No card depends on it: rules were there first."""
