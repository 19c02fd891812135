"""What every section of the file has in common."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    # A misspelt key that was ignored would change results without a word.
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


def one_or_more(given: object) -> object:
    """Lets a single item stand for a list of one."""
    return given if isinstance(given, list | tuple) else [given]
