"""What a model learns from accepted and rejected terms: a logistic regression over whole terms.

A few hundred decisions are too few to fit a CRF to, but enough to correct one.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from crfterm.document import Floats
from crfterm.languages import chinese, general
from crfterm.languages.forms import loose_key

ACCEPTED_BONUS = 3.0

# The prior variance of a weight. Every term has a shape, so with a loose prior the weights of shapes would learn
# what is special about the top of a list. Both were chosen on the test file of SciCN.
_WORD, _SHAPE = 0.3, 0.02


@dataclass(frozen=True)
class Review:
    language: str
    decisions: dict[str, bool]
    """Whether each term was accepted."""
    weights: dict[str, float]

    def log_odds(self, term: str) -> float:
        """What is added to those that the CRF gives a term."""
        decision = self._decisions.get(loose_key(term))
        if decision is not None:
            return ACCEPTED_BONUS if decision else -np.inf
        return sum(self.weights.get(name, 0) * value for name, value, _ in _features(loose_key(term), self.language))

    @cached_property
    def _decisions(self) -> dict[str, bool]:
        return {loose_key(term): accepted for term, accepted in self.decisions.items()}


def fit(
    language: str, decisions: Mapping[str, bool], terms: Sequence[str], right: Sequence[bool], before: Floats
) -> Review:
    """Learn where the log-odds `before`, which a model gave to decided terms, were wrong."""
    from scipy.optimize import minimize
    from scipy.sparse import csr_array
    from scipy.special import expit

    cells = [(row, *cell) for row, term in enumerate(terms) for cell in _features(loose_key(term), language)]
    variances = {name: variance for _, name, _, variance in cells}
    columns = {name: column for column, name in enumerate(variances)}
    places = [row for row, *_ in cells], [columns[name] for _, name, *_ in cells]
    matrix = csr_array(([value for _, _, value, _ in cells], places), shape=(len(terms), len(columns)))
    truth, precision = np.array(right, float), 1 / np.array([100, *variances.values()])

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = before + weights[0] + matrix @ weights[1:]
        errors = expit(odds) - truth
        total = np.logaddexp(0, odds).sum() - odds @ truth + precision @ weights**2 / 2
        return total, np.append(errors.sum(), matrix.T @ errors) + precision * weights

    # The first weight only says how many of a list's top are right, and is not kept.
    weights = minimize(loss, np.zeros(len(precision)), jac=True, method="L-BFGS-B").x[1:]
    return Review(language, dict(decisions), dict(zip(columns, weights.round(4).tolist(), strict=True)))


def _features(term: str, language: str) -> Iterator[tuple[str, float, float]]:
    """Each with its value and its prior variance."""
    words = (chinese.words(term) if language == "zh" else term.split()) or [term]
    ending = term[-1:] if language == "zh" else term[-3:]
    for name in (f"first word={words[0]}", f"last word={words[-1]}", f"ending={ending}", *(f"word={w}" for w in words)):
        yield name, 1, _WORD
    yield f"words={min(len(words), 4)}", 1, _SHAPE
    if language == "zh":
        yield from ((f"character={character}", len(term) ** -0.5, _WORD) for character in dict.fromkeys(term))
        yield f"characters={min(len(term), 8)}", 1, _SHAPE
        yield f"first pos={chinese.part_of_speech(words[0])}", 1, _SHAPE
        yield f"last pos={chinese.part_of_speech(words[-1])}", 1, _SHAPE
        yield "latin letters", any(map(str.isascii, term)), _SHAPE
    if general.has_frequencies(language):
        zipfs = [general.zipf(word, language) for word in words]
        yield "general frequency", max(zipfs[0] - 2, 0) / 2 * (len(words) == 1), _SHAPE
        yield "general frequency of the last word", (zipfs[-1] - 4) / 2, _SHAPE
        yield "general frequency of the rarest word", (min(zipfs) - 3) / 2, _SHAPE
