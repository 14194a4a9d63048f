class UserError(Exception):
    """Something that the person running the command can fix: one line, with cause and remedy."""
