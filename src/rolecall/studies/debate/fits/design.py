"""The multilevel model's rows, reduced to the counts that its likelihood depends on.

A question's intercept is summed out over a grid. That leaves about a dozen unknowns in place of
thousands, and questions whose debates went alike need one sum between them.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rolecall.studies.debate.fits.arrays import Array, Columns, codes


@dataclass(frozen=True)
class Design:
    names: list[str]  # Of the first columns of `x`. One column for each model follows.
    left_out: dict[str, str]  # Terms that these rows cannot tell, and why.
    x: Array  # One row per kind of debate.
    # Debates and collapses, by group of like questions and kind of debate.
    n: Array
    k: Array
    nodes: Array  # The grid of a question's intercept, in standard deviations.
    kind_of_row: Array
    question_of_row: Array
    group_of_question: Array

    # These two take the arrays of NumPy or of JAX.
    def logits(self, effects: Any, sd_question: Any) -> Any:
        """By kind of debate and node."""
        return (self.x @ effects)[:, None] + sd_question * self.nodes

    def log_joint(self, logits: Any, softplus_of_logits: Any) -> Any:
        """By group and node: the log chance of the node and the outcomes, but for a constant."""
        return self.k @ logits - self.n @ softplus_of_logits - self.nodes**2 / 2


def design_of(rows: Columns) -> Design:
    predictors = {
        "r1_majority_changed": rows["r1_majority_changed"].astype(float),
        "r1_flips": rows["r1_n_flipped"].astype(float),
        "r1_unanimous": (rows["r1_agree_frac"] == 1).astype(float),
        "alpha": rows["alpha"],
    }
    model, question = codes(rows["actor_model"]), codes(rows["problem_uid"])
    most_per_question = np.bincount(question).max()
    left_out = {
        name: "It is constant." for name, values in predictors.items() if np.ptp(values) == 0
    }
    if np.isnan(rows["alpha"]).any():
        left_out["alpha"] = "It needs probes of every model in the default condition."
    if not model.any():
        left_out["sd_model"] = "It needs two models with two collapses each."
    if most_per_question == 1:
        left_out["sd_question"] = "It needs a question that was debated twice."

    columns = {"intercept": np.ones(len(model))} | {
        name: (values - values.mean()) / values.std()
        for name, values in predictors.items()
        if name not in left_out
    }
    models = [model == code for code in range(model.max() + 1)] if model.any() else []
    x = np.column_stack([*columns.values(), *models])
    kind = codes(x)
    counts = np.zeros((question.max() + 1, 2, kind.max() + 1))
    np.add.at(counts, (question, rows["collapsed"].astype(int), kind), 1)
    groups = np.unique(counts, axis=0)
    # More debates pin a question's intercept down more sharply, which takes a finer grid.
    half = int(np.ceil(7.5 * np.sqrt(max(most_per_question, 4))))
    return Design(
        names=list(columns),
        left_out=left_out,
        x=np.unique(x, axis=0),
        n=groups.sum(axis=1),
        k=groups[:, 1],
        nodes=np.linspace(-6, 6, 2 * half + 1) if most_per_question > 1 else np.zeros(1),
        kind_of_row=kind,
        question_of_row=question,
        group_of_question=codes(counts),
    )
