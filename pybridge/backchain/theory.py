"""What Prolog said about an axiom set, remembered as arrays. No rule of logic is known here."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from pybridge.backchain.encoding import encode
from pybridge.sane.networks import Indices

PROVED, INVALID = -1, -2
"""What a move leads to when it is not another goal."""


class Theory:
    """Goals are numbered: the literals first, then every implication between two of them.

    A move is a rule and an axiom, numbered rule by rule.
    """

    def __init__(self, table: Mapping[str, Any]) -> None:
        self.literals: list[str] = table["literals"]
        self.axioms: list[str] = table["axioms"]
        self.rules: list[str] = table["rules"]
        places = range(len(self.literals))
        self._codes = [*product(places), *product(places, places)]
        self._numbers = {code: number for number, code in enumerate(self._codes)}

        self.patterns = encode(self._codes, atoms=len(self.literals) // 2)
        """The network's input for each goal."""
        leads_to = np.full((len(self._codes), len(self.rules), len(self.axioms)), INVALID)
        for step in table["steps"]:
            move = self.goal(step["goal"]), self.rules.index(step["rule"]), step["axiom"] - 1
            leads_to[move] = self.goal(step["leaves"][0]) if step["leaves"] else PROVED
        self.leads_to: Indices = leads_to.reshape(len(self._codes), -1)
        """By goal and move."""
        self.valid = leads_to != INVALID
        """By goal, rule and axiom."""
        self.open_goals = np.flatnonzero(self.valid.any(axis=(1, 2)))
        """The goals that have a valid step. On any other a network has nothing to do."""
        self.shortest = self._shortest_proofs()
        """By goal, the steps of its shortest proof; 0 if it has none."""
        self.provable = np.flatnonzero(self.shortest)

    @property
    def goals(self) -> int:
        return len(self._codes)

    @property
    def outputs(self) -> int:
        return len(self.rules) + len(self.axioms)

    def goal(self, code: Sequence[int]) -> int:
        """The number of the goal with these one or two literals."""
        return self._numbers[tuple(code)]

    def text(self, goal: int) -> str:
        return " -> ".join(self.literals[place] for place in self._codes[goal])

    def _shortest_proofs(self) -> Indices:
        shortest = np.zeros(self.goals, dtype=np.intp)
        reached, steps = np.array([PROVED]), 0
        while len(reached):
            steps += 1
            reached = np.flatnonzero(np.isin(self.leads_to, reached).any(axis=1) & (shortest == 0))
            shortest[reached] = steps
        return shortest
