"""`rolecall fetch`, against a stand-in for the Hub on a loopback port."""

import hashlib
import io
import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import httpx2
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml
from click.testing import CliRunner

from rolecall.cli import cli
from rolecall.cli.commands.fetch import STUDIES
from support.roles_records import run

ROLES, GOLD = STUDIES["roles"].RELEASE.repo_id, STUDIES["roles"].GOLD.repo_id
ANSWERS = "data/problems/part-00000.parquet"


def gold_table():
    pq.write_table(pa.table({"problem_uid": ["p"], "answer": ["answer0"]}), sink := io.BytesIO())
    return sink.getvalue()


def trace(problem):
    return json.dumps(run(problem)).encode() + b"\n"


def commit_of(files):
    return hashlib.sha1(repr(files).encode()).hexdigest()


class Handler(BaseHTTPRequestHandler):
    """The three requests that a download makes: a revision, its tree, and a file."""

    def do_GET(self):
        path = unquote(urlsplit(self.path).path).removeprefix("/api")
        _, _, owner, name, verb, revision, *file = path.split("/")
        if (revisions := self.server.data_sets.get(f"{owner}/{name}")) is None:
            return self.answer(404, **{"X-Error-Code": "RepoNotFound"})
        by_commit = {commit_of(files): files for files in revisions.values()}
        if (files := (revisions | by_commit).get(revision)) is None:
            return self.answer(404, **{"X-Error-Code": "RevisionNotFound"})
        if verb == "revision":
            info = {"id": name, "sha": commit_of(files), "cardData": {"license": "apache-2.0"}}
            return self.answer(200, json.dumps(info).encode())
        if verb == "tree":
            return self.answer(200, json.dumps([entry(*file) for file in files.items()]).encode())
        self.send_file("/".join(file), files)

    do_HEAD = do_GET

    def send_file(self, name, files):
        content, fault = files[name], None
        headers = {"X-Repo-Commit": commit_of(files), "ETag": hashlib.sha256(content).hexdigest()}
        if self.command == "GET":
            self.server.downloads.append(name)
            fault = self.server.faults.get(name)
        if fault == "refuse":
            return self.answer(403)
        if fault == "drop once":
            del self.server.faults[name]
            return self.answer(200, content, n_sent=5, **headers)
        self.answer(200, content.upper() if fault == "garble" else content, **headers)

    def answer(self, status, body=b"", n_sent=None, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[:n_sent])

    def log_message(self, *_):
        pass


def entry(path, content):
    listed = {"type": "file", "path": path, "size": len(content), "oid": "0" * 40}
    lfs = {"oid": hashlib.sha256(content).hexdigest(), "size": len(content), "pointerSize": 130}
    return listed if path.endswith(".md") else listed | {"lfs": lfs}


@pytest.fixture
def hub(monkeypatch, tmp_path):
    from huggingface_hub import constants

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.downloads, server.faults = [], {}
    server.url = f"http://127.0.0.1:{server.server_port}"
    server.data_sets = {
        ROLES: {
            "main": {"README.md": b"card", "raw/a.jsonl": trace("p"), "raw/b.jsonl": trace("q")},
            "v1": {"README.md": b"card", "raw/old.jsonl": trace("p")},
        },
        GOLD: {"main": {ANSWERS: gold_table(), "data/traces/huge.parquet": b"?"}},
    }
    # The library reads its environment once, on import.
    for name, value in {
        "HF_HUB_CACHE": str(tmp_path / "cache"),
        "HF_HUB_OFFLINE": False,
        "HF_HUB_DISABLE_TELEMETRY": True,
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
    }.items():
        monkeypatch.setattr(constants, name, value)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    send = httpx2.Client.send

    def send_on_loopback(client, request, **options):
        if request.url.host != "127.0.0.1":
            pytest.fail(f"A request was about to leave for {request.url.host}.")
        return send(client, request, **options)

    monkeypatch.setattr(httpx2.Client, "send", send_on_loopback)

    def fetch(*arguments, study="roles", endpoint=server.url):
        command = ["fetch", study, str(server.folder), "--endpoint", endpoint, *arguments]
        return CliRunner().invoke(cli, command)

    server.folder, server.fetch = tmp_path / "my study", fetch
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {str(path) for path in paths if ".cache" not in path.parts}


def record_of(folder):
    return yaml.safe_load((folder / "FETCHED.yml").read_text())


def assert_one_sentence(result, words):
    errors = [line for line in result.stderr.splitlines() if not line.startswith("Fetching")]
    assert (result.exit_code, len(errors)) == (1, 1), result.output
    assert words in errors[0]


