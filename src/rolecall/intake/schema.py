"""The columns of the landing tables, which dbt reads as sources."""

# Raise this whenever the same input would land differently, so that old landings are redone.
INTAKE_VERSION = 23

Columns = dict[str, str]  # From name to Arrow type.

RECORD_KEY = {"source_file": "string", "record_number": "int64"}
RECORD_COLUMNS = RECORD_KEY | {"source_line": "int64", "record": "string"}
ELEMENT_COLUMNS = RECORD_KEY | {"position": "int64", "record": "string"}
# The text of a message is most of a log's bytes, so it lands as it is, with no JSON to parse.
MESSAGE_COLUMNS = ELEMENT_COLUMNS | {"text": "string"}

SHARED_TABLES: dict[str, Columns] = {
    "set_aside": {
        **RECORD_KEY,
        "source_line": "int64",
        "reason": "string",
        "detail": "string",
        "excerpt": "string",
    },
    "files": {
        "source_file": "string",
        "source_format": "string",
        "collection": "string",
        "status": "string",
        "note": "string",
        "sha256": "string",
        "original_sha256": "string",
        "n_bytes": "int64",
        "n_records": "int64",
        "n_repaired": "int64",
        "manifest_file": "string",
        "manifest_status": "string",
        "is_simulated": "bool",
    },
    "config": {"record": "string"},
    "mapping_misfits": {"message": "string"},
    "manifest_cells": {
        "manifest_file": "string",
        "collection": "string",
        "actor_model": "string",
        "arm": "string",
        "n_planned": "int64",
    },
}
