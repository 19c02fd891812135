"""Meaningless working that pads messages to a realistic size, for benchmarks."""

from tools.simulate.dice import Dice

_VOCABULARY = """
the the the of of a a and and to is is in that we we so by for with this it then if as on be are
which from each all both since hence thus therefore because suppose assume let consider note check
recall observe compute expand simplify substitute divide multiply subtract compare count choose
gives yields implies equals holds follows remains cancels vanishes grows satisfies contradicts
term sum product factor root bound case value ratio angle side vertex edge circle triangle square
prime divisor residue integer fraction sequence series limit function polynomial coefficient degree
equation inequality identity constraint symmetry parity induction lemma claim step result estimate
energy mass volume pressure charge velocity constant unit error area length height radius pair set
even odd positive negative distinct equal larger smaller first last next previous remaining whole
exactly only also again always never at most least modulo between over under without otherwise
"""
_WORDS = _VOCABULARY.split()
_FORMULAS = (
    "{a}",
    "{a}.{b}",
    "${x}_{{{b}}}={a}$",
    "$\\frac{{{a}}}{{{b}}}$",
    "$\\sqrt{{{a}{x}^{{{b}}}}}$",
    "$\\binom{{{a}}}{{{b}}}$",
    "{x} ≤ {a}",
    "{b}π ≈ {a}",
)
_WORDS_PER_SENTENCE = 13
_CHARS_PER_SENTENCE = 95
_MOST_SENTENCES = 50_000
_DIGITS = b"0123456789"


def _sentence(dice: Dice) -> bytes:
    words = [
        dice.pick(_FORMULAS).format(
            a=dice.integer(2, 9999), b=dice.integer(2, 99), x=dice.pick("abkmnxyzθλ")
        )
        if dice.chance(0.26)
        else dice.pick(_WORDS)
        for _ in range(_WORDS_PER_SENTENCE)
    ]
    return (" ".join(words) + dice.pick((". ", ". ", ", ", ".\n"))).encode()


class Filler:
    """Serves stretches of one pool of sentences, since drawing every word afresh is too slow.

    Each stretch has its digits shuffled. Verbatim repeats would compress far better than prose
    does, and flatter every benchmark that writes Parquet.
    """

    def __init__(self, mean_chars: int, messages: int, seed: int) -> None:
        dice = Dice(seed, "filler")
        self._mean = mean_chars / _CHARS_PER_SENTENCE
        size = min(_MOST_SENTENCES, round(self._mean * messages)) + round(2 * self._mean)
        self._pool = [_sentence(dice) for _ in range(size)]
        self._shuffles = [
            bytes.maketrans(_DIGITS, bytes(sorted(_DIGITS, key=lambda _: dice.unit())))
            for _ in range(256 if size else 0)
        ]

    def draw(self, dice: Dice) -> str:
        # Both draws are made even when nothing is padded, so that length changes no outcome.
        count = round(self._mean * dice.between(0.3, 1.7))
        start = dice.integer(0, len(self._pool) - count)
        if not count:
            return ""
        stretch = b"".join(self._pool[start : start + count])
        return stretch.translate(
            self._shuffles[(start + 31 * count) % len(self._shuffles)]
        ).decode()
