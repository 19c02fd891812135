"""Simulated RoleRouteBench episodes: two invented routers on the same invented packets."""

from dataclasses import replace
from pathlib import Path

from tools.simulate.routing.files import Run, write_explorer, write_run
from tools.simulate.routing.routers import ROUTERS, Router, play


def write_sample(folder: Path, seed: int) -> int:
    """One domain as run folders, and one as an explorer file, which logs less."""
    careful, hasty = (_run(router, "formal_proof", "proof", 12, seed) for router in ROUTERS)
    in_folders = [careful, _with_mishaps(hasty)]
    for run in in_folders:
        write_run(folder / "runs", run)
    domain = "database_migration_integrity"
    in_explorer = [_run(router, domain, "db", 24, seed) for router in ROUTERS]
    write_explorer(folder / "explorer" / "benchmark.json", in_explorer, "simulated")
    return sum(len(run.episodes) for run in (*in_folders, *in_explorer))


def _run(router: Router, domain: str, prefix: str, n_packets: int, seed: int) -> Run:
    packets = (f"sim-{prefix}-{number:02}" for number in range(1, n_packets + 1))
    episodes = [play(router, domain, packet_id, seed) for packet_id in packets]
    return Run(f"{prefix}-{router.name}", domain, router.name, episodes)


def _with_mishaps(run: Run) -> Run:
    """The last three episodes get a router error, an unavailable audit and a crash."""
    *sound, erring, unaudited, crashed = run.episodes
    mishaps = [
        replace(
            erring,
            steps=erring.steps[:1],
            ending="ROUTER_SERVICE_ERROR",
            trusted=False,
            is_ready=False,
        ),
        replace(unaudited, trusted=None),
        replace(crashed, steps=crashed.steps[:1], ending=None),
    ]
    return replace(run, episodes=[*sound, *mishaps])
