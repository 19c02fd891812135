"""The one error that users are meant to see."""


class RolecallError(Exception):
    """Something the user can put right. The message is a whole sentence that says what."""
