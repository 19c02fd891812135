"""The answer on one benchmark, in a few claims. The first is its headline."""

from dataclasses import replace

from rolecall.common.terminal import counted, listed
from rolecall.outputs import pairs
from rolecall.outputs.document.model import Block, Claim, Entry, Note
from rolecall.outputs.names import title
from rolecall.outputs.report import measures, panels
from rolecall.outputs.report.marts import Marts
from rolecall.outputs.report.sections import ranks, reviews, team
from rolecall.outputs.report.sections.arms import FINAL
from rolecall.warehouse.rows import Row

MAX_CLAIMS = 3  # Of one kind.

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
_UNRANKED_WINNERS = """
    with own as (from comparisons where is_primary and n > 0)
    from both_ways('own')
    where verdict = 'better'
        and x_cell_id in (select cell_id from leaderboard where is_primary and rank = 1)
        and y_cell_id in (select cell_id from leaderboard where is_primary and rank is null)
    order by p_holm, pair_order
"""
_FIRST_AGAINST_SECOND = f"""
    with own as (from comparisons where is_primary and n > 0)
    from both_ways('own') semi join (
        select list(cell_id order by {ranks.ORDER}) as cells
        from leaderboard where is_primary group by benchmark_id
    ) on x_cell_id = cells[2] and y_cell_id = cells[1]
"""


def answer(marts: Marts) -> list[Block]:
    effects, verdict, leader = _effects(marts), _verdict(marts), _leader(marts)
    # Among several actors, the leader may say nothing of what an arm does.
    is_told = effects or verdict or (leader and _has_one_actor_and_try(marts))
    contrasts = _contrasts(marts, with_final=not is_told)
    # A ranking that leaves cells out is not the whole answer, and so follows the contrasts.
    is_partial = not all(row["rank"] for row in ranks.board(marts))
    blocks = [*verdict, *effects, *(contrasts + leader if is_partial else leader + contrasts)]
    if overturned := reviews.claims(marts, is_primary=True):
        blocks = [*overturned, *map(_by_the_judge, blocks)]
    blocks += reviews.claims(marts, is_primary=False)
    if any(isinstance(block, Claim) for block in blocks):
        return [*blocks, *team.claims(marts)]
    blocks = [*team.claims(marts), *_means(marts), *blocks]
    return blocks or ["No run has a grade or a score, so none is claimed."]


def _by_the_judge(block: Block) -> Block:
    if not isinstance(block, Claim):
        return block
    return replace(block, sentence=f"Uncorrected, by the judge: {block.sentence}")


def _has_one_actor_and_try(marts: Marts) -> bool:
    actors = {cell["actor_model"] for cell in marts.cells}
    return len(actors) == 1 and not any(cell["n_with_first_pass"] for cell in marts.cells)


def _verdict(marts: Marts) -> list[Block]:
    rows = marts.rows(
        "from comparisons where is_primary and n > 0 "
        "qualify count(*) over (partition by benchmark_id) = 1"
    )
    return [_pair(marts, row) for row in rows]


def _pair(marts: Marts, row: Row, lead: str = "") -> Claim:
    x, y, _ = marts.names.sides(row)
    return _claim(marts, row, lead + pairs.claim(row, x, y), f"{x} vs {y}")


def _leader(marts: Marts) -> list[Block]:
    board = ranks.board(marts)
    if len(board) < ranks.MIN_RANKED or not board[1]["rank"]:
        return []
    best, second, *_ = board
    unranked = [marts.name(row) for row in board if not row["rank"]]
    standing = "shares first place" if second["rank"] == 1 else "ranks first"
    cells = "cells" if best["n_cells"] == len(marts.cells) else "cells that can be ranked"
    sentence = f"{marts.name(best)} {standing} among {best['n_cells']:,} {cells}."
    if rivals := sum(row["rank_low"] == 1 for row in board[1:]):
        sentence += f" The tests leave first place open to {counted(rivals, 'other')}."
    elif best["rank_high"] == 1:
        sentence += f" It is better than each of the other{' ranked cell' * bool(unranked)}s."
    if unranked:
        sentence += f" Not ranked, for lack of problems: {listed(unranked, MAX_CLAIMS)}."
    first = _mean(marts, best, measures.mean_entry(best), sentence)
    rows = marts.rows(_FIRST_AGAINST_SECOND)
    winners = marts.rows(_UNRANKED_WINNERS)[:MAX_CLAIMS] if unranked else []
    return [
        *(_pair(marts, row, "On the problems that both have: ") for row in winners),
        first,
        *(_pair(marts, row, "First place against second. ") for row in rows),
    ]


