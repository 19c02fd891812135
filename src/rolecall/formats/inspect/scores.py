"""Which of a log's scores grades it, and what its values mean."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rolecall.formats.shared.shapes import as_number, as_text
from rolecall.intake.records import Fields

if TYPE_CHECKING:
    from rolecall.formats.inspect.options import InspectOptions

# Inspect's own scale, on which a partial answer is a half.
_WORDS = {"c": 1, "true": 1, "yes": 1, "p": 0.5, "i": 0, "n": 0, "false": 0, "no": 0}


def number_of(text: str | None) -> float | None:
    return _WORDS.get(text.lower(), as_number(text)) if text else None


def _spelling(text: str) -> float | str:
    """One for values that mean the same, such as C, true and 1.0. N, no answer, is not I."""
    number = number_of(text)
    return text.lower() if number is None or text.lower() == "n" else number


@dataclass
class Offer:
    """A score that a log has: a scorer's value, or one key of it."""

    name: str
    scorer: str
    key: str | None
    number: int = 0  # Of its scorer.
    place: int = 0
    values: set[str] = field(default_factory=set)


def offers_in(samples: list[Fields]) -> list[Offer]:
    offers: dict[str, Offer] = {}
    for sample in samples:
        for place, row in enumerate(sample["finals"], 1):
            offer = offers.setdefault(row["name"], Offer(row["name"], row["scorer"], row["key"]))
            # A sample that lacks a scorer moves the later ones up, so the last place is true.
            offer.number, offer.place = max(offer.number, row["number"]), max(offer.place, place)
            offer.values |= {row["value"]} - {None}
    # A sample that was left unscored has one bare NaN, even where the others have an object.
    keyed = {offer.scorer for offer in offers.values() if offer.key is not None}
    real = [offer for offer in offers.values() if offer.values or offer.name not in keyed]
    return sorted(real, key=lambda offer: (offer.place, offer.name))


class Scale:
    """What a score is. That is settled over the benchmark, so that it is the same in every arm."""

    def __init__(self, offers: list[Offer]) -> None:
        values = {value for offer in offers for value in offer.values}
        numbers = {number for number in map(number_of, values) if number is not None}
        fractions = {number for number in map(as_number, values) if number is not None} - {0, 1}
        self.place = min(offer.place for offer in offers)
        self.is_numeric, self.is_binary = bool(numbers), numbers <= {0, 1}
        # One negative value among passes and fails is a code for a failure, not a scale.
        is_graduated = len(fractions) > 1 or max(fractions, default=0) > 0
        words = {value.lower() for value in values} & _WORDS.keys()
        # Any scorer may say N, for no answer.
        self.is_continuous = is_graduated and (words <= {"n", "i"} or len(fractions) > 1)
        self.is_in_words = bool(words) and not self.is_continuous


class Grading:
    """How one log is graded: by its `chosen` score, under the pass rule of rolecall.yml."""

    def __init__(
        self,
        offers: list[Offer],
        scales: Mapping[str, Scale],
        headline: Fields,
        options: "InspectOptions | None",
    ) -> None:
        self.offers, self.scales = offers, scales
        self.wanted = options.scorer if options else ()
        self.at_least = options.at_least if options else None
        self.passes = {_spelling(as_text(one) or "") for one in options.passes} if options else {}
        leading = (headline.get("scorer"), headline.get("score"))
        ranked = sorted(offers, key=lambda one: (one.scorer, one.key or one.scorer) != leading)
        named = [one for name in self.wanted for one in ranked if name in (one.name, one.scorer)]
        self.chosen = next(iter(named if self.wanted else ranked), None)
        self.name = self.chosen.name if self.chosen else None
        has_rule = self.passes or self.at_least is not None
        self.is_score_only = bool(self.name and scales[self.name].is_continuous and not has_rule)

    def verdict(self, text: str | None) -> int | None:
        number = number_of(text)
        if self.at_least is not None:
            return None if number is None else int(number >= self.at_least)
        if self.passes and text is not None:
            return int(_spelling(text) in self.passes)
        return int(number == 1) if number in (0, 1) else None

    def grade(self, sample: Fields) -> Fields:
        """The final row of the chosen score, with the `score` and `grade` that count."""
        # A score that was withdrawn or never given has no key, whichever key grades.
        names = (self.chosen.name, self.chosen.scorer) if self.chosen else ()
        rows = (row for row in sample["finals"] if row["name"] in names)
        row: Fields = next(rows, {"value": None, "reason": None, "n_edits": 0})
        counted = None if sample["is_invalidated"] else row["value"]
        grade = None if self.is_score_only else self.verdict(counted)
        return row | {"score": number_of(counted), "grade": grade}

    def scores(self, sample: Fields) -> Iterator[Fields]:
        values = {row["name"]: row["value"] for row in sample["finals"]}
        for offer in self.offers:
            scale, text = self.scales[offer.name], values.get(offer.name)
            # A lone score of C or I says nothing that the grade does not.
            is_the_grade = len(self.offers) == 1 and scale.is_in_words and scale.is_binary
            if is_the_grade or not scale.is_numeric:
                continue
            if (number := number_of(text)) is not None:
                text = None if sample["is_invalidated"] else str(number)
            yield {
                "name": offer.name,
                "value": text and text[:80],
                "kind": "measure",
                "place": 0 if offer is self.chosen else scale.place,
                "range": [0, 1] if scale.is_in_words or offer.scorer in ("f1", "exact") else None,
                "lower_is_better": offer.scorer in ("perplexity", "target_perplexity") or None,
            }

    def attempts(self, sample: Fields, is_regraded: bool) -> list[Fields]:
        """The chosen scorer's verdicts in mid-run, and its last if that is of a further attempt."""
        if not (chosen := self.chosen) or self.is_score_only:
            return []
        n_scorers = len({offer.scorer for offer in self.offers})
        rows = [
            row
            for row in sample["scores"]
            if (not row["is_final"] or (row["original"], row["value"]) != (None, None))
            and row["key"] == chosen.key
            # Older logs do not name the scorer in mid-run, but call each of them in turn.
            and (
                row["scorer"] == chosen.scorer
                if row["scorer"]
                else row["number"] % n_scorers == chosen.number
            )
        ]
        # A final score that repeats or revises the last verdict, with no work between, is none.
        if len(rows) > 1 and rows[-1]["is_final"]:
            is_restated = is_regraded or rows[-1]["value"] == rows[-2]["value"]
            if is_restated and rows[-2]["n_calls_before"] >= sample["n_calls_to_last_turn"]:
                rows.pop()
        for row in rows:
            # An edit changes the grade, not what the scorer said.
            said = self.verdict(row["original"])
            row["verdict"] = self.verdict(row["value"]) if said is None else said
            row["unreadable_verdict"] = row["value"] if row["verdict"] is None else None
        return rows

    def claim(self, results: list[Fields]) -> Fields:
        """The header's figure for the chosen score: its mean over epochs, if there is one."""
        if chosen := self.chosen:
            results = [
                result
                for result in results
                if result["name"] == (chosen.key or chosen.scorer)
                and (chosen.key is None or result["scorer"] == chosen.scorer)
            ]
        return min(results, key=lambda result: result["reducer"] not in (None, "mean"), default={})
