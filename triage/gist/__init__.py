"""What a card says of a message, so that the owner can decide without opening it."""
