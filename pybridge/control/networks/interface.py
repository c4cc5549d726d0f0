"""What every network offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Self

import numpy as np

from pybridge.control.encoding import Array, TrainingSet

# An axis is a length or a name. Axes of one name are equally long.
Shapes = Mapping[str, tuple[str | int, ...]]


class Network(ABC):
    """A fitted network is a dataclass of the arrays named in `SHAPES`, and nothing else."""

    SHAPES: ClassVar[Shapes]

    @classmethod
    @abstractmethod
    def fit(cls, training: TrainingSet, seed: int) -> Self: ...

    @abstractmethod
    def respond(self, inputs: Array) -> Array:
        """A row of priorities for each row of inputs."""

    def arrays(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name in self.SHAPES}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], inputs: int, outputs: int) -> Self:
        """Raise ValueError or KeyError unless the arrays make a network of this size."""
        lengths = {"inputs": inputs, "outputs": outputs}
        for name, axes in cls.SHAPES.items():
            array = arrays[name]
            if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
                raise ValueError(f"{name} holds something other than finite numbers")
            shape = tuple(
                lengths.setdefault(axis, max(length, 1)) if isinstance(axis, str) else axis
                for axis, length in zip(axes, array.shape, strict=False)
            )
            if array.ndim != len(axes) or array.shape != shape:
                raise ValueError(f"{name} has the wrong shape")
        return cls(**{name: arrays[name] for name in cls.SHAPES})
