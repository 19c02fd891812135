"""Small folders of invented logs, and the warnings that they give."""

import json


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def warnings(warehouse, check):
    query = "select collection, message from findings where check_name = ? and status = 'warn'"
    return dict(warehouse.rows(query, check))
