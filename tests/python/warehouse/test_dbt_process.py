"""Real signals to a real `rolecall build`, while its dbt child is starting."""

import os
import select
import signal
import subprocess
import sys

import pytest

# Intake is replaced by a pause, and the child inherits a pipe that shows whether it is alive.
PAUSED_BUILD = """
import signal, subprocess, time
from rolecall import cli
from rolecall.warehouse import build

class Witnessed(subprocess.Popen):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **{**kwargs, "pass_fds": [WITNESS]})

def land(*_):
    print("dbt started", flush=True)
    while True:
        time.sleep(0.05)

signal.signal(signal.SIGINT, signal.default_int_handler)
subprocess.Popen = Witnessed
build.land = land
cli.main()
"""


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_build_takes_dbt_with_it_and_the_next_one_works(site, sent, status):
    before = site.db.read_bytes()
    watched, witness = os.pipe()
    script = PAUSED_BUILD.replace("WITNESS", str(witness))
    command = [sys.executable, "-c", script, "build", site.db.parent, "--db", site.db]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, pass_fds=[witness]
    ) as parent:
        os.close(witness)
        assert parent.stdout.readline() == b"dbt started\n"
        parent.send_signal(sent)
        assert parent.communicate(timeout=30) == (b"", b"")
    assert parent.returncode == status
    # The pipe ends when the last process that holds it, the child, has gone.
    assert select.select([watched], [], [], 10)[0]
    os.close(watched)
    assert site.db.read_bytes() == before
    assert site.rebuild().exit_code == 0
