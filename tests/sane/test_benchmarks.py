"""The benchmarks measure what they say."""

import math

import numpy as np
import pytest

from bench.sane import cart
from bench.sane.curves import draw_curves
from bench.sane.experiment import SETUPS, run_trial
from bench.sane.intervals import estimate
from bench.sane.poles import SETTINGS, balance
from bench.sane.tables import print_report
from pybridge.backchain.evolution import Budget
from pybridge.sane import Population


def energy(state):
    total = cart.CART_MASS * state[1] ** 2 / 2
    for (mass, length), angle, spin in zip(cart.POLES, state[2::2], state[3::2], strict=True):
        height = length * math.cos(angle)
        total += mass * (state[1] ** 2 / 2 + state[1] * spin * height + cart.GRAVITY * height)
        total += 2 / 3 * mass * (length * spin) ** 2
    return total


def test_the_cart_gains_the_energy_that_the_force_puts_in(monkeypatch):
    monkeypatch.setattr(cart, "TRACK_FRICTION", 0)
    monkeypatch.setattr(cart, "HINGE_FRICTION", 0)
    start = state = [0.0, 0.0, 0.3, 0.0, -0.1, 0.0]
    for _ in range(15):
        state = cart.advance(state, 2.0, math)
    assert energy(state) - energy(start) == pytest.approx(2.0 * state[0], rel=1e-4)
    assert not cart.upright(state)


def test_carts_fall_at_the_same_step_together_and_alone():
    networks = Population.random(SETTINGS, 0).networks().select(np.arange(60))
    alone = [balance(networks.select(index), 0.05, 500)[0] for index in range(60)]
    assert list(balance(networks, 0.05, 500)) == alone
    assert len(set(alone)) > 3


def test_interval():
    assert f"{estimate([1, 2, 3, 4, 5]):.3f}" == "3.000 ± 1.963"
    assert not estimate([0, 0, 0]).positive


def test_a_starved_experiment_reports_its_failures(capsys, tmp_path):
    results = {s: [run_trial(s, seed, Budget(1, 1, 1)) for seed in range(2)] for s in SETUPS}
    print_report(results)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert sum(line.startswith("I: QED 0/2") for line in lines) == len(SETUPS)
    assert "The other 63 inputs unknown 2/2" in lines
    draw_curves(results, tmp_path / "curves.png")
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")
