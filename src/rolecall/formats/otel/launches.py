"""Spans have no launches. A run's is that of the runs with its model, service and settings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any

from rolecall.common.groups import keyed
from rolecall.formats.otel.traces import Node
from rolecall.formats.shared.translation import Launch, Note, name_some
from rolecall.intake.records import Fields

if TYPE_CHECKING:
    from rolecall.formats.otel.options import Spans

# What the collector adds to the name of a file that is full.
_ROTATED = r"-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}(-size|-time)?(?=\.\w+$)"


class Trace:
    """The spans of one run, with the `values` that rolecall.yml names."""

    launch: Launch
    problem: str | None
    model: str | None = None
    settings: list[Fields] | None = None
    fallback: str | None = None  # The model that answered when its own failed.
    first_call: Node | None = None
    folder = ""

    def __init__(self, spans: list[Node], values: Fields, contested: list[str]) -> None:
        self.spans, self.values, self.contested = spans, values, contested
        self.top = min(spans, key=lambda span: (span.depth, span.place[0], span.number))
        self.run_id = min(span.run_id for span in spans)
        self.collection = self.named("collection") or self.top.collection
        self.has_root = all(span.has_root for span in spans)
        served = sorted((span.depth, span.place, span.service) for span in spans if span.service)
        self.service = served[0][-1] if served else None
        # A team may use several models. The run goes by its first call, other than a guardrail's.
        team = [span for span in spans if span.model and not span.by_judge]
        calls = [span for span in team if span.kind == "model" and not span.by_guardrail]
        calls.sort(key=lambda one: (one.place[0], one.depth, one.place))
        if call := next((one for one in calls if not one.error), None):
            if call.wanted_model != calls[0].wanted_model:
                self.fallback, call = call.model, calls[0]
            self.model, self.settings, self.first_call = call.model, call.settings, call
        tried = (span.model for span in team if span.kind == "model" or span.is_call)
        self.any_model = min(tried, default=None)

    def named(self, key: str) -> Any:
        return self.values[key][0] if key in self.values else None

    @property
    def given_arm(self) -> Any:
        return self.named("arm")

    @property
    def setup(self) -> Any:
        return self.given_arm or (self.service, str(self.settings))

    @property
    def system(self) -> tuple[Any, ...]:
        model = self.named("actor") or self.model or self.any_model
        return self.collection, self.named("benchmark") or "unknown", model


def launches(traces: list[Trace], options: "Spans | None") -> Iterator[Note]:
    """Gives each run its launch."""
    for path, own in keyed(traces, lambda trace: re.sub(_ROTATED, "", trace.top.path)).items():
        # A file of several problems is a launch, and so is a folder of files that have one each.
        is_launch = len({trace.problem for trace in own}) > 1
        for trace in own:
            trace.folder = re.sub(r"\.\w+$" if is_launch else r"/?[^/]*$", "", path)
    _complete_models(traces)
    for alike in keyed(traces, attrgetter("system", "service", "given_arm")).values():
        folders = keyed(alike, attrgetter("folder")).values()
        # Folders that hold one problem each are one launch.
        singles = [own for own in folders if len({trace.problem for trace in own}) == 1]
        for own in (*folders, list(chain(*singles))):
            _drop_incidental_settings(own)
    # A run that broke before its first reply stays in its system's denominator.
    lenders = [trace for trace in traces if trace.model]
    _borrow_setups(traces, lenders, lambda one: (one.system[:2], one.given_arm, one.top.path))
    _borrow_setups(traces, lenders, lambda one: (one.system[:2], one.given_arm, one.service))
    for own in keyed(traces, attrgetter("system", "setup")).values():
        first, trials = own[0], keyed(own, lambda trace: (trace.problem, trace.named("repeat")))
        is_unnamed = bool(options and (options.arm or options.factors))
        # Launches that ran the same problems may be two systems, so they are not pooled unasked.
        is_by_place = not first.given_arm and any(
            len({trace.folder for trace in trial}) > 1 for trial in trials.values()
        )
        collection, benchmark, model = first.system
        for members in keyed(own, attrgetter("folder")).values() if is_by_place else [own]:
            by_place = members[0].folder or "default" if is_by_place else None
            launch = Launch(
                path="",
                named={"collection": collection},
                benchmark=benchmark,
                model=model,
                agent=None if first.given_arm else first.service,
                settings=None if first.given_arm else first.settings,
                arm=first.given_arm or ("unknown" if is_unnamed else by_place),
            )
            for trace in members:
                trace.launch = launch
            yield from _notes(members, is_by_place)


def _complete_models(traces: list[Trace]) -> None:
    """A call that no provider answered has only the name that it asked for. It takes the model's
    full name from the other runs, if that name always led to the same one."""
    served, unanswered = defaultdict(set), []
    for trace, call in ((one, one.first_call) for one in traces if one.first_call):
        if call.error or call.is_cached:
            unanswered.append((trace, call.asked_for or call.model))
        else:
            served[trace.system[:2], call.wanted_model].add(call.model)
    for trace, asked_for in unanswered:
        if len(names := served[trace.system[:2], asked_for]) == 1:
            (trace.model,) = names


def _drop_incidental_settings(traces: list[Trace]) -> None:
    """A request may hold what belongs to itself, such as an id, or to its problem, such as the
    problem's tools. A number or a flag that only some problems had may be a change of plan."""
    n_problems = len({trace.problem for trace in traces})
    unlisted = (one for trace in traces for one in trace.settings or () if one["tier"] > 1)
    values = [{one["name"]: one["value"] for one in trace.settings or ()} for trace in traces]
    for name, own in keyed(unlisted, itemgetter("name")).items() if n_problems > 1 else ():
        pairs = {(one.problem, given.get(name)) for one, given in zip(traces, values, strict=True)}
        n_values = len({value for _, value in pairs})
        is_structure = "kind" in own[0] or own[0]["value"].startswith("#")
        if len(pairs) == n_values or (is_structure and n_values > 1 and len(pairs) == n_problems):
            for trace in traces:
                trace.settings = [one for one in trace.settings or () if one["name"] != name]


