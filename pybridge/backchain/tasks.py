"""The fitness functions of the paper's three parts, each with its test of success."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from pybridge.backchain.encoding import activations
from pybridge.backchain.theory import Theory
from pybridge.backchain.walks import choose, follow, policy, step_limit
from pybridge.sane.networks import Floats, Indices, Networks

RANDOM_GOALS = 9
EXAMPLES_A_RULE = 4
ACTIVE = 0.5

Flags = NDArray[np.bool_]
Scores = NDArray[np.floating]


@dataclass(frozen=True, eq=False)
class Syllabus:
    """The goals that evolution may see, and how single steps are marked."""

    theory: Theory
    fixed: Indices
    """Shown in every generation, beside some random ones."""
    allowed: Indices
    """All but those withheld to test generalisation."""
    error_exponent: int = 2
    """The paper's equation 1 has 1, and so rewards driving a rare output off for every goal."""

    @classmethod
    def everything(cls, theory: Theory) -> "Syllabus":
        return cls(theory, theory.open_goals, np.arange(theory.goals))

    def draw(self, rng: np.random.Generator) -> Indices:
        return np.concatenate([self.fixed, rng.choice(self.allowed, RANDOM_GOALS)])

    def among_allowed(self, goals: Indices) -> Indices:
        return np.intersect1d(goals, self.allowed)


class Task(Protocol):
    @property
    def exam(self) -> Indices:
        """The training goals that a network must pass to end the stage."""

    def fitness(self, networks: Networks, rng: np.random.Generator) -> Scores: ...

    def passes(self, networks: Networks, goals: Indices) -> Flags:
        """By network and goal."""


class OneRule:
    """Part I: name one rule and its axiom where it applies, and be silent elsewhere."""

    def __init__(self, syllabus: Syllabus, rule: int) -> None:
        self.syllabus, theory = syllabus, syllabus.theory
        this_rule = np.arange(len(theory.rules)) == rule
        self.target = Target(syllabus, theory.valid & this_rule[:, None])
        self.exam = syllabus.fixed

    def fitness(self, networks: Networks, rng: np.random.Generator) -> Scores:
        goals = self.syllabus.draw(rng)
        # The rule seldom applies. Unless those goals weigh as much as the rest, silence wins.
        applies = self.target.applies[goals]
        weights = 1 / np.bincount(applies)[applies.astype(np.intp)]
        fitness: Scores = np.average(self.target.match(networks, goals), axis=1, weights=weights)
        return fitness

    def passes(self, networks: Networks, goals: Indices) -> Flags:
        return self.target.met(networks, goals)


class SingleStep:
    """Part II: make a valid step by any rule."""

    def __init__(self, syllabus: Syllabus, *, brainstorm: bool) -> None:
        self.theory, self.brainstorm = syllabus.theory, brainstorm
        applies = self.theory.valid.any(axis=2)
        first_rule = np.arange(len(self.theory.rules)) == applies.argmax(axis=1)[:, None]
        self.target = Target(syllabus, self.theory.valid & first_rule[:, :, None])
        self.by_rule = [syllabus.among_allowed(np.flatnonzero(goals)) for goals in applies.T]
        self.exam = syllabus.among_allowed(self.theory.open_goals)

    def fitness(self, networks: Networks, rng: np.random.Generator) -> Scores:
        axioms, *others = self.by_rule
        drawn = [rng.choice(goals, EXAMPLES_A_RULE) for goals in others if len(goals)]
        goals = np.concatenate([axioms, *drawn])
        if self.brainstorm:
            scores = self._applied_outputs(networks, goals).sum(axis=0)
        else:
            scores = self.target.match(networks, goals)
        fitness: Scores = scores.mean(axis=1)
        return fitness

    def passes(self, networks: Networks, goals: Indices) -> Flags:
        if self.brainstorm:
            return np.asarray((self._applied_outputs(networks, goals) > ACTIVE).all(axis=0))
        return self.target.met(networks, goals)

    def _applied_outputs(self, networks: Networks, goals: Indices) -> Floats:
        """The rule's and the axiom's output for the best valid move; no other is penalised."""
        net_outputs = networks.net_outputs(self.theory.patterns[goals])
        moves = choose(self.theory, goals, net_outputs, brainstorm=True)
        rule, axiom = np.divmod(moves, len(self.theory.axioms))
        units = np.stack([rule, len(self.theory.rules) + axiom], axis=-1)
        return np.moveaxis(activations(np.take_along_axis(net_outputs, units, axis=-1)), -1, 0)


class MultiStep:
    """Part III: finish proofs, in few steps. Without brainstorming an invalid move ends a walk."""

    def __init__(self, syllabus: Syllabus, *, brainstorm: bool) -> None:
        self.syllabus, self.theory, self.brainstorm = syllabus, syllabus.theory, brainstorm
        self.exam = syllabus.among_allowed(self.theory.provable)
        goals = self.theory.open_goals
        self._withheld = ~np.isin(goals, syllabus.allowed)
        self._first_valid = self.theory.valid[goals].reshape(len(goals), -1).argmax(axis=1)

    def fitness(self, networks: Networks, rng: np.random.Generator) -> Scores:
        moves = policy(self.theory, networks, brainstorm=self.brainstorm)
        # A withheld goal can arise inside a proof. The network is not asked about it there.
        moves = np.where(self._withheld, self._first_valid, moves)
        walks = follow(self.theory, moves, self.syllabus.draw(rng))
        success = 2 * (1 + 1 / np.maximum(walks.steps, 1))
        failure = walks.inferred / (2 * step_limit(self.theory))
        fitness: Scores = np.where(walks.steps > 0, success, failure).mean(axis=1)
        return fitness

    def passes(self, networks: Networks, goals: Indices) -> Flags:
        moves = policy(self.theory, networks, brainstorm=self.brainstorm)
        return np.asarray(follow(self.theory, moves, goals).steps == self.theory.shortest[goals])


class Target:
    """The outputs that should be active for each goal, given its right moves, all of one rule."""

    def __init__(self, syllabus: Syllabus, right: Flags) -> None:
        self.theory, self.exponent = syllabus.theory, syllabus.error_exponent
        rules, axioms = np.asarray(right.any(axis=2)), np.asarray(right.any(axis=1))
        self.applies: Flags = np.asarray(rules.any(axis=1))
        self._wanted = np.hstack([rules, axioms])
        shares = np.hstack([rules, axioms / np.maximum(axioms.sum(axis=1, keepdims=True), 1)])
        self._weights = np.where(self._wanted, shares, 1).astype(np.float32)

    def match(self, networks: Networks, goals: Indices) -> Floats:
        """The number of outputs less their summed error, of which right axioms share one unit.

        With an exponent of 1 this is the paper's equation 1, plus a constant.
        """
        errors = np.abs(self._outputs(networks, goals) - self._wanted[goals]) ** self.exponent
        total: Floats = np.einsum("ngo,go->ng", errors, self._weights[goals])
        return self.theory.outputs - total

    def met(self, networks: Networks, goals: Indices) -> Flags:
        """The right rule and a right axiom are active, if there are any, and nothing else is."""
        active = self._outputs(networks, goals) > ACTIVE
        rules = len(self.theory.rules)
        named = active[..., :rules].any(axis=-1) & active[..., rules:].any(axis=-1)
        stray = (active & ~self._wanted[goals]).any(axis=-1)
        return np.asarray((named == self.applies[goals]) & ~stray)

    def _outputs(self, networks: Networks, goals: Indices) -> Floats:
        return activations(networks.net_outputs(self.theory.patterns[goals]))
