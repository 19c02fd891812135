"""What particular frameworks write in their spans, beside the conventions or against them."""

from typing import Any

from rolecall.formats.otel.containers import Span, first_of, nested_under
from rolecall.formats.shared.shapes import as_object, as_text, dig, unpacked
from rolecall.intake.records import Fields


def habits(span: Span, kind: str | None) -> Fields:
    """The keys that they add to a span's outline."""
    attrs = span.attributes
    is_delegation = kind == "tool" and "coworker" in str(attrs.get("tool.name"))
    is_guardrail = str(attrs.get("openinference.span.kind")).lower() == "guardrail"
    task = unpacked(attrs.get("input.value")) if is_delegation else None
    return {
        # The console exporter writes no scope, but LangChain signs the spans of its calls.
        "scope": span.scope or ("langchain" if "ls_provider" in _metadata(attrs) else None),
        # Guardrails AI makes the team's own call within its span `Runner.step`.
        "by_guardrail": is_guardrail and span.name != "Runner.step",
        "is_cached": kind == "model" and _is_cache_hit(attrs),
        # CrewAI gives the agent to whom it delegates no span.
        "delegate": as_text(dig(task, "coworker")),
        # LiteLLM leaves one for each call, below the span to which it wrote that call.
        "is_raw_request": span.name == "raw_gen_ai_request",
    }


def is_repeat(span: Span) -> bool:
    """Logfire also exports a span as it starts, and Google's ADK sums up parallel tools in one."""
    tool = first_of(span.attributes, "gen_ai.tool.name", "tool.name")
    return span.attributes.get("logfire.span_type") == "pending_span" or tool == "(merged tools)"


def repeats_a_call(block: Fields) -> bool:
    """Anthropic's `tool_use` is copied into the reply's text, or left there without its content."""
    copied = unpacked(block.get("content")) if block.get("type") == "text" else None
    is_copy = dig(copied, "type") == "tool_use" and str(dig(copied, "id")).startswith("toolu_")
    return bool(is_copy or dig(block, "message_content", "type") == "tool_use")


def graph_agent(span: Span) -> Any:
    """LangGraph's namespace starts with the team's node, whatever the steps in it are called."""
    graph = _metadata(span.attributes)
    node = graph.get("langgraph_checkpoint_ns") or graph.get("langgraph_node")
    return graph.get("lc_agent_name") or (node and str(node).partition(":")[0])


def _metadata(attrs: Fields) -> Fields:
    return as_object(
        nested_under(attrs, "metadata") or nested_under(attrs, "traceloop.association.properties")
    )


def _is_cache_hit(attrs: Fields) -> bool:
    """LangChain replays the usage of the call that it copies, and adds a cost of 0."""
    output = str(attrs.get("output.value"))
    is_copy = '"total_cost": 0}' in output and '"llm_output": null' in output
    return is_copy or attrs.get("litellm.cache_hit") is True
