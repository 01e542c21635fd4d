"""The results of the jobs on a variant at many sizes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Optional, Union

from .._native import Move
from .._numbers import Number
from .._result import Result
from ._common import Basis, Status


@dataclass(frozen=True, repr=False)
class Term(Result):
    """The value at one number of disks."""

    disks: int
    #: It is exact only where `status` is "optimal".
    value: Optional[Number]
    status: Status
    method: str
    basis: Optional[Basis]
    reason: Optional[str]
    lower_bound: Optional[Number]
    farthest_pair: Optional[list[str]]
    #: For an undecided optimum, the cost of the best solution known.
    upper_bound: Optional[Number]


@dataclass(frozen=True, repr=False)
class Terms(Result):
    """What `sequence` found."""

    measure: str
    terms: list[Term]
    resumed_from: Optional[Number]
    resumed_terms: Optional[int]
    warnings: list[str]
    #: A recurrence that fits the terms. It is not proved.
    guess: Optional[str]


@dataclass(frozen=True, repr=False)
class Latex(Result):
    """The formulas in LaTeX."""

    recurrence: Optional[str]
    closed_form: Optional[str]
    generating_function: Optional[str]


@dataclass(frozen=True, repr=False)
class Formula(Result):
    """The optimum for every n. In a notebook it shows as mathematics."""

    variant: str
    status: Literal["proved", "unsolvable", "guessed", "undecided"]
    #: From n = 1. A size without a solution has None.
    terms: list[Optional[Number]]
    #: Each later term is the sum of these times the terms before it, the latest first.
    coefficients: list[Number]
    recurrence: Optional[str]
    closed_form: Optional[str]
    generating_function: Optional[str]
    growth: Optional[float]
    holds_from: Optional[int]
    #: Why there is no proof.
    reason: Optional[str]
    latex: Optional[Latex]
    strategy: Optional[str]
    warnings: list[str]

    def _repr_latex_(self) -> Optional[str]:
        if self.latex is None or self.latex.recurrence is None:
            return None
        lines = [self.latex.closed_form, self.latex.recurrence, rf"\text{{({self.status})}}"]
        rows = r" \\ ".join(line for line in lines if line is not None)
        return rf"$$\begin{{gathered}} {rows} \end{{gathered}}$$"


@dataclass(frozen=True, repr=False)
class Confirmed(Result):
    """Sizes at which a claim holds."""

    first: int
    last: int
    basis: Basis
    methods: list[str]


@dataclass(frozen=True, repr=False)
class Undecided(Result):
    """Sizes at which a claim is neither confirmed nor refuted."""

    first: int
    last: int
    reason: str


@dataclass(frozen=True, repr=False)
class Counterexample(Result):
    """A size at which a claim fails."""

    disks: int
    #: An irrational value stays text.
    claimed: Union[Number, str]
    actual: Optional[Number]
    status: Status
    lower_bound: Optional[Number]
    method: str
    #: A solution that is cheaper than the claim allows.
    moves: Optional[Sequence[Move]]


@dataclass(frozen=True, repr=False)
class Claim(Result):
    """The verdict on one claim."""

    claim: str
    verdict: str
    measure: str
    relation: str
    #: Whether it is proved for every n from its first.
    for_all: bool
    holds_from: Optional[int]
    fails_at: Optional[int]
    unproved_because: Optional[str]
    confirmed: list[Confirmed]
    undecided: list[Undecided]
    counterexample: Optional[Counterexample]
    hints: Optional[list[str]]


@dataclass(frozen=True, repr=False)
class Verification(Result):
    """What `verify` found."""

    variant: str
    claims: list[Claim]
    resumed_from: Optional[Number]
    resumed_terms: Optional[int]
    warnings: list[str]


@dataclass(frozen=True, repr=False)
class Audit(Result):
    """The verdict on a certificate. Which fields are set depends on what it is for."""

    verdict: Literal["accepted", "rejected"]
    reason: Optional[str]
    #: What is proved, in words.
    statement: Optional[str]
    status: Optional[str]
    cost: Optional[Number]
    puzzle: Optional[dict[str, Any]]
    evidence: Optional[dict[str, Any]]
    definition: Optional[dict[str, Any]]
    variant: Optional[str]
    terms: Optional[list[Optional[Number]]]
    coefficients: Optional[list[Number]]
    recurrence: Optional[str]
    closed_form: Optional[str]
    generating_function: Optional[str]
    growth: Optional[float]
    holds_from: Optional[int]
    warnings: list[str]
