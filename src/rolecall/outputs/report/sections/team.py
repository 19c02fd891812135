"""What each team did: who talked and spent, what failed, and whether talking beat a vote."""

from collections import Counter
from dataclasses import replace

from rolecall.common.terminal import counted
from rolecall.outputs import numbers, pairs
from rolecall.outputs.document.model import Block, Claim, Curves, Entry, Grid, Panel, Section, Table
from rolecall.outputs.names import UNNAMED
from rolecall.outputs.report import charts, commands, measures, panels
from rolecall.outputs.report.marts import Marts
from rolecall.outputs.report.panels import Rate
from rolecall.warehouse.rows import Row

MAX_ROWS = 10  # Of agents, tools, rounds or votes. The tables of `rolecall export` have them all.
MAX_TOLD = 2  # With more teams than this, none of them is the benchmark's answer.

SHARES = (
    Rate("Turns", "of all turns", "message_share", "n_turns", "all_n_turns"),
    Rate("Tokens", "of all tokens, in and out", "token_share", "tokens", "all_tokens"),
    Rate("Cost", "of all US dollars", "cost_share", "cost_usd", "all_cost_usd", numbers.amount),
)
ERRORS = Rate("Tool errors", "of calls with a status", "error_rate", "n_errors", "n_with_status")
BY_ROUND = Rate("Accuracy by round", "of the team's vote", "accuracy", "n_right", "n_debates")
CHANGES = (
    Rate("Changed its answer", "of steps between rounds", "change_rate", "n_changes", "n_steps"),
    Rate("Right to wrong", "of its changes", "spoilt_rate", "n_right_to_wrong", "n_changes"),
    Rate("Wrong to right", "of its changes", "mended_rate", "n_wrong_to_right", "n_changes"),
)

# A share is unknown unless every agent that called a model has the figure.
_AGENTS = """(
    select *, n_turns / all_n_turns as message_share, tokens / all_tokens as token_share,
        cost_usd / all_cost_usd as cost_share
    from (
        select *, input_tokens + output_tokens as tokens,
            nullif(sum(n_turns) over team, 0) as all_n_turns,
            case when not bool_or(n_model_calls > 0 and tokens is null) over team
                then nullif(sum(tokens) over team, 0) end as all_tokens,
            case when not bool_or(n_model_calls > 0 and cost_usd is null) over team
                then nullif(sum(cost_usd) over team, 0) end as all_cost_usd
        from agent_summary where party = 'team' and (n_turns > 0 or n_model_calls > 0)
        window team as (partition by cell_id)
    )
)"""
_CHANGES = """(
    select *, n_changes / nullif(n_steps, 0) as change_rate,
        n_right_to_wrong / nullif(n_changes, 0) as spoilt_rate,
        n_wrong_to_right / nullif(n_changes, 0) as mended_rate
    from answer_changes where n_steps > 0
)"""
_DEBATES = "transition from debate_features"


def claims(marts: Marts) -> list[Block]:
    """Whether talking helped: against the team's first vote, and against a plain one."""
    ledger = [row for row in marts.by_cell("debate_ledger") if row["n_debates"]]
    ledger = [row for row in ledger if row["endpoint_round"] != 0]  # Those agents never talked.
    votes = [row for row in marts.by_cell("vote_comparisons") if row["delta"] is not None]
    return [
        *(_against_vote(marts, row) for row in votes if len(votes) <= MAX_TOLD),
        *(_talking(marts, row) for row in ledger if len(ledger) <= MAX_TOLD),
    ]


def _talking(marts: Marts, row: Row) -> Claim:
    subject = f"In {marts.name(row)}, talking" if marts.cells[1:] else "Talking"
    sentence = pairs.corrections(subject, row)
    first, last = (
        numbers.ratio(row[k], row["n_debates"]) for k in ("n_initially_right", "n_finally_right")
    )
    evidence = f"{first} right at first, {last} at the end · counts, not a test"
    if row["n_missing"]:
        evidence += f" · leaves out {counted(row['n_missing'], 'run')} without graded votes"
    size, runs = numbers.signed(row["net_corrections"]), commands.runs(marts, [row], _DEBATES)
    return Claim(size, "debates", sentence, evidence, None, marts.flags([row]), runs)


