"""Each file belongs to one format, whatever the order of the registry.

A format joins these tests with `examples/<key>.py`, whose `write(folder)` creates the folder with
at least one file of each kind.
"""

import json
from importlib import import_module

import pyarrow.parquet as pq
import pytest

from rolecall import formats
from rolecall.formats.shared.translation import STAGED_AS
from rolecall.intake.format import FileKind, Format
from rolecall.intake.inventory import take_inventory
from rolecall.intake.recognition import Catalogue, recognise
from rolecall.intake.walk import list_files

KEYS = list(formats.registered())
TRACE = {"problem_uid": 1, "arm": "A", "correct": 1}


@pytest.fixture(scope="module", params=KEYS)
def example(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "logs"
    import_module(f"formats.examples.{request.param}").write(folder)
    return request.param, folder


def verdicts(folder, known):
    catalogue = Catalogue(known)
    listing = list_files(folder, folder / ".landing", catalogue)
    inventory = take_inventory(listing, catalogue, verify=False)
    return {
        file.name: recognise(file, file.path.stat().st_size, inventory.candidates(file))
        for file in listing.files.values()
    }


def taken(folder, known):
    return {name: kind.name for name, (kind, _) in verdicts(folder, known).items() if kind}


def test_an_example_is_recognised_by_its_own_format_and_no_other(example):
    key, folder = example
    known = formats.catalogue(formats.find_config(folder, None)).formats
    alone = {other: taken(folder, {other: known[other]}) for other in KEYS}
    assert [other for other in KEYS if alone[other]] == [key]
    # Nor does another format skip or prune what this one reads.
    assert taken(folder, known) == alone[key]


def test_an_example_raises_no_alarm_and_names_only_its_format(example):
    key, folder = example
    assert formats.land(folder, folder.with_name("landing")).formats - {STAGED_AS} == {key}
    files = pq.read_table(folder.with_name("landing") / "files").to_pylist()
    assert [file for file in files if file["status"] == "unrecognised"] == []


def test_formats_share_no_table_and_name_their_kinds_after_their_key():
    """SQL tells a file's format by how its `source_format` starts."""
    owners = {}
    for key, format in formats.registered().items():
        for kind in format.kinds:
            assert kind.name.startswith(key) or not kind.has_collection
            assert owners.setdefault(kind.name, key) == key
            staged_as = format.assembly.staged_as if format.assembly else key
            assert all(owners.setdefault(table, staged_as) == staged_as for table in kind.tables)


def test_a_mapping_wins_over_every_format(tmp_path):
    folder = tmp_path / "logs"
    folder.mkdir()
    (folder / "a.jsonl").write_text(json.dumps(TRACE))
    assert formats.land(folder, tmp_path / "landing").formats == {"roles"}
    (folder / "rolecall.yml").write_text("logs: {problem: problem_uid, outcome: correct}")
    assert formats.land(folder, tmp_path / "landing").formats == {"mapped"}


@pytest.mark.parametrize("key", ["a", "z"])
def test_a_loose_shape_gives_way_and_a_tie_is_not_read(tmp_path, key):
    rival = Format((FileKind("rival", "rivals", matches=lambda record: "mark" in record),))
    debate = {"question_id": 1, "initial_states": []}
    for name, record in {"loose.jsonl": TRACE, "tie.jsonl": debate}.items():
        (tmp_path / name).write_text(json.dumps(record | {"mark": 1}))
    found = verdicts(tmp_path, formats.registered() | {key: rival})
    assert found["loose.jsonl"] == (rival.kinds[0], None)
    kind, note = found["tie.jsonl"]
    assert kind is None
    assert "rival" in note
    assert "debate" in note


def test_an_empty_landing_has_every_table(tmp_path):
    formats.land_nothing(tmp_path)
    for table, columns in formats.catalogue().tables.items():
        landed = pq.read_table(tmp_path / table)
        assert (landed.num_rows, landed.column_names) == (0, list(columns))
