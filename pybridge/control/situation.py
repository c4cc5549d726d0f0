"""Situations, examples and sizes as Prolog sends them, checked once."""

import math
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from pybridge.errors import CreekError

KINDS = ("literal", "clause")

# Each type sets the microfeatures on its path through the type tree.
_CONSTANT = ("argument", "non-variable", "constant")
_COMPOUND = ("argument", "non-variable", "compound")
TYPE_PATHS = {
    "variable": ("argument",),
    "integer": (*_CONSTANT, "integer"),
    "float": (*_CONSTANT, "float"),
    "atom": (*_CONSTANT, "atom"),
    "string": (*_CONSTANT, "string"),
    "nil": (*_CONSTANT, "list"),
    "list": (*_COMPOUND, "list"),
    "op1": (*_COMPOUND, "arity 1"),
    "op2": (*_COMPOUND, "arity 2"),
    "opn": (*_COMPOUND, "arity n"),
}

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Situation:
    """For each goal, the (type, identity) of its arguments and their subterms, in preorder."""

    kind: str
    site: str
    goals: tuple[tuple[tuple[str, int], ...], ...]
    options: int

    @classmethod
    def from_json(cls, data: Json) -> Self:
        try:
            kind, site, options = data["kind"], data["site"], data["options"]
            goals = tuple(
                tuple((name, int(identity)) for name, identity in goal) for goal in data["goals"]
            )
            unknown = {name for goal in goals for name, _ in goal} - TYPE_PATHS.keys()
        except (KeyError, TypeError, ValueError):
            raise _bad(
                "a situation needs a kind, a site, options, and goals of [type, id] pairs", data
            ) from None
        if unknown:
            raise _bad(f"a term's type must be one of {', '.join(TYPE_PATHS)}", unknown.pop())
        if kind not in KINDS:
            raise _bad(f"a situation's kind must be {' or '.join(KINDS)}", kind)
        if not _is_count(options) or options == 0:
            raise _bad("a situation's options must be a positive integer", options)
        return cls(kind, str(site), goals, options)


@dataclass(frozen=True)
class Example:
    """A situation, its options from best to worst, and how much that order matters."""

    situation: Situation
    order: tuple[int, ...]
    weight: float

    @classmethod
    def from_json(cls, data: Json) -> Self:
        situation = Situation.from_json(data)
        order, weight = data.get("order"), data.get("weight")
        if not (
            isinstance(order, list | tuple)
            and all(map(_is_count, order))
            and sorted(order) == list(range(situation.options))
        ):
            raise _bad(f"an order must hold each of 0 to {situation.options - 1} once", order)
        if not (isinstance(weight, int | float) and 0 <= weight < math.inf):
            raise _bad("an example's weight must be finite and not negative", weight)
        return cls(situation, tuple(order), float(weight))


@dataclass(frozen=True)
class Size:
    """The most goals, positions in each goal, and options that one network takes."""

    goals: int
    positions: int
    options: int

    @classmethod
    def from_json(cls, data: Any) -> Self:
        names = ("goals", "positions", "options")
        if not (isinstance(data, Mapping) and all(_is_count(data.get(name)) for name in names)):
            raise _bad("a network's size needs counts of goals, positions and options", data)
        return cls(*(data[name] for name in names))

    def holds(self, situation: Situation) -> bool:
        return len(situation.goals) <= self.goals and situation.options <= self.options


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def _bad(rule: str, found: object) -> CreekError:
    return CreekError(f"{rule}, not {reprlib.repr(found)}")
