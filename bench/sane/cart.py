"""Two poles hinged on one cart: Wieland's equations, for one cart or an array of them."""

import math
from types import ModuleType
from typing import Any

State = list[Any]
"""Position and velocity of the cart, then angle and angular velocity of each pole."""

GRAVITY = 9.8
CART_MASS = 1.0
POLES = ((0.1, 0.5), (0.01, 0.05))  # Mass and half length.
TRACK_FRICTION = 0.0005
HINGE_FRICTION = 0.000002
TRACK_END = 2.4
FALLEN = math.radians(36)
TICK = 0.01
TICKS_A_STEP = 2


def upright(state: State) -> Any:
    return (abs(state[0]) <= TRACK_END) & (abs(state[2]) <= FALLEN) & (abs(state[4]) <= FALLEN)


def advance(state: State, force: Any, maths: ModuleType) -> State:
    """One control step by fourth-order Runge-Kutta. `maths` is `math`, or `numpy` for arrays."""
    for _ in range(TICKS_A_STEP):
        slopes = [_slope(state, force, maths)]
        for span in (TICK / 2, TICK / 2, TICK):
            ahead = [value + span * rate for value, rate in zip(state, slopes[-1], strict=True)]
            slopes.append(_slope(ahead, force, maths))
        state = [
            value + TICK / 6 * (first + 2 * (second + third) + fourth)
            for value, first, second, third, fourth in zip(state, *slopes, strict=True)
        ]
    return state


def _slope(state: State, force: Any, maths: ModuleType) -> State:
    speed = state[1]
    push = force - TRACK_FRICTION * (1.0 * (speed > 0) - (speed < 0))
    inertia = CART_MASS
    poles = []
    for (mass, length), angle, spin in zip(POLES, state[2::2], state[3::2], strict=True):
        sin, cos = maths.sin(angle), maths.cos(angle)
        resistance = HINGE_FRICTION / (mass * length) * spin - GRAVITY * sin
        push = push + mass * (length * spin * spin * sin + 0.75 * cos * resistance)
        inertia = inertia + mass * (1 - 0.75 * cos * cos)
        poles.append((length, spin, cos, resistance))
    acceleration = push / inertia
    slope = [speed, acceleration]
    for length, spin, cos, resistance in poles:
        slope += [spin, -0.75 / length * (acceleration * cos + resistance)]
    return slope
