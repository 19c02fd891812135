"""Invented spans, as flat lists and in the containers that exporters write."""

import hashlib
import json

from support.harbor_jobs import HOST, KEY

EPOCH_NS = 1_767_600_000 * 10**9


def hex_id(name, digits=32):
    return hashlib.sha256(name.encode()).hexdigest()[:digits]


def span(trace, name, parent, start, end, attributes=None, **fields):
    return {
        "trace_id": hex_id(trace),
        "span_id": hex_id(name, 16),
        "parent_span_id": parent and hex_id(parent, 16),
        "name": name,
        "start_time": EPOCH_NS + start * 10**9,
        "end_time": EPOCH_NS + end * 10**9,
        "attributes": {"server.address": HOST, "http.request.header.authorization": KEY}
        | (attributes or {}),
    } | fields


def agent(name):
    return {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": name}


def usage(tokens):
    return {"gen_ai.usage.input_tokens": tokens, "gen_ai.usage.output_tokens": 1}


def chat(tokens, prompt=(), reply=None, model="wren"):
    def spelled(messages):
        return json.dumps(
            [
                {"role": role, "parts": [{"type": "text", "content": text}]}
                for role, text in messages
            ]
        )

    attributes = {"gen_ai.operation.name": "chat", "gen_ai.request.model": model}
    if reply:
        attributes["gen_ai.input.messages"] = spelled(prompt)
        attributes["gen_ai.output.messages"] = spelled([("assistant", reply)])
    return attributes | (usage(tokens) if tokens else {})


def solo(trace, on_root=None, on_call=None):
    call = chat(10, [("user", f"Solve {trace}.")], f"Solved {trace}.") | (on_call or {})
    return [
        span(trace, "call", "root", 1, 2, call),
        span(trace, "root", None, 0, 3, agent("solver") | (on_root or {})),
    ]


def otlp(spans):
    def wrapped(value):
        kind = {bool: "bool", int: "int", float: "double", str: "string"}[type(value)]
        return {f"{kind}Value": str(value) if kind == "int" else value}

    listed = [
        {
            "traceId": one["trace_id"],
            "spanId": one["span_id"],
            "parentSpanId": one["parent_span_id"] or "",
            "name": one["name"],
            "startTimeUnixNano": str(one["start_time"]),
            "endTimeUnixNano": str(one["end_time"]),
            "attributes": [{"key": k, "value": wrapped(v)} for k, v in one["attributes"].items()],
        }
        for one in spans
    ]
    return {"resourceSpans": [{"resource": {}, "scopeSpans": [{"spans": listed}]}]}


def jaeger(spans):
    listed = [
        {
            "traceID": one["trace_id"],
            "spanID": one["span_id"],
            "operationName": one["name"],
            "references": [{"spanID": one["parent_span_id"]}] if one["parent_span_id"] else [],
            "startTime": one["start_time"] // 1000,
            "duration": (one["end_time"] - one["start_time"]) // 1000,
            "tags": [{"key": key, "value": value} for key, value in one["attributes"].items()],
        }
        for one in spans
    ]
    return {"data": [{"traceID": spans[0]["trace_id"], "spans": listed}]}
