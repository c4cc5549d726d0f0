"""How a result is put into words, for the terminal and the report page alike."""

from pybridge.optimiser.optimising import Case, Clause

NO_CLAUSES = "No clause has goals to order."


def counted(count: int, one: str = "query", many: str = "queries") -> str:
    return f"{count:,} {one if count == 1 else many}"


def duration(seconds: float) -> str:
    return f"{seconds * 1e3:,.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.1f} µs"


def clause_title(clause: Clause) -> str:
    which = f"clause {clause.clause}" if clause.clause else "its clauses"
    return f"{clause.predicate}, {which}, line {clause.line}"


def case_verdict(case: Case) -> str:
    calls = "not in the samples"
    if case.calls:
        calls = counted(case.calls, "sample call", "sample calls")
    before = ("over " if case.at_least else "") + duration(case.before)
    if case.after is None:
        outcome = "stays, as no order ended soon enough to time"
    elif case.kept:
        outcome = f"{before} -> {duration(case.after)}"
    else:
        outcome = f"stays at {before}, as the best allowed plan takes {duration(case.after)}"
    return f"{case.pattern} ({calls}): {outcome}"
