"""The one error that users are meant to see."""

from collections.abc import Collection, Iterable


class RolecallError(Exception):
    """Something the user can put right. The message is a whole sentence that says what."""


def require_known(names: Iterable[str], known: Collection[str], refusal: str) -> None:
    """`refusal` is a sentence that lacks only the name, such as `No mart is called`."""
    if unknown := [name for name in names if name not in known]:
        raise RolecallError(f"{refusal} {unknown[0]}; choose among {', '.join(known)}.")
