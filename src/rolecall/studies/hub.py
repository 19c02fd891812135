"""The one module that calls huggingface_hub. Each of its failures becomes one sentence."""

import hashlib
import io
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import httpx2
from huggingface_hub import HfApi, RepoFile, errors
from huggingface_hub.utils.tqdm import tqdm

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import first_line

TIMEOUT_S = 30


@dataclass(frozen=True)
class RemoteFile:
    path: str
    size: int
    sha256: str | None  # The Hub gives one only for large files.


@dataclass(frozen=True)
class Snapshot:
    repo_id: str
    commit: str
    card_licence: str | None
    files: list[RemoteFile]


class Hub:
    def __init__(self, endpoint: str | None) -> None:
        self._api = HfApi(endpoint=endpoint and endpoint.rstrip("/"), library_name="rolecall")
        address = urlsplit(self._api.endpoint)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise RolecallError("The endpoint must be an address that starts with https://.")
        self.host = address.netloc.rpartition("@")[2]
        # Its retries would otherwise bury our one sentence under warnings.
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)

    def snapshot(self, repo_id: str, revision: str) -> Snapshot:
        """A revision pinned to its commit, so that a push meanwhile cannot mix two."""
        with self._explained(repo_id, revision):
            info = self._api.dataset_info(repo_id, revision=revision, timeout=TIMEOUT_S)
            if not info.sha:
                raise RolecallError(f"{self.host} names no commit for {revision} of {repo_id}.")
            tree = self._api.list_repo_tree(
                repo_id, recursive=True, revision=info.sha, repo_type="dataset"
            )
            files = [
                RemoteFile(entry.path, entry.size, entry.lfs.sha256 if entry.lfs else None)
                for entry in tree
                if isinstance(entry, RepoFile)
            ]
        declared = info.card_data.get("license") if info.card_data else None
        licence = ", ".join(map(str, declared)) if isinstance(declared, list) else declared
        return Snapshot(repo_id, info.sha, licence, files)

    def download(
        self, snapshot: Snapshot, file: RemoteFile, folder: Path, on_bytes: Callable[[int], None]
    ) -> None:
        """Skips a file that is there already. One that proves damaged is fetched once more."""
        for is_retry in (False, True):
            with self._explained(snapshot.repo_id, snapshot.commit):
                self._api.hf_hub_download(
                    snapshot.repo_id,
                    file.path,
                    repo_type="dataset",
                    revision=snapshot.commit,
                    local_dir=folder,
                    force_download=is_retry,
                    tqdm_class=_reporting_to(on_bytes),
                )
            if is_intact(folder / file.path, file):
                return
        (folder / file.path).unlink()
        raise RolecallError(
            f"{file.path} arrived with another size or hash than {self.host} lists for it, "
            "and was deleted; run this again."
        )

    @contextmanager
    def _explained(self, repo_id: str, revision: str) -> Iterator[None]:
        again = "run this again, which keeps the files that are complete"
        try:
            try:
                yield
            except errors.LocalEntryNotFoundError as error:
                # The library reports a refusal, too, as a file that is not in its cache.
                raise error.__cause__ or error from None
        except errors.OfflineModeIsEnabled as error:
            raise RolecallError(
                f"Cannot fetch {repo_id} offline; unset HF_HUB_OFFLINE and run this again."
            ) from error
        except errors.RevisionNotFoundError as error:
            raise RolecallError(f"{repo_id} has no revision called {revision}.") from error
        except errors.RepositoryNotFoundError as error:  # Gated ones too.
            raise RolecallError(
                f"{self.host} has no data set {repo_id} that you may read; if it is gated or "
                "private, ask for access and run `hf auth login`."
            ) from error
        except errors.HfHubHTTPError as error:
            raise RolecallError(
                f"{self.host} answered {error.response.status_code} for {repo_id}; later, {again}."
            ) from error
        except (httpx2.TransportError, errors.LocalEntryNotFoundError) as error:
            raise RolecallError(
                f"Cannot reach {self.host} to fetch {repo_id}; check the connection and {again}."
            ) from error
        except (ValueError, KeyError, TypeError) as error:
            raise RolecallError(
                f"{self.host} did not answer as the Hugging Face Hub does ({first_line(error)})."
            ) from error


def is_intact(path: Path, file: RemoteFile) -> bool:
    if path.stat().st_size != file.size:
        return False
    with path.open("rb") as content:
        return not file.sha256 or hashlib.file_digest(content, "sha256").hexdigest() == file.sha256


def _reporting_to(on_bytes: Callable[[int], None]) -> type[tqdm]:
    class Bar(tqdm):
        """Draws nothing, and passes on how much of the file has arrived."""

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs | {"file": io.StringIO()})  # type: ignore[no-untyped-call]
            self._n_bytes = 0

        def update(self, n: float | None = 1) -> None:
            self._n_bytes += int(n or 0)
            on_bytes(self._n_bytes)

    return Bar
