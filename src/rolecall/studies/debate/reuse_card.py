"""`rolecall export reuse-card`."""

import json
from pathlib import Path

import click
from duckdb import DuckDBPyConnection

from rolecall.common import terminal
from rolecall.common.errors import RolecallError
from rolecall.common.options import db_option, out_option
from rolecall.outputs.files import print_or_write
from rolecall.warehouse.connection import open_warehouse
from rolecall.warehouse.rows import Row, records

GATES = ("r1_majority_changed", "any_r1_flip", "disagreement_gate", "always_freeze")
WEIGHTS = ("0.5", "1", "2", "4", "8")
_OURS = r'[\[{\s]+"schema_version": .*\s+"artifact_type": "debate_evaluation_reuse_card_instance"'

_PROBE_RUNS = """
    from debate_alpha
    where actor_model = $actor_model and benchmark_id = $benchmark_id
        and is_simulated = $is_simulated
        and coalesce(collection = $probes, layout != 'debate_drift')
    order by collection
"""


@click.command("reuse-card", short_help="A run of debates as a DebateLedger reuse card.")
@db_option
@click.option("--collection", help="Only this run of debates.")
@click.option("--benchmark", help="Only this benchmark.")
@click.option("--actor", help="Only this model.")
@click.option("--probes", metavar="COLLECTION", help="The probe run, if the model has several.")
@click.option("--gate", type=click.Choice(GATES), default=GATES[0], show_default=True)
@click.option(
    "--weight",
    type=click.Choice(WEIGHTS),
    default="1",
    show_default=True,
    help="How many lost corrections a prevented collapse is worth.",
)
@out_option("The .json file to write. Default: standard output.")
def command(
    db: Path,
    probes: str | None,
    gate: str,
    weight: str,
    out: Path | None,
    force: bool,
    **filters: str | None,
) -> None:
    """Write DebateLedger's reuse card, as JSON. What the logs do not say is null.

    A card describes one run of one model on one benchmark. If the filters leave several, the
    output is a list of cards.
    """
    if out and out.suffix.lower() != ".json":
        raise click.UsageError("--out must end in .json.")
    with open_warehouse(db) as warehouse:
        query = Path(__file__).with_name("reuse_card_cells.sql").read_text()
        cells = records(warehouse, query, gate=gate, **filters)
        if not cells:
            which = " that match the filters" if any(filters.values()) else ""
            raise RolecallError(f"{db} has no debates{which}; debate_ledger lists those it has.")
        cards = [_card(cell, _probe_run(warehouse, cell, probes), float(weight)) for cell in cells]

    text = json.dumps(cards[0] if len(cards) == 1 else cards, indent=2)
    print_or_write(out, text, terminal.counted(len(cards), "card"), ours=_OURS, force=force)


def _probe_run(warehouse: DuckDBPyConnection, cell: Row, name: str | None) -> Row:
    """The model's one probe run, or no fields at all: runs are neither pooled nor guessed at."""
    actor, benchmark = cell["actor_model"], cell["benchmark_id"]
    scope = {key: cell[key] for key in ("actor_model", "benchmark_id", "is_simulated")}
    runs = records(warehouse, _PROBE_RUNS, probes=name, **scope)
    runs = [run for run in runs if run["collection"] == cell["collection"]] or runs
    if name and not runs:
        raise RolecallError(f"{name} is not a probe run of {actor} on {benchmark}.")
    if len(runs) > 1:
        names = ", ".join(run["collection"] for run in runs)
        note = f"The fingerprint of {actor} is left null; choose one of {names} with --probes."
        click.echo(terminal.visible(note), err=True)
    return runs[0] if len(runs) == 1 else {}


def _card(cell: Row, probes: Row, weight: float) -> Row:
    serving = {key: cell[key] for key in ("enable_thinking", "max_tokens") if cell[key] is not None}
    onset = {f"r{number}": cell[f"n_onset_{number}"] for number in (1, 2, 3)}
    if cell["n_onset_later"]:
        onset["later"] = cell["n_onset_later"]
    net = cell[f"net_w{weight:g}".replace(".", "_")]
    is_replayed = cell["gate"] is not None
    return {
        "schema_version": "0.1",
        "artifact_type": "debate_evaluation_reuse_card_instance",
        "identity": {
            "model_name": cell["actor_model"],
            "model_family": cell["family"],
            "backend": cell["backend"],
            "model_version_or_snapshot": cell["logged_model"],
            "serving_parameters": serving or None,
        },
        "question_pool": {
            "benchmark": cell["benchmark_id"],
            "question_pool_id": None,
            "pool_selection_rule": None,
            "n_questions": cell["n_problems"],
            "outcome_blind_selection": None,
        },
        "selection_time_fingerprint": {
            "alpha_tot": probes.get("alpha"),
            "alpha_adv": probes.get("alpha_adv"),
            "alpha_cor": probes.get("alpha_cor"),
            "social_argument_ratio": probes.get("social_argument_ratio"),
            "n_probe_rows": probes.get("n_rows"),
            "n_probe_completions": probes.get("n_probes"),
            "parser_none_rate": probes.get("parser_null_rate"),
        },
        "debate_outcome_accounting": {
            "n_debates": cell["n_debates"],
            "initial_majority_accuracy": cell["initial_accuracy"],
            "final_majority_accuracy": cell["final_accuracy"],
            "conditional_collapse_rate": cell["conditional_collapse"],
            "conditional_correction_rate": cell["conditional_correction"],
            "collapse_onset_distribution": None if onset["r1"] is None else onset,
        },
        "signed_utility": {
            "w_coll": weight if is_replayed else None,
            "w_corr": 1.0 if is_replayed else None,
            "gate_name": cell["gate"],
            "validation_cohort_id": cell["collection"] if is_replayed else None,
            "collapses_prevented": cell["n_prevented"],
            "corrections_lost": cell["n_lost"],
            "net_utility": float(net) if is_replayed else None,
            "accuracy_delta": cell["accuracy_delta"],
        },
        "release": dict.fromkeys(
            (
                "aggregate_fields_open",
                "probe_templates_open_or_gated",
                "full_transcripts_open_or_gated",
                "r1_feature_matrix_open_or_gated",
                "known_missing_artifacts",
                "metadata_file",
            )
        ),
        # Not in the authors' schema: where the numbers are from, and under which rules.
        "rolecall": {
            "is_simulated": cell["is_simulated"],
            "debate_run": cell["collection"],
            "probe_run": probes.get("collection"),
            "endpoint_round": cell["endpoint_round"],
            "tie_rule": cell["tie_rule"] if cell["n_recounted"] else None,
            "n_initially_right": cell["n_initially_right"],
            "n_initially_wrong": cell["n_initially_wrong"],
        },
    }
