"""The evidence behind a verdict, and the points that each piece is worth."""
