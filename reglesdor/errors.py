class UserError(Exception):
    """A problem that the user can act on. Its text is shown as it is, with no traceback."""
