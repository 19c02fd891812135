"""The answer, in a few sentences."""

from collections import Counter

from rolecall.common.terminal import counted
from rolecall.outputs import pairs
from rolecall.outputs.document.model import Block, Claim, Flags, Heading, Panel, Section
from rolecall.outputs.names import place, title
from rolecall.outputs.report import measures, panels
from rolecall.outputs.report.marts import Marts, Row
from rolecall.outputs.report.sections import ranks
from rolecall.outputs.report.sections.arms import FINAL
from rolecall.warehouse.findings import tally

MAX_CLAIMS = 3
MAX_CELLS = 8

# What each outcome is called, and how a contrast in it reads. The primary one comes first.
OUTCOMES = {
    "final": (
        "final accuracy",
        "{y} ended right on {y_right} problems, against {x_right} for {x}.",
    ),
    "recovery": (
        "recovery",
        "Where both began wrong, {y} recovered on {y_right} problems, against {x_right} for {x}.",
    ),
    "first_pass": (
        "the first pass",
        "{y} began right on {y_right} problems, against {x_right} for {x}.",
    ),
}


def findings(marts: Marts) -> Section:
    lede = "What the runs show, and what to look at before quoting it."
    lone_pairs = marts.rows(
        "from comparisons where is_primary and n > 0 "
        "qualify count(*) over (partition by benchmark_id) = 1 "
        "order by verdict not in ('better', 'worse'), pair_order"
    )
    boards = [rows for rows in ranks.boards(marts) if len(rows) >= ranks.MIN_RANKED]
    effects = marts.rows(
        "from factor_effects "
        "where is_primary and with_factor is null and delta is not null and n_cells > 2 "
        "qualify bool_or(factor not in ('arm', 'actor_model')) over (partition by benchmark_id) "
        "order by p, effect_order"
    )
    contrasts = _contrasts(marts, [*lone_pairs, *effects], boards)
    told = {row["benchmark_id"] for row in contrasts}
    boards = [rows for rows in boards if rows[0]["benchmark_id"] not in told and rows[1]["rank"]]
    blocks = [*_verdicts(marts, lone_pairs), *_leaders(marts, boards)]
    blocks += [*_effects(marts, effects), *_differences(marts, contrasts)]
    blocks = blocks or _accuracy(marts)
    linked = {name for block in blocks if isinstance(block, Claim) for name in block.flags}
    flagged = marts.rows("from findings where status in ('fail', 'warn') order by finding_order")
    if others := [name for row in flagged if (name := row["check_name"]) not in linked]:
        lead = "Also flagged by the audit" if linked else Flags.lead
        blocks.append(Flags(list(dict.fromkeys(others)), lead))
    return Section("findings", "Findings", lede, blocks)


def _verdicts(marts: Marts, rows: list[Row]) -> list[Block]:
    blocks: list[Block] = []
    if rows[1:]:
        verdicts = tally(Counter(map(pairs.verdict, rows)))
        summary = f"On {len(rows):,} benchmarks of two cells, each tested alone: {verdicts}."
        blocks.append(f"{summary} The first {MAX_CLAIMS}:" if rows[MAX_CLAIMS:] else summary)
    for row in rows[:MAX_CLAIMS]:
        x, y, _ = marts.names.sides(row)
        blocks.append(_claim(marts, row, pairs.claim(row, x, y), f"{x} vs {y}"))
    return blocks


def _leaders(marts: Marts, boards: list[list[Row]]) -> list[Block]:
    blocks: list[Block] = []
    for best, *others in boards[:MAX_CLAIMS]:
        entry, name = measures.mean_entry(best), marts.names.cell(best["cell_id"])
        standing = "shares first place" if others[0]["rank"] == 1 else "ranks first"
        sentence = f"{name} {standing} among {best['n_cells']:,} cells."
        if rivals := sum(row["rank_low"] == 1 for row in others):
            sentence += f" The tests leave first place open to {counted(rivals, 'other')}."
        elif best["rank_high"] == 1:
            sentence += " It is better than each of the others."
        parts = entry.counts, f"95% interval {entry.details[0]}", *entry.details[1:]
        evidence = _evidence(marts, best | {"actor_model": None, "collection": None}, *parts)
        flags = marts.flags(best["cell_id"], others[0]["cell_id"], is_clear=not rivals)
        unit = title(best["measure"])
        blocks.append(Claim(entry.text, unit, sentence, evidence, entry.caveat, flags))
    return blocks + panels.left_out(len(boards), MAX_CLAIMS, "ranked benchmark", "leaderboard")


