"""Has Inspect itself write logs, with its offline mock model: `write_fresh_logs.py FOLDER`."""

import sys
from pathlib import Path

from inspect_ai import Task, eval, eval_retry, task
from inspect_ai.agent import react
from inspect_ai.dataset import Sample
from inspect_ai.log import write_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import includes, model_graded_qa
from inspect_ai.solver import solver

MOCK = "mockllm/model"
# A retry imports this file again, so only a file can remember.
HAS_FAILED = Path("has_failed")


def priced(output, n_tokens):
    output.usage = ModelUsage(
        input_tokens=n_tokens, output_tokens=n_tokens, total_tokens=2 * n_tokens
    )
    return output


def submit_attempt_number(messages, *_):
    attempt = 1 + sum(message.role == "user" for message in messages[2:])
    return priced(ModelOutput.for_tool_call(MOCK, "submit", {"answer": f"try {attempt}"}), 1)


def approve(*_):
    return priced(ModelOutput.from_content(MOCK, "The grader speaks. GRADE: C"), 1000)


@task
def attempts():
    """Sample n is right at its nth attempt, and has three."""
    return Task(
        dataset=[Sample(id=n, input="Count.", target=f"try {n}") for n in range(1, 5)],
        solver=react(attempts=3),
        scorer=[includes(), model_graded_qa(model=get_model(MOCK, custom_outputs=approve))],
        epochs=2,
    )


@solver
def flaky():
    async def solve(state, generate):
        if state.sample_id == 2 and not HAS_FAILED.exists():
            HAS_FAILED.touch()
            raise RuntimeError("outage")
        state.output = ModelOutput.from_content(MOCK, "yes")
        return state

    return solve


@task
def retried():
    dataset = [Sample(id=n, input="Agree.", target="yes") for n in (1, 2, 3)]
    return Task(dataset=dataset, solver=flaky(), scorer=includes())


if __name__ == "__main__":
    options = {"log_dir": sys.argv[1], "display": "none"}
    (log,) = eval(attempts(), get_model(MOCK, custom_outputs=submit_attempt_number), **options)
    assert log.status == "success", log.error
    write_eval_log(log, f"{sys.argv[1]}/copy.json")
    (failed,) = eval(retried(), MOCK, max_samples=1, **options)
    assert failed.status == "error"
    assert eval_retry(failed, **options)[0].status == "success"
