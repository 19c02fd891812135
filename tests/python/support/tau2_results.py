"""Invented results in the layout of tau2-bench."""

from support.files import write_json
from support.harbor_jobs import HOST, KEY

PRIVATE = {"temperature": 0.0, "api_key": KEY, "api_base": f"http://{HOST}/v1"}


def task(name, **fields):
    return {
        "id": name,
        "user_scenario": {"instructions": f"Ask for {name}."},
        "evaluation_criteria": {"communicate_info": [name]},
    } | fields


def said(role, content, tokens=None, **fields):
    usage = tokens and {"prompt_tokens": tokens, "completion_tokens": 1}
    return {"role": role, "content": content, "usage": usage} | fields


def simulation(name, reward, trial=0, ending="user_stop", by="a", **fields):
    is_checked = ending.endswith("_stop")
    return {
        "id": f"{by}-{name}-{trial}",
        "task_id": name,
        "start_time": "2026-01-05T10:00:00",
        "end_time": "2026-01-05T10:00:09",
        "duration": 9.0,
        "termination_reason": ending,
        "agent_cost": 0.02,
        "user_cost": 0.01,
        "reward_info": None
        if reward is None
        else {"reward": reward, "reward_breakdown": {"DB": reward} if is_checked else None},
        "messages": [
            said("assistant", "How can I help?"),
            said("user", f"I need {name}.", 7),
            said("assistant", None, 100, tool_calls=[{"name": "find", "arguments": {"q": name}}]),
            said("tool", "found", requestor="assistant"),
            said("assistant", f"{by} has {name} in trial {trial}.", 120),
        ],
        "trial": trial,
    } | fields


def results(simulations, domain, model="wren", user="heron", tasks=None, arguments=None, **info):
    arguments = PRIVATE | (arguments or {})
    names = dict.fromkeys(one["task_id"] for one in simulations)
    return {
        "timestamp": "2026-01-05T10:00:00",
        "info": {
            "git_commit": "0123456789abcdef",
            "num_trials": 1,
            "max_steps": 200,
            "user_info": {"implementation": "user_simulator", "llm": user, "llm_args": PRIVATE},
            "agent_info": {"implementation": "llm_agent", "llm": model, "llm_args": arguments},
            "environment_info": {"domain_name": domain, "policy": "Be kind."},
            "seed": 300,
        }
        | info,
        "tasks": tasks or list(map(task, names)),
        "simulations": simulations,
    }


def write_launch_folder(folder, document):
    """The layout in which each simulation has a file."""
    simulations = document.pop("simulations")
    index = [{"id": one["id"], "task_id": one["task_id"], "reward": 1.0} for one in simulations]
    write_json(folder / "results.json", document | {"simulation_index": index})
    return [write_json(folder / "simulations" / f"{one['id']}.json", one) for one in simulations]
