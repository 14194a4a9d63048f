"""The one path to a language model: mask, prompt, call, validate."""
