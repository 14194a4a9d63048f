"""The owner's decisions about a card."""