def _against_vote(marts: Marts, row: Row) -> Claim:
    pair = pairs.against_vote(row)
    vote = f"a plain vote of {row['k']:,}"
    sentence = pairs.claim(pair, vote, marts.name(row) if marts.cells[1:] else "the team")
    whose = "its own" if row["vote_cell_id"] == row["cell_id"] else f"{row['vote_arm']}'s"
    results = f"a vote of {whose} independent answers vs the team: {pairs.versus(pair)}"
    calls = f"the team makes {numbers.amount(row['team_calls'])} calls a run"
    sentence = sentence if marts.cells[1:] else sentence[0].upper() + sentence[1:]
    return panels.paired_claim(marts, pair, sentence, results, calls)


def team(marts: Marts) -> Section:
    def draw(rows: list[Row]) -> Panel:
        (cell,) = rows
        title = marts.name(cell) if marts.cells[1:] else ""
        return panels.panel(marts, rows, _blocks(marts, cell), title, flag=True)

    def has_story(cell: Row) -> bool:
        marts_of = ("vote_comparisons", "debate_rounds", "tool_summary")
        return bool(marts.of(cell, _AGENTS)[1:] or any(marts.of(cell, mart) for mart in marts_of))

    return Section(
        "team",
        "The team",
        "Lines and bands are 95% intervals. A bar is a plain share of what was logged.",
        panels.panels([[c] for c in marts.cells if has_story(c)], draw, "agent_summary", n_open=1),
    )


def _blocks(marts: Marts, cell: Row) -> list[Block]:
    def by_agent(rows: list[Row], mart: str, rates: tuple[Rate, ...]) -> list[Block]:
        shown = rows[:MAX_ROWS]
        plot = panels.rate_plot(marts, mart, shown, rates, label=_agent, zooms=rates is SHARES)
        return plot and plot + panels.left_out(len(rows), len(shown), "agent", mart)

    changes = marts.of(cell, _CHANGES, "n_changes desc, agent")
    yields = [(row["agent"], row["to_agent"], row["n_yields"]) for row in marts.of(cell, "yields")]
    blocks = [*_votes(marts, cell), *_rounds(marts, cell)]
    blocks += by_agent(changes, "answer_changes", CHANGES)
    blocks += _grid(yields, "Who took whose answer: how often a row's agent took a column's.")
    agents = marts.of(cell, _AGENTS, "n_turns desc, n_model_calls desc, agent")
    if agents[1:]:
        handoffs = marts.of(cell, "handoffs")
        counts = [(row["from_agent"], row["to_agent"], row["n_handoffs"]) for row in handoffs]
        blocks += by_agent(agents, "agent_summary", SHARES)
        blocks += _grid(counts, "Hand-offs: how often a row's agent was followed by a column's.")
    return blocks + _tools(marts, cell)


def _tools(marts: Marts, cell: Row) -> list[Block]:
    """Those that failed are drawn, and the others counted."""
    tools = marts.of(cell, "tool_summary", "n_errors desc, n_calls desc, tool")
    failing = [row for row in tools if row["n_errors"]]
    shown = failing[:MAX_ROWS]
    blocks = panels.rate_plot(marts, "tool_summary", shown, [ERRORS], label=_tool)
    blocks += panels.left_out(len(failing), len(shown), "failing tool", "tool_summary")
    if sound := [row for row in tools if row["n_with_status"] and not row["n_errors"]]:
        calls = counted(sum(row["n_with_status"] for row in sound), "call")
        others = counted(len(sound), "other tool" if failing else "tool")
        blocks.append(f"No error in {calls} of {others}.")
    if unstated := sum(row["n_calls"] - row["n_with_status"] for row in tools):
        blocks.append(f"Of {counted(unstated, 'tool call')}, the logs do not say how they ended.")
    return blocks


def _tool(row: Row) -> Entry:
    return Entry("Unnamed tools" if row["tool"] in UNNAMED else row["tool"])


def _agent(row: Row) -> Entry:
    return Entry(agent_name(row["agent"]))


def agent_name(agent: str) -> str:
    if agent in UNNAMED:
        return "No named agent"
    return f"Agent {agent}" if agent.isdecimal() else agent


