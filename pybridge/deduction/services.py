"""What the prover asks of Python: satisfiability of ground clauses."""

import json
import threading
from collections.abc import Sequence
from typing import Any

from pysat.solvers import Minisat22


def satisfy(request: dict[str, Any]) -> dict[str, Any]:
    """Reply with `true_atoms`, a `core` of clause positions, or nothing if the budget ran out."""
    clauses: list[list[int]] = json.loads(request["clauses"])
    atoms = max((abs(literal) for clause in clauses for literal in clause), default=0)
    # A clause holds only while its switch is assumed, so the solver can say which ones it needed.
    switched = len(clauses) if request["wanted"] == "core" else 0
    switches = list(range(atoms + 1, atoms + 1 + switched))
    with Minisat22() as solver:
        for index, clause in enumerate(clauses):
            solver.add_clause([*clause, -switches[index]] if switches else clause)
        alarm = threading.Timer(min(request["seconds"], threading.TIMEOUT_MAX), solver.interrupt)
        alarm.start()
        try:
            verdict = _solve(solver, switches, request["conflicts"])
            if verdict is None:
                return {}
            if verdict:
                return {"true_atoms": [atom for atom in solver.get_model() if 0 < atom <= atoms]}
            core = _minimal_core(solver, request["conflicts"]) if switches else []
            return {"core": [switch - atoms for switch in core]}
        finally:
            alarm.cancel()
            alarm.join()


def _solve(solver: Minisat22, switches: Sequence[int], conflicts: int) -> bool | None:
    solver.conf_budget(conflicts)
    verdict: bool | None = solver.solve_limited(switches, expect_interrupt=True)
    return verdict


def _minimal_core(solver: Minisat22, conflicts: int) -> list[int]:
    core = sorted(solver.get_core())
    for switch in reversed(core.copy()):
        others = [other for other in core if other != switch]
        if len(others) < len(core) and _solve(solver, others, conflicts) is False:
            core = sorted(solver.get_core())
    return core
