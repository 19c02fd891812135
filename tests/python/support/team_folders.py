"""Invented teams: a crowd of fifty with tools, and debates that end at different rounds."""

import json

N_AGENTS, N_RUNS = 50, 4
SECRET = "wordsofthelog"

# Each agent's answers by round. The right answer is 1.
DEBATES = (
    [[[1], [1], [1]]] * 6  # Right at once, and over.
    + [[[1, 2], [1, 2], [2, 2]]] * 1  # Talked out of it in round 1.
    + [[[2, 2, 1], [2, 1, 1], [1, 1, 1]]] * 3  # Corrected in round 1.
    + [[[2, 2, 1], [2, 2, 1], [1, 1, 1]]] * 2  # Corrected in round 2.
)


def _crowd(problem):
    def says(agent):
        text = f"{SECRET} {problem} {len(steps)}"
        return {"role": "assistant", "who": agent, "content": text, "in": 30, "out": 10}

    steps = []
    for worker in range(1, N_AGENTS):
        steps.append(says("boss"))
        steps.append(says(f"worker_{worker:02}"))
    for tool, is_ok in (("search", True), ("shell", problem > 0)):
        steps.append({"role": "tool", "tool": tool, "fine": is_ok, "content": SECRET})
    return {"id": problem, "ok": problem % 2 == 0, "steps": steps}


def write_teams(folder):
    chats = (
        [[{"role": "assistant", "content": f"{SECRET} {said}"} for said in own] for own in debate]
        for debate in DEBATES
    )
    files = {
        "crowd": map(_crowd, range(N_RUNS)),
        "sums": ({"id": at, "gold": 1, "chats": own} for at, own in enumerate(chats)),
    }
    for name, records in files.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records))
    steps = {"list": "steps", "agent": "who", "tool": "tool", "tool_ok": "fine"}
    own = {
        "crowd": {
            "outcome": "ok",
            "messages": steps | {"input_tokens": '"in"', "output_tokens": "out"},
        },
        "sums": {"gold": "gold", "messages": {"chats": "chats"}, "answers": "number"},
    }
    logs = [
        {"files": f"{name}.jsonl", "benchmark": {"value": name}, "problem": "id"} | own[name]
        for name in files
    ]
    (folder / "rolecall.yml").write_text(json.dumps({"logs": logs}))
    return folder
