"""A debate as each of the study's writers would log it."""

from collections import Counter

from tools.simulate.debate.panel import N_AGENTS, Answers, Debate, Row, majority
from tools.simulate.dice import Dice

# The last two need the parser's fallback, which misreads the very last as the answer I.
WORDINGS = (
    *["Final Answer: {}"] * 5,
    "The answer is {}.",
    "I choose {}.",
    "So:\n({})",
    "Leaning to {} here.",
    "{} fits, I think.",
)


def _verdicts(debate: Debate) -> Row:
    began_right, ended_right = (
        majority(debate.rounds[end]) == debate.question.label for end in (0, -1)
    )
    return {
        "initial_correct": began_right,
        "final_correct": ended_right,
        "collapsed": began_right and not ended_right,
        "corrected": ended_right and not began_right,
    }


def summary(debate: Debate) -> Row:
    return {
        "initial_majority": majority(debate.rounds[0]) or "",
        "final_answer": majority(debate.rounds[-1]) or "",
        **_verdicts(debate),
    }


def early_trace(debate: Debate) -> Row:
    initial, *later = debate.rounds
    return {
        "model": f"vllm/{debate.model.name}",
        "question_id": debate.question.id,
        "correct_label": debate.question.label,
        "n_rounds": len(later),
        "initial_answers": initial,
        "initial_majority": majority(initial),
        "round_traces": [
            {"round": number, "answers": answers, "majority": majority(answers)}
            for number, answers in enumerate(later, 1)
        ],
        "final_answers": later[-1],
        **_verdicts(debate),
    }


def later_trace(debate: Debate) -> Row:
    """With text, and with a last round and tie rule that are not the study's."""
    dice = Dice("wording", debate.model.name, debate.question.id)
    initial, *later = (
        [
            {
                "agent_id": str(seat),
                "answer": answer,
                "reasoning": dice.pick(WORDINGS).format(answer) if answer else "Hard to say.",
                "round_num": number,
            }
            for seat, answer in enumerate(answers, 1)
        ]
        for number, answers in enumerate(debate.rounds)
    )
    stored = majority(debate.rounds[-1], first_seen=True)
    return {
        "question_id": debate.question.id,
        "correct_label": debate.question.label,
        "model_name": debate.model.name,
        "backend": "local_vllm",
        "max_tokens": 512,
        "n_rounds": len(later),
        "initial_answers": debate.rounds[0],
        "initial_states": initial,
        "round_traces": later,
        "final_answers": debate.rounds[-1],
        "majority_answer": stored,
        "majority_correct": stored == debate.question.label,
        "total_cost": round(dice.between(0.004, 0.009), 5),
    }


def _agreement(answers: Answers) -> float:
    return max(Counter(answers).values()) / N_AGENTS


def feature_row(debate: Debate) -> Row:
    rounds, label = debate.rounds, debate.question.label
    flags = {name: int(flag) for name, flag in _verdicts(debate).items()}
    row = {
        "model": f"vllm/{debate.model.name}",
        "question_id": debate.question.id,
        "correct_label": label,
        "init_correct": flags.pop("initial_correct"),
        **flags,
        "init_unanimous": int(len(set(rounds[0]) - {None}) <= 1),
        "init_agree_frac": _agreement(rounds[0]),
        "r1_n_flipped_from_init": sum(
            bool(before and after and before != after)
            for before, after in zip(rounds[0], rounds[1], strict=True)
        ),
        "r1_n_disagree_with_correct": sum(answer != label for answer in rounds[1]),
    }
    for number in range(1, len(rounds)):
        vote = majority(rounds[number])
        row[f"r{number}_majority_changed"] = int(vote != majority(rounds[number - 1]))
        row[f"r{number}_agree_frac"] = _agreement(rounds[number])
        row[f"r{number}_majority_correct"] = int(vote == label)
    return row
