"""`rolecall.build`: a warehouse from a folder of logs, or from a data frame."""

import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import yaml

from rolecall.api.warehouse import PathLike, Warehouse, as_rolecall_error, db_path
from rolecall.building import build as builder
from rolecall.building.layout import Layout, make_private
from rolecall.common.errors import RolecallError
from rolecall.common.project import find_project
from rolecall.formats import CONFIG_NAME, config_model, load_config
from rolecall.formats.config.loading import parse
from rolecall.intake.jobs import short_hash

FRAME_FILE = "frame.parquet"


class _Dumper(yaml.SafeDumper):
    def represent_data(self, data: Any) -> yaml.Node:
        """NumPy's numbers and lists, such as a column's median, are plain ones."""
        return super().represent_data(data.tolist() if hasattr(data, "tolist") else data)


def build(
    source: object,
    *,
    db: PathLike | None = None,
    config: PathLike | None = None,
    strict: bool = False,
    verify: bool = True,
    replace: bool = False,
    **keys: Any,
) -> Warehouse:
    """Builds the warehouse `db`, as `rolecall build` does, and opens it.

    `source` is the path of a folder, or a pandas, polars or Arrow table with a row for each run.
    `keys` are those of an entry of `logs` in rolecall.yml, such as `problem="id"`,
    `outcome="correct"` and `arm="team"`, or of that file itself, such as `settings`.

    The results of other logs are replaced only if a folder and `db` are both named, or `replace`.
    """
    path = db_path(db)
    layout = Layout(path.resolve())
    file = Path(config) if config else None
    is_asked = replace or (db is not None and isinstance(source, str | os.PathLike))
    with as_rolecall_error(), ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            folder = Path(source).expanduser()
            if keys and not file and (folder / CONFIG_NAME).is_file():
                file = folder / CONFIG_NAME
        else:
            from rolecall.api.frames import require_clear_labels, write_frame

            if not (keys or config):
                raise RolecallError(
                    'Say which columns hold what, as in build(frame, problem="id", '
                    'outcome="correct", arm="team").'
                )
            require_clear_labels(source, keys)
            folder = layout.given
            make_private(layout.work)
            stack.enter_context(_undone_on_failure(folder / FRAME_FILE))
            write_frame(source, folder / FRAME_FILE)
        if keys:
            file = _write_config(layout.work / "mappings", file, keys)
        request = builder.Request(
            find_project(),
            folder,
            path,
            file,
            strict=strict,
            verify=verify,
            how_to_replace=None if is_asked else "name another db, or pass replace=True",
        )
        try:
            result = builder.build(request, _report)
        except RolecallError as error:
            if keys and file:
                error.args = (_as_arguments(str(error), file),)
            raise
    for remark in (*(" ".join(parts).strip() for parts in result.warnings.values()), *result.notes):
        warnings.warn(remark, stacklevel=2)
    warehouse = Warehouse(path)
    _warn_of_records_set_aside(warehouse)
    return warehouse


@contextmanager
def _undone_on_failure(frame: Path) -> Iterator[None]:
    """A frame that was refused must not become what the warehouse is next built from."""
    earlier = frame.with_name(f".{frame.name}")
    if frame.exists():
        frame.replace(earlier)
    try:
        yield
    except BaseException:
        frame.unlink(missing_ok=True)
        if earlier.exists():
            earlier.replace(frame)
        raise
    earlier.unlink(missing_ok=True)


def _write_config(folder: Path, base: Path | None, keys: dict[str, Any]) -> Path:
    """The arguments, over the keys of the user's own file. Named by its content, as the
    warehouse may still rest on an earlier one."""
    if base:
        load_config(base)  # Its faults are reported with their lines.
    shared = {key: value for key, value in keys.items() if key in config_model().model_fields}
    entry = {key: value for key, value in keys.items() if key not in shared}
    document = (base and parse(base.read_bytes())[0]) or {}
    try:
        document |= shared | ({"logs": [entry]} if entry else {})
        text = yaml.dump(document, Dumper=_Dumper, sort_keys=False)
    except yaml.YAMLError as error:
        raise RolecallError(
            f"An argument holds text, numbers, lists or dicts, not {error.args[-1]!r:.60}."
        ) from error
    path = folder / f"{short_hash([text])}.yml"
    make_private(folder.parent)
    folder.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def _as_arguments(message: str, config: Path) -> str:
    """The user wrote no file, so a line of it would lead nowhere."""
    message, n_places = re.subn(
        rf"(In )?{re.escape(str(config))}(, line \d+)?", "In the arguments", message
    )
    return message.replace("`logs[0].", "`") if n_places else message


def _warn_of_records_set_aside(warehouse: Warehouse) -> None:
    """Nothing is printed, so this is where a row that made no run comes to light."""
    query = "select reason, count(*) from set_aside_records group by all order by 2 desc, 1"
    if counts := [f"{n:,} {reason}" for reason, n in warehouse.sql(query).fetchall()]:
        message = f"Records were set aside: {', '.join(counts)}. See the table set_aside_records."
        warnings.warn(message, stacklevel=3)


def _report(step: str, done: int, total: int) -> None:
    if step.startswith("Compiling"):  # The one step that is slow however small the data.
        print(f"{step}...", file=sys.stderr, flush=True)
