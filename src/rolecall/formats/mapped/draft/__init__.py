"""Drafts a mapping from a look at the files. Every guess comes with its evidence."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.entries import draft_entries
from rolecall.formats.mapped.draft.entry import Entry
from rolecall.formats.mapped.draft.samples import group_samples, sample_logs
from rolecall.formats.mapped.draft.text import config_text, description

__all__ = ["FILL_IN", "Draft", "draft_mapping"]


@dataclass(frozen=True)
class Draft:
    folder: Path  # The patterns are relative to this.
    entries: list[Entry]

    @property
    def logs(self) -> list[dict[str, Any]]:
        """The value of `logs` in rolecall.yml."""
        return [entry.keys for entry in self.entries]

    @property
    def doubts(self) -> list[str]:
        """A sentence for each guess that the logs do not support. With none, the draft can run."""
        guesses = (guess for entry in self.entries for guess in entry.guesses.items())
        return [f"`{key}`: {guess.note}" for key, guess in guesses if not guess.is_supported]

    @property
    def description(self) -> str:
        """How it reads the logs, in one line."""
        return "; ".join(dict.fromkeys(map(description, self.entries)))

    @property
    def text(self) -> str:
        """rolecall.yml, with the evidence in comments."""
        return config_text(self.entries)


def draft_mapping(path: Path) -> Draft | None:
    """For a folder or one file. None if it needs no mapping, as rolecall knows its format."""
    look = sample_logs(path)
    groups = group_samples(look, needs_guess=not look.has_known_format)
    if not groups:
        look.require_known_format(path)
        return None
    return Draft(look.folder, draft_entries(groups, look.names))
