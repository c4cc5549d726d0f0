"""The benchmark's measurements, summed up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import geometric_mean

import click

from bench.prover.cases import Case
from bench.prover.peer import Attempt, Opinion
from pybridge.cli.terminal import print_table
from pybridge.deduction.api import Result


@dataclass
class Measurement:
    case: Case
    ours: Result
    opinion: Opinion | None = None
    """What nd-prover's checker says of our proof."""
    peer: Attempt | None = None
    """None if nd-prover was not asked for a proof."""
    peer_refutes: bool = False
    baselines: dict[str, Result] = field(default_factory=dict)

    @property
    def proved(self) -> bool:
        return self.ours.status == "theorem"

    @property
    def is_theorem(self) -> bool:
        if self.case.is_theorem is None:
            return self.ours.status != "countersatisfiable"
        return self.case.is_theorem

    @property
    def peer_lines(self) -> int:
        return (self.peer.lines or 0) if self.peer else 0

    @property
    def faulty(self) -> bool:
        """Our answer contradicts the index, or the outside checker refuses our proof."""
        if self.proved:
            return not self.is_theorem or self.opinion == "refused"
        return self.is_theorem and self.ours.status == "countersatisfiable"


def print_peer_comparison(measurements: Sequence[Measurement]) -> None:
    theorems = [each for each in measurements if each.is_theorem]
    groups = sorted({each.case.group for each in theorems})
    print_table(
        "CREEK / nd-prover. Lines and seconds are totals over the theorems that both prove.",
        ["Set", "Theorems", "Proved", "Lines", "Seconds", "Ours shorter", "Ours longer"],
        [_row(group, [each for each in theorems if each.case.group == group]) for group in groups]
        + [_row("all", theorems)],
    )
    others = [each for each in measurements if not each.is_theorem]
    refuted = sum(each.ours.status == "countersatisfiable" for each in others)
    proved = [each for each in measurements if each.proved]
    counts = Counter(each.opinion for each in proved)
    opinions = ", ".join(f"{count} {opinion}" for opinion, count in counts.most_common())
    slowest = max(measurements, key=lambda each: each.ours.seconds).ours
    click.echo(
        f"Countermodels, of {len(others)}: {refuted} / {sum(e.peer_refutes for e in others)}\n"
        f"Its checker on our {len(proved)} proofs: {opinions}\n"
        f"Our slowest problem: {slowest.problem}, {slowest.seconds:.1f} s"
    )
    for title, chosen in (
        ("Unknown", [each for each in measurements if each.ours.status == "unknown"]),
        ("Proved by nd-prover alone", [e for e in theorems if e.peer_lines and not e.proved]),
        ("Ours longer", [e for e in proved if 0 < e.peer_lines < len(e.ours.proof)]),
        ("Wrong or refused", [each for each in measurements if each.faulty]),
    ):
        click.echo(f"{title}: {'; '.join(each.ours.problem for each in chosen) or 'none'}")
    click.echo()


def _row(group: str, theorems: Sequence[Measurement]) -> list[object]:
    both = [(each.ours, each.peer) for each in theorems if each.proved and each.peer]
    lines = [(len(ours.proof), peer.lines) for ours, peer in both if peer.lines]
    seconds = [(ours.seconds, peer.seconds) for ours, peer in both if peer.lines]
    return [
        group,
        len(theorems),
        f"{sum(e.proved for e in theorems)} / {sum(e.peer_lines > 0 for e in theorems)}",
        f"{sum(ours for ours, _ in lines):,} / {sum(its for _, its in lines):,}",
        f"{sum(ours for ours, _ in seconds):.1f} / {sum(its for _, its in seconds):.1f}",
        sum(ours < its for ours, its in lines),
        sum(ours > its for ours, its in lines),
    ]


def print_ranking_comparison(measurements: Sequence[Measurement], baseline: str) -> None:
    runs = [(e.ours.progress, e.baselines[baseline].progress) for e in measurements if e.baselines]
    pairs = [(ours, its) for ours, its in runs if ours and its]
    if not pairs:
        return
    matched = [_steps_to_match(ours, its) for ours, its in pairs]
    print_table(
        f"The network against the {baseline} ranking, which proves {len(pairs)} of its {len(runs)}",
        ["Total", "Network", baseline.capitalize(), "Ratio", "Geometric mean of ratios"],
        [
            _ratios("Steps to the first proof", [(a[0][0], b[0][0]) for a, b in pairs]),
            _ratios("Lines of the first proof", [(a[0][1], b[0][1]) for a, b in pairs]),
            _ratios("Steps to the shortest length that both reach", matched),
            _ratios("Lines of the final proof", [(a[-1][1], b[-1][1]) for a, b in pairs]),
        ],
    )


def _steps_to_match(*runs: Sequence[tuple[int, int]]) -> Sequence[int]:
    target = max(run[-1][1] for run in runs)
    return [next(steps for steps, lines in run if lines <= target) for run in runs]


def _ratios(title: str, pairs: Sequence[Sequence[int]]) -> list[object]:
    ours, its = (sum(column) for column in zip(*pairs, strict=True))
    mean = geometric_mean(max(first, 1) / max(second, 1) for first, second in pairs)
    return [title, f"{ours:,}", f"{its:,}", f"{ours / max(its, 1):.2f}", f"{mean:.2f}"]