def _thinned(rows: list[Row]) -> list[Row]:
    """Evenly spaced, with the first and the last."""
    last = len(rows) - 1
    kept = {round(i * last / (MAX_ROWS - 1)) for i in range(MAX_ROWS)}
    return [row for i, row in enumerate(rows) if i in kept]


def _votes(marts: Marts, cell: Row) -> list[Block]:
    found = [row for row in marts.of(cell, "vote_comparisons") if row["delta"] is not None]
    if not found:
        return []
    (row,) = found
    curve = marts.of({"cell_id": row["vote_cell_id"]}, "vote_baselines", "k")
    curve = [vote | {"measure": "pass"} for vote in _thinned(curve)]
    estimates = [
        charts.Estimate(vote["k"], vote["mean"], *measures.interval(vote)[1:], charts.MUTED)
        for vote in curve
    ]
    colour = marts.colour(cell["arm"])
    estimates.append(charts.Estimate(row["k"], row["team_mean"], None, None, colour, series=1))
    # The curve is on all the voters' problems, and the team may have met it on only some.
    met = [row["vote_mean"]] if curve[0]["n"] != row["n"] else []
    estimates += [charts.Estimate(row["k"], one, None, None, charts.MUTED, series=2) for one in met]
    points = [curve[0] | {"mean": mean} for mean in (row["team_mean"], *met)]
    ends = measures.axis([*curve, *points], zooms=True)

    def line(name: str, colour: str, mean: float, n: int, span: str = "") -> list[Entry]:
        counts = numbers.ratio(mean * n, n)
        return [Entry(name, colour=colour), Entry(numbers.rate(mean), counts), Entry(span)]

    lines = []
    for vote in curve:
        name = "One answer" if vote["k"] == 1 else f"A vote of {vote['k']}"
        lines.append(line(name, charts.MUTED, vote["mean"], vote["n"], measures.span(vote)))
    name = f"A vote of {row['k']}, on the team's problems"
    lines += [line(name, charts.MUTED, mean, row["n"]) for mean in met]
    lines.append(line("The team", colour, row["team_mean"], row["n"]))
    table = Table(["", "Accuracy", "95% interval"], lines)
    claim = _against_vote(marts, row)
    caption = f"Against a plain vote: {claim.size} points. {claim.sentence}"
    notes = [f"{claim.evidence[0].upper()}{claim.evidence[1:]}. {claim.caveat or ''}"]
    chart = charts.curves(estimates, "Answers that vote", ends)
    return [Curves(chart, replace(table, caption=caption, notes=notes))]


def _rounds(marts: Marts, cell: Row) -> list[Block]:
    def label(row: Row) -> Entry:
        ended = row["n_debates"] - row["n_voting"]
        details = [f"{ended:,} had ended, and keep their vote"] if ended else []
        return Entry(f"Round {row['round_number']}", details=details)

    rows = _thinned(marts.of(cell, "debate_rounds", "round_number"))
    return panels.rate_plot(marts, "debate_rounds", rows, [BY_ROUND], label=label)


def _grid(counts: list[tuple[str, str, int]], caption: str) -> list[Block]:
    """The busiest agents, and the others as one, so that no count is lost."""
    busy = Counter[str]()
    for source, target, n in sorted(counts):
        busy.update({source: n, target: n})
    n_shown = MAX_ROWS if len(busy) <= MAX_ROWS else MAX_ROWS - 1
    shown = [agent for agent, _ in busy.most_common(n_shown)]
    shown.sort(key=lambda agent: int(agent) if agent.isdecimal() else -1)
    at = {agent: i for i, agent in enumerate(shown)}
    names = [agent_name(agent) for agent in at]
    names += [f"{len(busy) - len(at):,} others"] if len(busy) > len(at) else []
    cells = [[0] * len(names) for _ in names]
    for source, target, n in counts:
        cells[at.get(source, -1)][at.get(target, -1)] += n
    if not cells:
        return []
    lines = (
        [name, *(numbers.count(n) if n or i != j else "" for j, n in enumerate(row))]
        for i, (name, row) in enumerate(zip(names, cells, strict=True))
    )
    most = max(map(max, cells))
    table = replace(Table.written(["", *names], lines), caption=caption)
    # Any count stands out from none.
    return [Grid(table, [[n and 0.15 + 0.85 * n / most for n in row] for row in cells])]
