"""The sizes and rates of an evolution."""

from dataclasses import dataclass

_SIZES = ("inputs", "outputs", "hidden", "connections", "neurons", "blueprints", "credited")
_RATES = ("label_mutation", "weight_mutation", "sign_flip", "adoption", "pointer_mutation")


@dataclass(frozen=True)
class Settings:
    """The defaults are those of the authors' SANE 2.0, except for `keep_champion`.

    They suit a dozen hidden units. With many more, lower `adoption` in proportion, or every
    child differs from its parents in too many units to inherit their skill.
    """

    inputs: int
    outputs: int
    hidden: int = 12
    """Neurons in one network."""
    connections: int = 12
    """(label, weight) genes in one neuron; a label names an input or an output."""
    neurons: int = 1000
    blueprints: int = 100
    """Networks in one generation."""
    elite: float = 0.2
    """The share of either population that breeds and is not mutated."""
    credited: int = 5
    """A neuron's fitness is summed over this many of the best networks it served in."""
    initial_spread: float = 2.0
    """Standard deviation of the first weights."""
    label_mutation: float = 0.02
    weight_mutation: float = 0.04
    mutation_spread: float = 1.0
    sign_flip: float = 1 / 21
    """The share of weight mutations that flip the sign instead of adding noise."""
    adoption: float = 0.5
    """The chance that a pointer to an elite neuron moves to one of that neuron's children."""
    pointer_mutation: float = 0.002
    keep_champion: bool = True
    """Rank the best network's neurons first, so that it reaches the next generation intact."""
    centred: bool = False
    """Use tanh in the hidden layer. A unit with no active input is then silent, so with sparse
    inputs a mutation changes the answers to few patterns, and evolution is much faster."""

    def __post_init__(self) -> None:
        for name in _SIZES:
            if getattr(self, name) < 1:
                raise ValueError(f"{name} must be at least 1, not {getattr(self, name)}")
        for name in _RATES:
            if not 0 <= getattr(self, name) <= 1:
                raise ValueError(f"{name} must be between 0 and 1, not {getattr(self, name)}")
        if not 0 < self.elite <= 1 / 3:
            raise ValueError("elite must be above 0 and at most 1/3, to leave room for children")
        if min(self.elite_neurons, self.elite_blueprints) < 1:
            raise ValueError("neurons and blueprints must be enough to have an elite")
        if self.keep_champion and self.elite_neurons < self.hidden:
            raise ValueError(
                f"keep_champion needs at least {self.hidden} elite neurons, "
                f"not {self.elite_neurons}: raise neurons"
            )

    @property
    def labels(self) -> int:
        return self.inputs + self.outputs

    @property
    def elite_neurons(self) -> int:
        return int(self.elite * self.neurons)

    @property
    def elite_blueprints(self) -> int:
        return int(self.elite * self.blueprints)
