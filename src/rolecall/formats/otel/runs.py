"""Makes runs of traces, with what rolecall.yml names in their spans and in side tables."""

from collections import Counter
from collections.abc import Iterator
from math import fsum
from operator import attrgetter
from typing import TYPE_CHECKING

from rolecall.common.groups import keyed
from rolecall.formats.otel.conversation import conversation, timestamp
from rolecall.formats.otel.launches import Trace, launches
from rolecall.formats.otel.traces import Node, group_spans
from rolecall.formats.shared.shapes import as_number
from rolecall.formats.shared.translation import Launch, Note, Run, set_aside
from rolecall.intake.assembly import Outlines
from rolecall.intake.records import Fields

if TYPE_CHECKING:
    from rolecall.formats.otel.options import Spans


_LABELS = ("slices.", "factors.", "conditions.")


def assemble(outlines: Outlines) -> Iterator[Launch | Run | Note]:
    options, nodes, texts = outlines.options, list[Node](), dict[str | None, Fields]()
    for outline in outlines.in_order("otel"):
        if not (outline.get("trace_id") and outline.get("span_id")):
            yield set_aside(outline, "not_a_span")
            continue
        nodes.append(Node(**outline, number=len(nodes)))
        for position, text in enumerate(outline["texts"]):
            where = {"file": outline["source_file"], "record": outline["record_number"]}
            texts.setdefault(text, where | {"position": position})
    tables = _SideTables(outlines.in_order("otel_side_table"))
    traces = []
    for group in group_spans(nodes):
        runs = keyed(group, attrgetter("run_key"))
        around = runs.pop(None, [])
        for node in around:
            node.fault = "no_problem_id" if node.kind == "model" else "outside_runs"
        for own in runs.values():
            spans = [node for node in own if not (node.is_log or node.is_twin)]
            fault: str | None = "outside_runs"
            if any(span.is_about_models or "problem" in span.picked for span in spans):
                trace = Trace(spans, *_values(own, around))
                rows, is_named = tables.join(trace), options and options.problem
                if options and options.factors and not options.arm:
                    levels = (trace.named(f"factors.{name}") for name in options.factors)
                    trace.values["arm"] = [options.arm_of(*levels), None]
                trace.problem = trace.named("problem") if is_named else trace.run_id
                fault = None if trace.problem else "no_problem_id"
            if fault is None:
                traces.append(trace)
                tables.taken.update(map(id, rows))
            for node in own:
                node.fault = fault
    for node in nodes:
        if node.fault:
            yield set_aside(vars(node), node.fault, f"trace {node.trace_id}, span {node.span_id}")
    yield from tables.left_over()
    yield from launches(traces, options)
    replaying = {id(one.launch) for one in traces if any(span.is_cached for span in one.spans)}
    for trace in traces:
        run = _run(trace, texts, options)
        if replaying and all(label["name"] != "cache" for label in run.labels or ()):
            # A reply from the cache costs nothing, and is no new draw.
            use = "read" if id(trace.launch) in replaying else "unread"
            run.labels = [*(run.labels or ()), {"kind": "condition", "name": "cache", "value": use}]
        yield run
    if traces:
        yield from _unnamed(options, {name for node in nodes for name in node.evaluations})


def _values(own: list[Node], around: list[Node]) -> tuple[Fields, list[str]]:
    """The outermost span's, and the keys on which it has rivals. What the spans around several
    tasks say holds for each of them."""
    values, levels, contested = Fields(), dict[str, tuple[bool, float]](), set()
    for node in sorted(
        own + around, key=lambda one: (not one.run_key, one.depth, -(one.end_ns or 0))
    ):
        level = (not node.run_key, node.depth)
        for key, picked in node.picked.items():
            if levels.setdefault(key, level) == level and values.setdefault(key, picked) != picked:
                contested.add(key)
    return values, sorted(contested)


class _SideTables:
    def __init__(self, rows: list[Fields]) -> None:
        self.rows, self.taken = rows, set[int]()
        self.key_names = {row["side_table"]: list(row["key"]) for row in rows}
        self.by_key = keyed(rows, lambda row: (row["side_table"], *row["key"].values()))
        for key, alike in self.by_key.items():
            agree = all(row["picked"] == alike[0]["picked"] for row in alike)
            for row in alike:
                repeated = None if row is alike[0] else "repeated_row"
                row["fault"] = (
                    "unmatched_row" if None in key else repeated if agree else "conflicting_row"
                )

    def join(self, trace: Trace) -> list[Fields]:
        """A table that is keyed on the trace alone may give the problem that another needs."""
        known = {"run_id": trace.run_id, "collection": trace.collection}
        rows: list[Fields] = []
        for _ in self.key_names:
            known |= {key: trace.named(key) for key in trace.values}
            keys = ((table, *map(known.get, names)) for table, names in self.key_names.items())
            rows = [row for key in keys for row in self.by_key.get(key, ())[:1] if not row["fault"]]
            for row in rows:
                origin = f"{row['source_file']}:{row['record_number']}"
                trace.values |= {key: [*picked, origin] for key, picked in row["picked"].items()}
        return rows

    def left_over(self) -> Iterator[Run]:
        for row in (row for row in self.rows if id(row) not in self.taken):
            is_of_problem = row["key"].keys() <= {"problem", "benchmark", "collection"}
            reason = row["fault"] or ("unused_row" if is_of_problem else "unmatched_row")
            yield set_aside(row, reason, ", ".join(filter(None, row["key"].values())))


