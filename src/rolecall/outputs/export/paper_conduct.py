"""The tables for a paper on conduct: what a team's agents did, and whether a judge was right."""

from rolecall.outputs import numbers, pairs
from rolecall.outputs.document.model import Entry, Show, Table
from rolecall.outputs.export import paper
from rolecall.outputs.report.marts import CELL, Marts
from rolecall.outputs.report.panels import count, ratio
from rolecall.outputs.report.sections import team
from rolecall.outputs.report.sections.reviews import AGREEMENT, LABELLED, MEANS
from rolecall.warehouse.rows import Row

CHANGES_NOTE = "An agent can change its answer at each step from one round to the next."
TOOLS_NOTE = "Errors are over the calls of which the log says whether they failed."
ROUNDS_NOTE = (
    "A debate that has ended keeps its last vote. No majority counts as a wrong one. Runs with an "
    "error, or without gold or a vote, are left out. Each run counts once, so a problem with more "
    "repeats weighs more here than in a cell's accuracy."
)
VOTES_NOTE = (
    "The vote is among k independent answers, averaged over all subsets of k, on the n problems "
    "that both have. Accuracy is in percent. Holm's adjustment is over the benchmark's m teams."
)
CORRECTED_NOTE = (
    "Corrected figures are by prediction-powered inference (PPI++), and assume that the problems "
    "with a trusted grade were drawn at random. Accuracy is in percent."
)


def agents(marts: Marts, filters: paper.Filters) -> Table:
    rows = paper.chosen(marts, "agent_summary", "", filters)
    changes = {(row["cell_id"], row["agent"]): row for row in marts.rows("from answer_changes")}
    rows = [changes.get((row["cell_id"], row["agent"]), {}) | row for row in rows]
    columns: dict[str, Show] = {
        "Agent": lambda row: team.agent_name(row["agent"]),
        "Runs": ratio("n_runs", "n_cell_runs"),
        "Messages": count("n_messages"),
        "Model calls": _model_calls,
        "Tokens in": count("input_tokens"),
        "Tokens out": count("output_tokens"),
        "USD": lambda row: numbers.amount(row["cost_usd"]),
        "Tool errors": ratio("n_tool_errors", "n_with_status"),
        "Changed": ratio("n_changes", "n_steps"),
        "Right to wrong": ratio("n_right_to_wrong", "n_changes"),
        "Wrong to right": ratio("n_wrong_to_right", "n_changes"),
    }
    notes = [CHANGES_NOTE] if any(row.get("n_steps") for row in rows) else []
    return paper.table(
        marts, "What each agent did, summed over its runs.", rows, columns, notes, CELL
    )


def _model_calls(row: Row) -> Entry:
    logged = numbers.ratio(row["n_runs_with_calls"], row["n_runs"])
    is_partial = row["n_model_calls"] and row["n_runs_with_calls"] < row["n_runs"]
    caveat = f"Calls, tokens and cost cover only the {logged} of its runs that log a call."
    return Entry(numbers.count(row["n_model_calls"]), caveat=caveat if is_partial else None)


def tools(marts: Marts, filters: paper.Filters) -> Table:
    columns: dict[str, Show] = {
        "Tool": lambda row: row["tool"],
        "Runs": count("n_runs"),
        "Calls": count("n_calls"),
        "Errors": lambda row: team.ERRORS.entry(row) if row["n_with_status"] else numbers.UNKNOWN,
    }
    rows = paper.chosen(marts, "tool_summary", "", filters)
    return paper.table(marts, "What each tool did, in all runs.", rows, columns, [TOOLS_NOTE], CELL)


def rounds(marts: Marts, filters: paper.Filters) -> Table:
    columns: dict[str, Show] = {
        "Round": lambda row: str(row["round_number"]),
        "Voting": count("n_voting"),
        "Right": ratio("n_right", "n_debates"),
        "Accuracy": lambda row: paper.estimate(numbers.mean, "pass", row, "accuracy", "accuracy"),
    }
    rows = paper.chosen(marts, "debate_rounds", "", filters)
    caption = "Accuracy by round: k/n, percent [95% interval]."
    return paper.table(marts, caption, rows, columns, [ROUNDS_NOTE], CELL)


def votes(marts: Marts, filters: paper.Filters) -> Table:
    rows = list(map(pairs.against_vote, paper.chosen(marts, "vote_comparisons", "", filters)))
    columns: dict[str, Show] = {
        "Team": lambda row: Entry(marts.name(row), caveat=row["caveat"]),
        "Calls": lambda row: numbers.amount(row["team_calls"]),
        "k": count("k"),
        "n": count("n"),
        "Vote": paper.mean("x_mean"),
        "Team's": paper.mean("y_mean"),
    }
    columns |= paper.VERDICT
    caption = "Teams against a plain vote of k, as team less vote [95% interval]."
    return paper.table(marts, caption, rows, columns, [VOTES_NOTE])


def corrected_means(marts: Marts, filters: paper.Filters) -> Table:
    agreement = {(row["cell_id"], row["measure"]): row for row in marts.rows(MEANS)}
    found = paper.measured(marts, "corrected_means", "measure_order, actor_model, arm", filters)
    rows = [agreement[row["cell_id"], row["measure"]] for row in found]
    columns: dict[str, Show] = {
        "Cell": lambda row: marts.names.cell(row["cell_id"]),
        "Labelled": LABELLED,
        "Judge": paper.mean("judge_mean"),
        "Corrected": lambda row: _corrected(numbers.mean, row, "mean"),
    }
    caption = "Corrected means [95% interval], and the judge's agreement with trusted grades."
    return paper.table(marts, caption, rows, columns | AGREEMENT, [CORRECTED_NOTE])


def corrected_comparisons(marts: Marts, filters: paper.Filters) -> Table:
    rows = paper.measured(marts, "corrected_comparisons", "measure_order, pair_order", filters)
    columns: dict[str, Show] = {
        "X vs Y": marts.pair,
        "Labelled": LABELLED,
        "Judge": lambda row: numbers.delta(row["measure"], row["judge_delta"]),
        "Corrected": lambda row: _corrected(numbers.delta, row, "delta"),
    }
    columns |= {name: show for name, show in paper.VERDICT.items() if name != "Difference"}
    caption = "Corrected comparisons, as Y less X [95% interval]."
    return paper.table(marts, caption, rows, columns, [f"{CORRECTED_NOTE} {paper.HOLM_NOTE}"])


def _corrected(spell: numbers.Spell, row: Row, column: str) -> str:
    if row[column] is None:
        return f"needs {row['n_more_needed']:,} more labelled"
    return paper.estimate(spell, row["measure"], row, column, "interval")
