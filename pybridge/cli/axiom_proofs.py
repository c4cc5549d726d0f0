"""What `creek prove --axioms` prints."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from pybridge.cli.terminal import note


def show(axioms: Path, goal: str, *, model: Path | None, as_json: bool, suggestions: bool) -> int:
    """Print the proof of `goal`, or that it is unknown, and return the exit status."""
    from pybridge.backchain.api import prove_from_axioms

    proof = prove_from_axioms(axioms, goal, model=model, suggestions=suggestions)
    if proof.model is None:
        note(f"{axioms} has no model, so one was evolved for this run; creek evolve saves one.")
    if not as_json:
        click.echo(proof.text, nl=False)
        return 0
    record: dict[str, object] = {
        "problem": proof.goal,
        "status": proof.status,
        "seconds": round(proof.seconds, 4),
        "abandoned": proof.abandoned,
    }
    if proof.steps:
        record |= {"lines": len(proof.steps), "proof": [asdict(step) for step in proof.steps]}
    if suggestions:
        record["suggestions"] = asdict(proof)["suggestions"]
    click.echo(json.dumps(record, ensure_ascii=False))
    return 0
