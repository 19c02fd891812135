"""The answer, in a few sentences."""

from collections import Counter

from rolecall.outputs.measures import title
from rolecall.outputs.report import measures, panels, wording
from rolecall.outputs.report.blocks import Block, Claim, Flags, Heading, Panel, Section, Text
from rolecall.outputs.report.marts import Marts, Row
from rolecall.outputs.report.sections import ranks
from rolecall.outputs.report.sections.arms import FINAL
from rolecall.warehouse.findings import tally

MAX_CLAIMS = 3
MAX_CELLS = 8
LEVEL = 0.05

VERDICTS = {
    "better": "{y} is better than {x}",
    "worse": "{y} is worse than {x}",
    "equivalent": "{y} and {x} are equivalent, to within the smallest effect of interest",
    "inconclusive": "These runs cannot tell {y} from {x}, which does not make them equal",
}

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
    pairs = marts.newer(
        "comparisons",
        "where is_primary and n > 0 qualify count(*) over (partition by benchmark_id) = 1 "
        "order by verdict not in ('better', 'worse'), pair_order",
    )
    boards = [rows for rows in ranks.boards(marts) if len(rows) >= ranks.MIN_RANKED]
    effects = marts.newer(
        "factor_effects",
        "where is_primary and with_factor is null and delta is not null and n_cells > 2 "
        "qualify bool_or(factor not in ('arm', 'actor_model')) over (partition by benchmark_id) "
        "order by p, effect_order",
    )
    contrasts = _contrasts(marts, [*pairs, *effects], boards)
    told = {row["benchmark_id"] for row in contrasts}
    boards = [rows for rows in boards if rows[0]["benchmark_id"] not in told]
    blocks = [*_verdicts(marts, pairs), *_leaders(marts, boards)]
    blocks += [*_effects(marts, effects), *_differences(marts, contrasts)]
    blocks = blocks or _accuracy(marts)
    linked = {name for block in blocks if isinstance(block, Claim) for name in block.flags}
    flagged = (row["check_name"] for row in marts.findings if row["status"] in ("fail", "warn"))
    if others := [name for name in dict.fromkeys(flagged) if name not in linked]:
        blocks.append(Flags(others))
    return Section("findings", "Findings", lede, blocks)


def _verdicts(marts: Marts, pairs: list[Row]) -> list[Block]:
    blocks: list[Block] = []
    if pairs[1:]:
        verdicts = tally(Counter(row["verdict"] for row in pairs))
        summary = f"On {len(pairs):,} benchmarks of two cells, each tested alone: {verdicts}."
        blocks.append(Text(summary + f" The first {MAX_CLAIMS}:" * (len(pairs) > MAX_CLAIMS)))
    for row in pairs[:MAX_CLAIMS]:
        x, y, _ = marts.names.sides(row)
        x_result, y_result = measures.sides(row)
        sentence = (
            f"{VERDICTS[row['verdict']].format(x=x, y=y)}. {title(row['measure'])} on "
            f"{wording.counted(row['n'], 'shared problem')}: {x_result} for {x}, "
            f"{y_result} for {y}."
        )
        if row["measure"] == "pass" and max(row["n_x_runs"], row["n_y_runs"]) > row["n"]:
            sentence += f" {wording.SHARES}"
        parts = (
            f"{x} vs {y}",
            f"95% interval {measures.interval(row)}",
            wording.p_value(row["p_holm"]),
        )
        evidence = _evidence(marts, row, *parts)
        blocks.append(
            Claim(
                measures.delta(row),
                _unit(row),
                sentence,
                evidence,
                row["caveat"],
                _flags(marts, row),
            )
        )
    return blocks


def _leaders(marts: Marts, boards: list[list[Row]]) -> list[Block]:
    blocks: list[Block] = []
    for best, *others in boards[:MAX_CLAIMS]:
        entry, name = measures.mean_entry(best), marts.names.cell(best["cell_id"])
        place = "shares first place" if others[0]["rank"] == 1 else "ranks first"
        sentence = f"{name} {place} among {best['n_cells']:,} cells."
        if rivals := sum(row["rank_low"] == 1 for row in others):
            sentence += f" The tests leave first place open to {wording.counted(rivals, 'other')}."
        elif best["rank_high"] == 1:
            sentence += " It is better than each of the others."
        parts = entry.counts, f"95% interval {entry.details[0]}", *entry.details[1:]
        evidence = _evidence(marts, best, *parts)
        unit = title(best["measure"])
        blocks.append(
            Claim(entry.text, unit, sentence, evidence, entry.caveat, marts.flags([best]))
        )
    return blocks + panels.left_out(len(boards), MAX_CLAIMS, "ranked benchmark", "leaderboard")


def _effects(marts: Marts, effects: list[Row]) -> list[Block]:
    """A factorial study asks what each factor does, which no one pair of its cells tells."""
    claims = []
    for row in effects[:MAX_CLAIMS]:
        step, _ = marts.names.effect(row)
        sentence = f"{step}, on average over the other factors."
        problems = f"{title(row['measure'])} on {wording.counted(row['n'], 'problem')}"
        test = f"95% interval {measures.interval(row)}", wording.p_value(row["p"])
        evidence = _evidence(marts, row, problems, *test)
        claims.append(
            Claim(measures.delta(row), _unit(row), sentence, evidence, None, _flags(marts, row))
        )
    if not claims:
        return []
    summary = "Main effects, clearest first. No p is adjusted."
    summary += f" The first {MAX_CLAIMS} of {len(effects):,}:" * (len(effects) > MAX_CLAIMS)
    return [Heading("Factors"), Text(summary), *claims]


def _unit(row: Row) -> str:
    return "points" if row["measure"] == "pass" else str(row["measure"])


def _flags(marts: Marts, row: Row) -> list[str]:
    """That a benchmark's nulls are weak says nothing against a difference that is clear."""
    is_clear = (row.get("p_holm", row["p"]) or 0) < LEVEL and row["p"] is not None
    return [it for it in marts.flags([row]) if not (is_clear and it == "underpowered_null")]


def _evidence(marts: Marts, row: Row, *parts: str) -> str:
    benchmark = "" if row["benchmark_id"] == "unknown" else row["benchmark_id"]
    return " · ".join(filter(None, (benchmark, *parts, "simulated" * marts.is_simulated([row]))))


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
    summary = "Contrasts with p < 0.05 after Holm's adjustment within each actor: "
    summary += f"{', '.join(tallies)}."
    if not clear:
        summary += " That does not show that the arms are equal: see their intervals below."
    elif len(clear) > MAX_CLAIMS:
        summary += f" The first {MAX_CLAIMS}:"
    claims = [_claim(marts, row) for row in clear[:MAX_CLAIMS]]
    return [Heading("Differences between arms"), Text(summary), *claims]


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


def _claim(marts: Marts, row: Row) -> Claim:
    x, y, _ = marts.names.sides(row)
    sentence = OUTCOMES[row["outcome"]][1].format(
        y=y,
        y_right=wording.ratio(row["y_right"], row["n"]),
        x=x,
        x_right=wording.ratio(row["x_right"], row["n"]),
    )
    if row["method"] == "clustered":
        sentence += f" {wording.SHARES}"
    interval = wording.delta_interval(row["interval_low"], row["interval_high"])
    evidence = f"{wording.place(row)} · 95% interval {interval} · {wording.p_value(row['p_holm'])}"
    if row["is_simulated"]:
        evidence += " · simulated"
    size = wording.points(row["delta"])
    return Claim(size, "points", sentence, evidence, row["caveat"], _flags(marts, row))
