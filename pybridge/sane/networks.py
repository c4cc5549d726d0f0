"""A stack of three-layer networks that are run together."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]


def sigmoid(net: Floats) -> Floats:
    """The logistic function, through tanh: that cannot overflow, and numpy vectorises it."""
    result: Floats = net * np.float32(0.5)
    np.tanh(result, out=result)
    result += 1
    result *= 0.5
    return result


@dataclass(frozen=True, eq=False)
class Networks:
    """Sigmoid hidden units without a bias; a task that needs one supplies a constant input."""

    input_weights: Floats
    """Shape (networks, inputs, hidden)."""
    output_weights: Floats
    """Shape (networks, hidden, outputs)."""
    centred: bool = False
    """Hidden units use tanh, the sigmoid that is centred on zero, not the logistic function."""

    def __len__(self) -> int:
        return len(self.input_weights)

    def select(self, which: ArrayLike) -> "Networks":
        """The networks at an index, at several, or under a mask."""
        chosen = np.atleast_1d(which)
        return Networks(self.input_weights[chosen], self.output_weights[chosen], self.centred)

    def net_outputs(self, patterns: ArrayLike) -> Floats:
        """The outputs before their sigmoid, of shape (networks, patterns, outputs).

        Rank by these: they do not tie where the sigmoid saturates. `patterns` has the shape
        (patterns, inputs), or (networks, patterns, inputs) to give each network its own.
        """
        net = np.asarray(patterns, dtype=np.float32) @ self.input_weights
        hidden = np.tanh(net, out=net) if self.centred else sigmoid(net)
        net_outputs: Floats = hidden @ self.output_weights
        return net_outputs

    def outputs(self, patterns: ArrayLike) -> Floats:
        """The output activations, between 0 and 1, shaped like `net_outputs`."""
        return sigmoid(self.net_outputs(patterns))
