"""nd-prover: as a rival, and as an outside checker of our proofs.

Its parser wants one-letter names, but its formula classes take any, so every proof is expressible.
"""

import re
import time
from dataclasses import dataclass
from typing import Any, Literal

import nd_prover as nd

from pybridge.deduction.api import Line, Result

Opinion = Literal["accepted", "accepted through ∀E", "refused"]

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


def opinion(result: Result) -> Opinion:
    """Replay the proof as it was printed.

    Its ∃I sometimes refuses a correct step that leaves an occurrence of the name in place. Such a
    step is put to its ∀E, which asks the same: is the one formula an instance of the other?
    """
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
    refused = [result.proof[int(re.findall(r"\d+", error)[0]) - 1] for error in replay.errors()]
    if not replay.conclusion_reached() or not all(_is_instance(result, line) for line in refused):
        return "refused"
    return "accepted through ∀E" if refused else "accepted"


def _is_instance(result: Result, line: Line) -> bool:
    if line.rule != "∃I" or not isinstance(cited := line.cites[0], int):
        return False
    general, particular = _formula(line.formula), _formula(result.proof[cited - 1].formula)
    in_scope = all(
        later.depth - (later.rule == "AS") >= result.proof[cited - 1].depth
        for later in result.proof[cited : line.number]
    )
    step = nd.Problem(nd.FOL, [nd.Forall(general.var, general.inner)], particular)
    step.add_line(particular, nd.Justification(nd.parse_rule("∀E", nd.FOL), (1,)))
    return in_scope and isinstance(general, nd.Exists) and not step.errors()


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
