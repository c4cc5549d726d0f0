"""What Prolog asks of the network. Each request brings its table of valid steps."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from pybridge.backchain.encoding import move_scores
from pybridge.backchain.evolution import Schedule
from pybridge.backchain.models import default_model, load_model
from pybridge.backchain.tasks import Syllabus
from pybridge.backchain.theory import Theory
from pybridge.backchain.training import BUDGET, Options, train
from pybridge.sane import Networks


def score(request: dict[str, Any]) -> dict[str, Any]:
    """Score every move for each goal: by the given model, the default one, or a new network."""
    theory, source = Theory(request["table"]), Path(request["source"])
    model = None if request["model"] is None else Path(request["model"])
    if model is None and default_model(source).exists():
        model = default_model(source)
    if model is None:
        network = _evolved_now(json.dumps(request["table"], sort_keys=True))
    else:
        network = load_model(model, theory, source).champion()
    patterns = theory.patterns[[theory.goal(code) for code in request["goals"]]]
    scores = move_scores(network.net_outputs(patterns)[0], len(theory.rules))
    return {"model": None if model is None else str(model), "scores": scores.tolist()}


def evolve(request: dict[str, Any]) -> str:
    """Evolve and save a model; the reply is its summary."""
    output = None if request["model"] is None else Path(request["model"])
    theory, options = Theory(request["table"]), Options(**request["options"])
    return train(theory, Path(request["source"]), output, options).summary()


@lru_cache(maxsize=16)
def _evolved_now(table: str) -> Networks:
    schedule = Schedule(Syllabus.everything(Theory(json.loads(table))), seed=0, budget=BUDGET)
    population, _ = schedule.evolve(incremental=True, brainstorm=True)
    return population.champion()