def _borrow_setups(traces: list[Trace], lenders: list[Trace], kin: Callable[[Trace], Any]) -> None:
    usual = {}
    for key, own in keyed(lenders, kin).items():
        setups = keyed(own, lambda trace: (trace.model, str(trace.settings)))
        usual[key] = max(map(setups.__getitem__, sorted(setups)), key=len)[0]
    for trace in traces:
        if not trace.model and (lender := usual.get(kin(trace))):
            trace.model, trace.settings = lender.model, lender.settings


def _notes(traces: list[Trace], is_by_place: bool) -> Iterator[Note]:
    note, n_runs = partial(Note, about=traces[0].launch), len(traces)
    if contested := [trace.contested[0] for trace in traces if trace.contested]:
        yield note(
            check_name="otel_several_values",
            summary=f"In {len(contested):,} of {n_runs:,} runs, spans of the same depth disagree "
            f"on {name_some(contested)}, and the last was taken.",
            advice="Set the run's own value on its root span.",
        )
    if n_rootless := sum(not trace.has_root for trace in traces):
        yield note(
            check_name="otel_no_root",
            # Where no trace has one, the root is in a service that was not exported.
            status="warn" if n_rootless < n_runs else "not_checkable",
            summary=f"{n_rootless:,} of {n_runs:,} traces lack their root span, as when a run is "
            "killed or a file is missing.",
            detail="Their tokens, cost and time may be too low.",
        )
    limits = [{span.limit_reached for span in trace.spans} - {None} for trace in traces]
    was_raised = any(span.is_past_usual_limit for trace in traces for span in trace.spans)
    if (cut := list(filter(None, limits))) and not was_raised:
        yield note(
            check_name="otel_cut_spans",
            summary=f"In {len(cut):,} of {n_runs:,} runs, the SDK dropped a part of some spans at "
            "its limit.",
            detail="Tokens and messages that it dropped are null. That befalls the longest runs.",
            advice=f"Raise {min(map(min, cut))}, which is 128 by default, and run them again.",
        )
    if n_lost := sum(any(span.is_overwritten for span in trace.spans) for trace in traces):
        yield note(
            check_name="otel_overwritten_spans",
            summary=f"In {n_lost:,} of {n_runs:,} runs, LiteLLM wrote each call over the one "
            "before it, on one span.",
            detail="Their tokens and cost are null, and only the last call's messages are left.",
            advice="Set USE_OTEL_LITELLM_REQUEST_SPAN=true, and run them again.",
        )
    trials = [(trace.problem, trace.named("repeat")) for trace in traces if trace.named("repeat")]
    if n_again := len(trials) - len(set(trials)):
        yield note(
            check_name="otel_arms",
            summary=f"{n_again:,} of {n_runs:,} runs have the problem and `repeat` of another, and "
            "count as further repeats.",
            advice="Take out the runs that were redone, or set `arm` or `run_id` under `spans`.",
        )
        return
    is_named = traces[0].given_arm or trials
    if is_by_place:
        summary = "Another file or folder has the same problems and settings, so each is taken for"
        summary, doubt = f"{summary} an arm.", "repeats"
    elif not is_named and n_runs > len({trace.problem for trace in traces}):
        summary, doubt = "Traces of one problem are taken for repeats.", "of different systems"
    else:
        return
    advice = f"If they are {doubt}, set `arm` under `spans` in rolecall.yml."
    yield note(check_name="otel_arms", status="not_checkable", summary=summary, advice=advice)
