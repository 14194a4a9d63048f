"""What the bot does, as functions of ids that are safe to repeat."""