def test_a_fetched_release_is_recorded_and_builds_with_its_gold(hub, build):
    result = hub.fetch()
    assert result.exit_code == 0, result.output
    commits = [commit_of(hub.data_sets[name]["main"]) for name in (ROLES, GOLD)]
    for words in (*commits, "Apache-2.0", "MIT", "declares: apache-2.0", "Fetching"):
        assert words in result.output
    record = record_of(hub.folder)
    assert [data_set["commit"] for data_set in record["data_sets"]] == commits
    assert record["complete"]

    warehouse = build(hub.folder, only=["source_files", "trajectories"])
    read = [f"gold/{ANSWERS}", "raw/a.jsonl", "raw/b.jsonl"]
    assert warehouse.rows("select source_file, status from source_files") == [
        (name, "read") for name in read
    ]
    assert warehouse.one("select held_equals_gold from trajectories where problem_uid = 'p'")


def test_an_interrupted_fetch_resumes_and_a_finished_one_downloads_nothing(hub):
    hub.faults["raw/b.jsonl"] = "refuse"
    assert_one_sentence(hub.fetch(), "answered 403")
    assert not record_of(hub.folder)["complete"]
    assert "raw/b.jsonl" not in files_in(hub.folder)

    hub.faults["raw/b.jsonl"], hub.downloads = "drop once", []
    assert hub.fetch().exit_code == 0
    assert hub.downloads == ["raw/b.jsonl", "raw/b.jsonl", ANSWERS]
    assert (hub.folder / "raw/b.jsonl").read_bytes() == trace("q")

    hub.downloads = []
    assert hub.fetch().exit_code == 0
    assert hub.downloads == []


def test_a_file_damaged_on_disk_is_fetched_again(hub):
    hub.fetch()
    (hub.folder / "raw/a.jsonl").write_bytes(trace("x"))
    assert hub.fetch().exit_code == 0
    assert (hub.folder / "raw/a.jsonl").read_bytes() == trace("p")


def test_a_file_that_arrives_damaged_is_not_kept(hub):
    hub.faults["raw/a.jsonl"] = "garble"
    assert_one_sentence(hub.fetch(), "another size or hash")
    assert "raw/a.jsonl" not in files_in(hub.folder)


def test_another_revision_replaces_the_first_and_spares_the_users_files(hub):
    hub.fetch()
    (hub.folder / "raw/mine.jsonl").write_text("{}")
    assert hub.fetch("--revision", "v1").exit_code == 0
    assert files_in(hub.folder / "raw") == {"old.jsonl", "mine.jsonl"}
    release = record_of(hub.folder)["data_sets"][0]
    assert (release["revision"], release["commit"]) == ("v1", commit_of(hub.data_sets[ROLES]["v1"]))
    assert_one_sentence(hub.fetch(study="debate"), "holds the roles study")


def test_a_users_file_is_never_overwritten(hub):
    hub.folder.mkdir()
    (hub.folder / "README.md").write_text("mine")
    assert_one_sentence(hub.fetch(), "would be overwritten")
    assert files_in(hub.folder) == {"README.md"}


@pytest.mark.parametrize(
    ("study", "wanted", "unwanted", "licence"),
    [
        ("debate", ["abc_exp/results/debate_traces_a.jsonl"], [], "CC BY 4.0"),
        (
            "routing",
            ["data/track_b_results/full.parquet", "LICENSE_DATA"],
            ["track_b_packets/a/b/manifest.json", "data/router_state/test.parquet"],
            "LICENSE_DATA",
        ),
    ],
)
def test_the_other_studies_get_the_files_that_are_read(hub, study, wanted, unwanted, licence):
    files = dict.fromkeys(wanted + unwanted, b"x")
    hub.data_sets[STUDIES[study].RELEASE.repo_id] = {"main": files}
    assert licence in hub.fetch(study=study).stdout
    assert files_in(hub.folder) == {*wanted, "FETCHED.yml"}


def test_what_the_hub_lacks_is_named_before_anything_is_written(hub):
    assert_one_sentence(hub.fetch("--revision", "v9"), "has no revision called v9")
    assert_one_sentence(hub.fetch(study="debate"), "no data set XINLI1997/DebateLedger")
    hub.data_sets[GOLD]["main"] = {"README.md": b"moved"}
    assert_one_sentence(hub.fetch(), f"has no {ANSWERS}")
    hub.data_sets[ROLES]["main"]["../outside.jsonl"] = b"x"
    assert_one_sentence(hub.fetch(), "not a safe path")
    assert not hub.folder.exists()


def test_without_a_connection_it_fails_in_one_sentence(hub):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and not listening.
        result = hub.fetch(endpoint=f"http://127.0.0.1:{closed.getsockname()[1]}")
    assert_one_sentence(result, "Cannot reach 127.0.0.1")
    assert not hub.folder.exists()


def test_in_offline_mode_it_fails_in_one_sentence(hub, tmp_path):
    settings = {"HF_HUB_OFFLINE": "1", "HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "home")}
    command = [sys.executable, "-m", "rolecall", "fetch", "roles", hub.folder]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    sentence = f"Error: Cannot fetch {ROLES} offline; unset HF_HUB_OFFLINE and run this again.\n"
    assert (done.returncode, done.stderr) == (1, sentence)
