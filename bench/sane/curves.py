"""The learning curves."""

import io
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bench.sane.experiment import DETOURS, PAPER, Run, variants
from bench.sane.intervals import estimate
from bench.sane.tables import Results
from pybridge.backchain.evolution import MULTI_STEP, SINGLE_STEP
from pybridge.files import write_atomically

POINTS = 80


def draw_curves(results: Results, path: Path) -> None:
    figure = Figure(figsize=(12, 6.5), layout="constrained")
    for setup, row in zip((PAPER, DETOURS), figure.subplots(2, 3, sharey=True), strict=True):
        trials = results[setup]
        rules = enumerate(trials[0].syllabus.theory.rules)
        specialists = {name.upper(): [t.specialists[rule] for t in trials] for rule, name in rules}
        _draw_panel(row[0], f"{setup.title}: one rule", specialists)
        for axes, part in zip(row[1:], (SINGLE_STEP, MULTI_STEP), strict=True):
            runs = {str(variant): [t.runs[variant] for t in trials] for variant in variants(part)}
            _draw_panel(axes, f"{setup.title}: {part}", runs)
    figure.supxlabel("Generation of this part (incremental runs have had the earlier parts too)")
    figure.supylabel("Training goals passed, % (mean and 95% interval)")
    figure.savefig(picture := io.BytesIO(), format="png", dpi=90)
    write_atomically(path, picture.getvalue())


def _draw_panel(axes: Axes, title: str, lines: dict[str, list[Run]]) -> None:
    """A run that has stopped keeps its last value."""
    last = max(len(run.curve) for runs in lines.values() for run in runs)
    generations = np.unique(np.geomspace(1, max(last, 2), POINTS).round().astype(int))
    for label, runs in lines.items():
        points = [
            estimate([100 * run.curve[min(generation, len(run.curve)) - 1] for run in runs])
            for generation in generations
        ]
        mean, margin = np.array([(point.mean, point.margin) for point in points]).T
        axes.plot(generations, mean, label=label, linestyle="--" if "direct" in label else "-")
        axes.fill_between(generations, mean - margin, np.minimum(mean + margin, 100), alpha=0.15)
    axes.set(title=title, xscale="log", ylim=(0, 103))
    axes.legend(fontsize="small")