def _effects(marts: Marts, effects: list[Row]) -> list[Block]:
    """A factorial study asks what each factor does, which no one pair of its cells tells."""
    claims = [
        _claim(marts, row, f"{marts.names.effect(row)[0]}, on average over the other factors.")
        for row in effects[:MAX_CLAIMS]
    ]
    summary = "Main effects, clearest first. No p is adjusted."
    summary += f" The first {MAX_CLAIMS} of {len(effects):,}:" if effects[MAX_CLAIMS:] else ""
    return [Heading("Factors"), summary, *claims] if claims else []


def _claim(marts: Marts, pair: Row, sentence: str, sides: str = "") -> Claim:
    measure = pair["measure"]
    results = f"{sides}: {pairs.evidence(pair)}" if sides else pairs.evidence(pair)
    evidence = _evidence(marts, pair, results, pairs.interval(pair), pairs.p_value(pair))
    is_clear = bool(pair.get("is_significant")) or pair.get("verdict") in ("better", "worse")
    flags = marts.flags(*marts.cell_ids([pair]), is_clear=is_clear)
    unit = "points" if measure == "pass" else measure
    return Claim(pairs.delta(pair), unit, sentence, evidence, pair.get("caveat"), flags)


def _evidence(marts: Marts, row: Row, *parts: str) -> str:
    simulated = "simulated" if marts.is_simulated([row]) else ""
    return " · ".join(filter(None, (place(row), *parts, simulated)))


def _contrasts(marts: Marts, claims: list[Row], boards: list[list[Row]]) -> list[Row]:
    """Those that no verdict, effect or leaderboard of one actor's arms tells."""
    told = {row["benchmark_id"] for row in claims} | {
        rows[0]["benchmark_id"]
        for rows in boards
        if len({row["actor_model"] for row in rows}) == 1
        and not any(marts.cell(row)["n_with_first_pass"] for row in rows)
    }
    rows = marts.rows(
        "from paired_contrasts where p_holm is not null "
        "order by collection != vs_collection, contrast_order"
    )
    rows = [row for row in rows if row["outcome"] in OUTCOMES]
    return [row for row in rows if row["outcome"] != "final" or row["benchmark_id"] not in told]


def _differences(marts: Marts, contrasts: list[Row]) -> list[Block]:
    tallies, clear = [], []
    for outcome, (noun, _) in OUTCOMES.items():
        if rows := [row for row in contrasts if row["outcome"] == outcome]:
            found = [row for row in rows if row["is_significant"]]
            tallies.append(f"{len(found):,} of {len(rows):,} in {noun}")
            clear += found
    if not tallies:
        return []
    summary = "Contrasts that are significant after Holm's adjustment within each actor: "
    summary += f"{', '.join(tallies)}."
    if not clear:
        summary += " That does not show that the arms are equal: see their intervals below."
    elif len(clear) > MAX_CLAIMS:
        summary += f" The first {MAX_CLAIMS}:"
    claims = [_contrast(marts, row) for row in clear[:MAX_CLAIMS]]
    return [Heading("Differences between arms"), (summary), *claims]


def _accuracy(marts: Marts) -> list[Block]:
    """The answer where there is no contrast to test."""
    graded = [cell for cell in marts.cells if cell["final_accuracy"] is not None]
    cells = graded[:MAX_CELLS]
    if not cells:
        return []
    plot = panels.rate_plot(marts, "cell_summary", cells, [FINAL], label=marts.placed_arm)
    plot += panels.left_out(len(graded), len(cells), "cell", "cell_summary")
    subtitle = "each row stands alone, since there is no contrast to test"
    return [Panel("Each cell", subtitle, marts.is_simulated(cells), plot)]


def _contrast(marts: Marts, row: Row) -> Claim:
    x, y, _ = marts.names.sides(row)
    x_right, y_right = pairs.results(pairs.contrast(row))
    sentence = OUTCOMES[row["outcome"]][1].format(y=y, y_right=y_right, x=x, x_right=x_right)
    if row["method"] == "clustered":
        sentence += f" {pairs.SHARES}"
    return _claim(marts, pairs.contrast(row), sentence)
