"""The answers that a card offers with no language model."""