def _effects(marts: Marts) -> list[Block]:
    """A factorial study asks what each factor does, which no one pair of its cells tells."""
    effects = marts.rows(
        "from factor_effects "
        "where is_primary and with_factor is null and delta is not null and n_cells > 2 "
        "qualify bool_or(factor not in ('arm', 'actor_model')) over (partition by benchmark_id) "
        "order by p, effect_order"
    )
    claims = [
        _claim(marts, row, f"{marts.names.effect(row)[0]}, on average over the other factors.")
        for row in effects[:MAX_CLAIMS]
    ]
    summary = "Main effects, clearest first. No p is adjusted."
    summary += f" The first {MAX_CLAIMS} of {len(effects):,}:" if effects[MAX_CLAIMS:] else ""
    return [Note(summary), *claims] if claims else []


def _contrasts(marts: Marts, *, with_final: bool) -> list[Block]:
    every = marts.rows(
        "from paired_contrasts where p_holm is not null "
        "order by collection != vs_collection, contrast_order"
    )
    tallies, clear = [], []
    for outcome, (noun, _) in OUTCOMES.items():
        rows = [row for row in every if row["outcome"] == outcome]
        if rows and (with_final or outcome != "final"):
            found = [row for row in rows if row["is_significant"]]
            tallies.append(f"{len(found):,} of {len(rows):,} in {noun}")
            clear += found
    summary = "Contrasts between arms that are significant after Holm's adjustment: "
    summary += f"{', '.join(tallies)}."
    if not clear:
        summary += " That does not show that the arms are equal: see their intervals below."
    elif len(clear) > MAX_CLAIMS:
        summary += f" The first {MAX_CLAIMS}:"
    claims = [_contrast(marts, row) for row in clear[:MAX_CLAIMS]]
    return [Note(summary), *claims] if tallies else []


def _contrast(marts: Marts, row: Row) -> Claim:
    x, y, _ = marts.names.sides(row)
    x_right, y_right = pairs.results(pairs.contrast(row))
    sentence = OUTCOMES[row["outcome"]][1].format(y=y, y_right=y_right, x=x, x_right=x_right)
    if row["method"] == "clustered":
        sentence += f" {pairs.SHARES}"
    return _claim(marts, pairs.contrast(row), sentence)


def _means(marts: Marts) -> list[Block]:
    """The answer where there is no difference to test."""
    means = {row["cell_id"]: row for row in marts.rows("from measure_summary where is_primary")}
    blocks: list[Block] = []
    for cell in marts.cells:
        row = means.get(cell["cell_id"])
        if row and row["mean"] is not None and row["measure_kind"] != "effort":
            entry = measures.mean_entry(row)
        elif cell["final_accuracy"] is not None and cell["n_graded"]:
            row, entry = cell | {"measure": "pass"}, FINAL.of(marts, "cell_summary").entry(cell)
        else:
            continue
        sentence = f"{marts.name(cell)}, on {counted(cell['n_problems'], 'problem')}."
        if row["measure"] == "pass" and cell["n_ungraded"]:
            sentence += (
                f" Without a grade, and so counted as wrong: {counted(cell['n_ungraded'], 'run')}."
            )
        blocks.append(_mean(marts, row, entry, sentence))
    alone = f"No two cells can be paired. The first {MAX_CLAIMS} of {len(blocks):,}:"
    return [Note(alone), *blocks[:MAX_CLAIMS]] if blocks[MAX_CLAIMS:] else blocks


def _mean(marts: Marts, row: Row, entry: Entry, sentence: str) -> Claim:
    span, *details = entry.details
    parts = entry.counts, span if span == "no interval" else f"95% interval {span}", *details
    unit = "accuracy" if row["measure"] == "pass" else title(row["measure"])
    return panels.claim(marts, row | {"caveat": entry.caveat}, (entry.text, unit), sentence, parts)


def _claim(marts: Marts, pair: Row, sentence: str, sides: str = "") -> Claim:
    results = f"{sides}: {pairs.evidence(pair)}" if sides else pairs.evidence(pair)
    shared = marts.names.sides(pair)[2] if "x_cell_id" in pair else marts.where(pair)
    sentence = " ".join([sentence, *pairs.against_interval(pair)])
    return panels.paired_claim(marts, pair, sentence, shared, results)
