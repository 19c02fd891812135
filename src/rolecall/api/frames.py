"""Writes a data frame as Parquet, so that it goes through intake like any file."""

import json
import re
from contextlib import suppress
from itertools import chain
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import first_line
from rolecall.formats.config.logs import LABELS
from rolecall.formats.shared.shapes import as_text


def write_frame(frame: object, path: Path) -> None:
    if not (isinstance(frame, pd.DataFrame) or hasattr(frame, "__arrow_c_stream__")):
        raise RolecallError(
            "Give the path of a folder, or a pandas, polars or Arrow table, not a "
            f"{type(frame).__name__}."
        )
    try:
        table = _as_arrow(frame)
        if not table.num_rows:
            raise RolecallError("The data frame has no rows.")
        if twice := [name for name in table.column_names if table.column_names.count(name) > 1]:
            raise RolecallError(f"The data frame has two columns called {twice[0]}; rename one.")
        path.parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(table, path)
    except pa.ArrowException as error:
        raise RolecallError(f"The data frame cannot be read ({first_line(error)}).") from error


def require_clear_labels(frame: object, keys: dict[str, Any]) -> None:
    """In a mapping a number is a constant, but pandas may have it as a column's label."""
    labels = list(frame.columns) if isinstance(frame, pd.DataFrame) else []
    named = [keys[key] for key in ("scores", *LABELS) if isinstance(keys.get(key), dict)]
    for entry in keys["logs"] if isinstance(keys.get("logs"), list) else [keys.get("logs")]:
        if isinstance(entry, dict):
            require_clear_labels(frame, entry)
    for key, value in chain(keys.items(), *(group.items() for group in named)):
        if isinstance(value, Real) and not isinstance(value, bool) and value in labels:
            raise RolecallError(
                f"For `{key}`, {value} could be the column of that name or a constant; write "
                f'{{"field": "{value}"}} or {{"value": {value}}}.'
            )


def _as_arrow(frame: Any) -> Any:
    if isinstance(frame, pd.DataFrame):
        return _from_pandas(frame)
    # The stream of a polars frame has its categories in a type that Parquet cannot take.
    return pa.table(frame.to_arrow() if hasattr(type(frame), "to_arrow") else frame)


def _from_pandas(frame: Any) -> Any:
    """A named index counts as a column."""
    if frame.columns.nlevels > 1:  # As `groupby().agg()` gives them: ("score", "mean").
        names = ["_".join(filter(None, map(str, parts))) for parts in frame.columns]
        frame = frame.set_axis(names, axis="columns")
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(levels) if levels else frame
    columns = [_column(values) for _, values in frame.items()]
    return pa.table(columns, names=list(map(str, frame.columns)))


def _column(values: Any) -> Any:
    """Cells that hold objects stay JSON. As structs they would all get each other's keys, and a
    null `error` says more than none."""
    kinds = set(map(type, values.dropna())) if values.dtype == object else set()
    if any(issubclass(kind, dict) or hasattr(kind, "model_dump") for kind in kinds):
        return _as_json(values)
    with suppress(pa.ArrowException, OverflowError, TypeError, UnicodeError):
        column = pa.array(values, from_pandas=True)
        if re.search(r"list<\w+: struct", str(column.type)):
            return _as_json(values)
        # Parquet has no periods or intervals but as pandas' own codes; and among other numbers,
        # a 32-bit 0.7 would be widened to 0.699999988.
        is_widened = np.float32 in kinds and len(kinds) > 1
        if "extension<pandas" not in str(column.type) and not is_widened:
            return column
    if not kinds.isdisjoint({list, tuple, set, np.ndarray}):
        return _as_json(values)
    # Those, and values of several types such as True and "timeout", are read as a CSV file's are.
    return pa.array(
        [None if gap else _text(value) for value, gap in zip(values, values.isna(), strict=True)],
        pa.string(),
    )


def _plain(value: Any) -> Any:
    if hasattr(value, "model_dump"):  # Pydantic's, such as the messages of OpenAI's client.
        return value.model_dump(exclude_none=True)
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if hasattr(value, "tolist"):
        return value.tolist()
    return None if value is pd.NA or value is pd.NaT else as_text(value)


def _as_json(values: Any) -> Any:
    texts = [
        None if gap else _json(value) for value, gap in zip(values, values.isna(), strict=True)
    ]
    return pa.array(texts, pa.string()).cast(pa.json_())


def _json(value: object) -> bytes:
    try:
        return orjson.dumps(value, _plain, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)
    except TypeError:  # Half a surrogate pair, or an integer beyond 64 bits.
        loose = json.dumps(value, default=_plain, ensure_ascii=False)
        return json.dumps(json.loads(_text(loose), parse_constant=lambda _: None)).encode()


def _text(value: object) -> str:
    """Half a surrogate pair becomes U+FFFD, as it does in a file."""
    return str(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
