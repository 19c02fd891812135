"""The six rules at the top of macros/engine/stored_functions.sql, which that macro cannot check."""

import json
import re

import pytest


def outside_brackets(code):
    """`code`, with all that lies in brackets blanked out."""
    depth, kept = 0, []
    for character in code:
        depth -= character in ")]}"
        kept.append(" " if depth > 0 else character)
        depth += character in "([{"
    return "".join(kept)


def reductions(code):
    """The list and the lambda of each `list_reduce`."""
    for call in re.finditer(r"\blist_reduce\(", code):
        rest = code[call.end() :]
        level = outside_brackets(rest)
        start = level.index("lambda")
        end = re.compile(r"[,)]").search(level, level.index(":", start)).start()
        yield rest[:start], rest[start:end]


def broken_rules(code, arguments, functions):
    code = re.sub("--.*", "", code)
    steps = re.findall(r" as (\w+), *\n", code)
    known = rf"(?<!')\b(?:{'|'.join([*arguments, *steps])})\b(?!')"
    quoted = re.findall(r"'([^']*)'", code)
    # A list that is made from a fixed range is equally long in every row.
    fixed = r"(?:range|generate_series)\([\d\s,+*-]+\)"
    faults = {
        "steps": steps != re.findall(r"\sas (\w+)\s*,", outside_brackets(code)) or "cast(" in code,
        "names": len({*arguments, *steps}) < len(arguments) + len(steps)
        or re.search(rf"(?:lambda (?:\w+, )?|for ){known}|{known}\s*(?:\(|:=)", code)
        or any(re.search(known, f" {text} ") for text in quoted if not text.isidentifier()),
        "structs": re.search(r"\b[a-z_]\w*\.[a-z_]", code),
        "if": re.search(r"\bif\s*\(", code),
        "list_reduce": any(
            re.search(known, step) and re.search(known, items) and not re.search(fixed, items)
            for items, step in reductions(code)
        ),
        "sharing": re.search(rf"\b(?:{'|'.join(functions)})\b\"?\(", code),
    }
    return {rule for rule, is_broken in faults.items() if is_broken}


def test_every_function_keeps_the_rules(warehouse):
    manifest = json.loads((warehouse.parent / "target/manifest.json").read_bytes())
    functions = {node["name"]: node for node in manifest["functions"].values()}
    broken = {
        name: broken_rules(node["compiled_code"], [a["name"] for a in node["arguments"]], functions)
        for name, node in functions.items()
        if not node["config"]["meta"].get("returns_table")
    }
    assert len(broken) >= 15
    assert {name: rules for name, rules in broken.items() if rules} == {}


@pytest.mark.parametrize(
    ("rule", "step"),
    [
        ("steps", "cast(n as bigint)"),
        ("steps", "n + 1 as early, 2"),
        ("names", "[n * 2 for n in range(3)]"),
        ("names", "struct_pack(n := 1)"),
        ("names", "'of n runs'"),
        ("structs", "[item.low for item in [{'low': 1}]]"),
        ("if", "if(n > 1, 1, 0)"),
        ("list_reduce", "list_reduce(range(n), lambda total, term: total + term / n)"),
        ("sharing", "wilson_low(1, n)"),
    ],
)
def test_a_broken_rule_is_found(rule, step):
    code = f"select\n    {step} as step,\n    step as result\nwhere n > 0"
    assert broken_rules(code, ["n"], ["wilson_low"]) == {rule}
