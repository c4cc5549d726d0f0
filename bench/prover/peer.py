"""nd-prover: as a rival, and as an outside checker of our proofs.

Its parser wants one-letter names, but its formula classes take any, so every proof is expressible.
"""

import re
import time
from dataclasses import dataclass
from typing import Any

import nd_prover as nd

from pybridge.deduction.api import Result

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[¬∧∨→↔∀∃⊥=≠(),]|[^\s¬∧∨→↔∀∃⊥=≠(),]+')
BINARY = {"∧": nd.And, "∨": nd.Or, "→": nd.Imp, "↔": nd.Iff}
QUANTIFIERS = {"∀": nd.Forall, "∃": nd.Exists}


@dataclass(frozen=True)
class Attempt:
    lines: int | None
    seconds: float


def prove(problem: Result, time_limit: float) -> Attempt:
    """Half the time for its shortest proof and, failing that, half for any proof."""
    logic, premises, conclusion = _sequent(problem)
    start = time.perf_counter()
    for exhaustive in (True, False):
        found = nd.prove(
            logic,
            premises,
            conclusion,
            derived_rules=False,
            exhaustive=exhaustive,
            timeout=1000 * time_limit / 2,
        )
        if found.status == "success":
            return Attempt(found.problem.proof.idx[1], time.perf_counter() - start)
    return Attempt(None, time.perf_counter() - start)


def refutes(problem: Result, time_limit: float) -> bool:
    verdict = nd.check_validity(*_sequent(problem), countermodel=True, timeout=1000 * time_limit)
    return verdict.countermodel is not None


def accepts(result: Result) -> bool:
    """Replay the proof as it was printed."""
    logic, premises, conclusion = _sequent(result)
    replay = nd.Problem(logic, premises, conclusion, derived_rules=False)
    depth = 0
    for line in result.proof[len(premises) :]:
        formula = _formula(line.formula)
        if line.rule == "AS":
            opening = replay.begin_subproof if line.depth > depth else replay.end_and_begin_subproof
            opening(formula)
        else:
            adding = replay.end_subproof if line.depth < depth else replay.add_line
            adding(formula, nd.Justification(nd.parse_rule(line.rule, logic), line.cites))
        depth = line.depth
    return not replay.errors() and bool(replay.conclusion_reached())


def _sequent(problem: Result) -> tuple[Any, list[Any], Any]:
    premises = [_formula(text) for text in problem.record["premises"]]
    conclusion = _formula(problem.record["conclusion"])
    logic = nd.TFL if all(map(nd.is_tfl_formula, [conclusion, *premises])) else nd.FOL
    return logic, premises, conclusion


def _formula(text: str) -> Any:
    """Read CREEK's own output, which has every bracket."""
    return _binary(["", *reversed(TOKEN.findall(text))], frozenset())


def _binary(tokens: list[str], bound: frozenset[str]) -> Any:
    left = _unit(tokens, bound)
    if tokens[-1] not in BINARY:
        return left
    return BINARY[tokens.pop()](left, _unit(tokens, bound))


def _unit(tokens: list[str], bound: frozenset[str]) -> Any:
    token = tokens.pop()
    if token == "⊥":
        return nd.Bot()
    if token == "¬":
        return nd.Not(_unit(tokens, bound))
    if token in QUANTIFIERS:
        variable = tokens.pop()
        return QUANTIFIERS[token](nd.Var(variable), _unit(tokens, bound | {variable}))
    if token == "(":
        inner = _binary(tokens, bound)
        tokens.pop()
        return inner
    arguments = _arguments(tokens, bound)
    if tokens[-1] not in ("=", "≠"):
        return nd.Pred(token, arguments)
    sign = tokens.pop()
    right = _term(tokens.pop(), _arguments(tokens, bound), bound)
    equation = nd.Eq(_term(token, arguments, bound), right)
    return equation if sign == "=" else nd.Not(equation)


def _arguments(tokens: list[str], bound: frozenset[str]) -> tuple[Any, ...]:
    arguments = []
    if tokens[-1] == "(":
        while tokens.pop() != ")":
            arguments.append(_term(tokens.pop(), _arguments(tokens, bound), bound))
    return tuple(arguments)


def _term(name: str, arguments: tuple[Any, ...], bound: frozenset[str]) -> Any:
    return nd.Var(name) if name in bound and not arguments else nd.Func(name, arguments)
