"""Backpropagation with one hidden group for types and one for identities, by scikit-learn."""

import warnings
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from pybridge.control.encoding import IDENTITIES, SITES, TYPES, Array, TrainingSet
from pybridge.control.networks.interface import Network, Shapes

GROUP = 150
HIDDEN = 2 * GROUP
BATCH = 64
MOST_STEPS = 600
STEPS_PER_SITUATION = 30
WORK = 400_000  # Steps times inputs: a very wide network takes fewer steps.
FEWEST_STEPS = 60
LEARNING_RATE = 0.005
PENALTY = 0.003


@dataclass(frozen=True)
class Backprop(Network):
    SHAPES: ClassVar[Shapes] = {
        "hidden_weights": ("inputs", HIDDEN),
        "hidden_bias": (HIDDEN,),
        "output_weights": (HIDDEN, "outputs"),
        "output_bias": ("outputs",),
    }

    hidden_weights: Array
    hidden_bias: Array
    output_weights: Array
    output_bias: Array

    @classmethod
    def fit(cls, training: TrainingSet, seed: int) -> Self:
        inputs, targets = training.inputs, training.targets
        if (targets == targets[0]).all():  # The bias alone fits this.
            shapes = (inputs.shape[1], HIDDEN), (HIDDEN,), (HIDDEN, targets.shape[1])
            hidden, hidden_bias, output = (np.zeros(shape, np.float32) for shape in shapes)
            return cls(hidden, hidden_bias, output, targets[0])
        from sklearn.neural_network import MLPRegressor

        groups = np.repeat([TYPES, IDENTITIES], GROUP)
        blocks = training.blocks[:, None]
        connected = ((blocks == groups) | (blocks == SITES)).astype(np.float32)
        centre, mean_target = inputs.mean(axis=0), targets.mean(axis=0)
        inputs, targets = inputs - centre, targets - mean_target
        learner = MLPRegressor(
            hidden_layer_sizes=(HIDDEN,),
            learning_rate_init=LEARNING_RATE,
            alpha=PENALTY,
            shuffle=False,
            random_state=seed,
        )
        chances = training.importance / training.importance.sum()
        steps = min(MOST_STEPS, STEPS_PER_SITUATION * len(inputs), WORK // inputs.shape[1])
        steps = max(steps, FEWEST_STEPS)
        batches = np.random.default_rng(seed).choice(len(inputs), (steps, BATCH), p=chances)
        with warnings.catch_warnings():
            # scikit-learn turns Ctrl-C into this warning and carries on.
            warnings.filterwarnings("error", "Training interrupted")
            for rows in batches:
                try:
                    learner.partial_fit(inputs[rows], targets[rows])
                except UserWarning:
                    raise KeyboardInterrupt from None
                learner.coefs_[0] *= connected
        (hidden, output), (hidden_bias, output_bias) = learner.coefs_, learner.intercepts_
        return cls(hidden, hidden_bias - centre @ hidden, output, output_bias + mean_target)

    def respond(self, inputs: Array) -> Array:
        hidden = np.maximum(inputs @ self.hidden_weights + self.hidden_bias, 0)
        outputs: Array = hidden @ self.output_weights + self.output_bias
        return outputs