def _run(trace: Trace, texts: dict[str | None, Fields], options: "Spans | None") -> Run:
    spans, is_graded = trace.spans, bool(options and options.outcome)
    logged, grade, *_ = trace.values.get("outcome", (None, None))
    roots = sorted((span for span in spans if not span.parent_id), key=attrgetter("span_id"))
    error = max(roots, key=lambda root: root.end_ns or 0).error if roots else None
    start = min((span.start_ns for span in spans if span.start_ns), default=0)
    end = max(span.end_ns or 0 for span in spans)
    unreadable = f"outcome = {logged}" if logged and grade is None else None
    judges = (span.model for span in spans if span.is_call and span.by_judge)
    return Run(
        launch=trace.launch,
        parts=[vars(trace.top)],
        problem=trace.problem,
        repeat=as_number(trace.named("repeat")),
        key=[trace.top.run_key],
        run_id=trace.run_id,
        question=trace.named("question"),
        outcome=grade,
        is_score_only=not is_graded,
        ungraded_cause=(error or "no_verdict") if trace.has_root else "no_root_span",
        error=error,
        wall_time_s=start and (end - start) / 1e9,
        started_at=timestamp(start),
        ended_at=timestamp(end),
        scores=list(options.scores_of(trace.named)) if options else None,
        labels=list(_labels(trace)),
        trusted_grades=list(_trusted_grades(trace.values)),
        settled={
            "logged_repeat": trace.named("repeat"),
            "cluster_id": trace.named("cluster"),
            "evaluator_model": min(filter(None, judges), default=None),
            "other_model": trace.fallback,
            "messages_logged": any(span.speaks for span in spans),
            "unreadable_grade": unreadable,
            "attrition_cause": unreadable and "unreadable_grade",
            "unreadable_time": min(filter(None, (s.unreadable_time for s in spans)), default=None),
        },
        **_totals(spans),
        **conversation(spans, texts),
    )


def _totals(spans: list[Node]) -> Fields:
    """What the spans state for several calls at once, and for embeddings, which are no calls."""
    calls = [span for span in spans if span.is_counted and not (span.by_judge or span.is_cached)]
    unmetered = [call for call in calls if not call.call_tokens]
    is_stated = {
        "": unmetered and all(any(one.gives_tokens for one in call.wrappers) for call in unmetered),
        "other_": any(span.kind == "embedding" for span in spans),
    }
    totals: Counter[str] = Counter()
    for span in spans:
        whose = "other_" if span.by_judge or span.kind == "embedding" else ""
        if span.gives_tokens and is_stated[whose]:
            logged = ((name, span.tokens.get(name)) for name in ("input_tokens", "output_tokens"))
            totals.update({whose + name: count for name, count in logged if count is not None})
    unpriced = [call for call in calls if call.call_cost is None and not call.is_priced]
    if unpriced and all(any(one.gives_cost for one in call.wrappers) for call in unpriced):
        costs = (span.cost for span in spans if span.gives_cost and not span.by_judge)
        return {**totals, "cost_usd": fsum(costs)}
    return totals


def _labels(trace: Trace) -> Iterator[Fields]:
    named = [key.split("s.", 1) for key in trace.values if key.startswith(_LABELS)]
    for kind, name in named:
        yield {"kind": kind, "name": name, "value": trace.named(f"{kind}s.{name}")}
    # An arm with a name of its own does not say what its settings are.
    for setting in trace.settings or () if trace.given_arm else ():
        if "kind" not in setting and all(setting["name"] != name for _, name in named):
            yield setting | {"kind": "condition"}


def _trusted_grades(values: Fields) -> Iterator[Fields]:
    for key, (logged, grade, *origin) in values.items():
        score = key.removeprefix("scores.").removesuffix(".trusted")
        if key in ("trusted", f"scores.{score}.trusted"):
            yield {
                "score_name": None if key == "trusted" else score,
                "value": grade if key == "trusted" else logged,
                "logged_value": logged,
                "origin": next(iter(origin), None),
            }


def _unnamed(options: "Spans | None", evaluations: set[str]) -> Iterator[Note]:
    has_problem = options and options.problem
    if not (options and (options.outcome or options.scores)):
        outcome = f"evaluations.{min(evaluations)}.score" if evaluations else "task.passed"
        summary = (
            f"Spans do not say {'' if has_problem else 'which problem a trace is, or '}whether it "
            "was solved, so no accuracy is given. Name the attributes in rolecall.yml: `spans: "
            f"{{problem: task.id, arm: service.name, outcome: {outcome}}}`. A table of grades can "
            "be joined instead: see docs/reference/formats.md."
        )
    elif has_problem:
        return
    else:
        summary = (
            "Each trace counts as a problem of its own, so systems cannot be compared. Add "
            "`problem: ATTRIBUTE` to `spans` in rolecall.yml."
        )
    yield Note(check_name="otel_no_pass", about=None, status="not_checkable", summary=summary)
