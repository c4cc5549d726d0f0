"""Fitted networks behind one interface, and the file that holds them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np

from pybridge.control.encoding import Array, Encoder, Layout, prepare
from pybridge.control.networks.art1 import Art1
from pybridge.control.networks.backprop import Backprop
from pybridge.control.networks.interface import Network
from pybridge.control.networks.som import FeatureMap
from pybridge.control.situation import KINDS, Example, Json, Situation, Size
from pybridge.errors import CreekError
from pybridge.files import damaged, load_arrays, save_arrays

_CLASSES: dict[str, type[Network]] = {"backprop": Backprop, "art1": Art1, "som": FeatureMap}
NETWORKS = tuple(_CLASSES)
FILE_KIND, FILE_VERSION = "control", 1


@dataclass(frozen=True)
class MapPicture:
    """Two 30x30 arrays."""

    u_matrix: Array  # Each unit's mean distance to its neighbours, scaled to at most 1.
    hits: Array  # The distinct training situations that each unit wins.


@dataclass(frozen=True)
class Selector:
    """Networks of one design: one for each kind of selection that had examples."""

    name: str
    layouts: Mapping[str, Layout]
    trained: Mapping[str, tuple[Encoder, Network]]

    def priorities(self, situation: Json) -> list[float] | None:
        """One for each option, and the highest goes first. None if no network takes it."""
        return self.batch_priorities([situation])[0]

    def batch_priorities(self, situations: Sequence[Json]) -> list[list[float] | None]:
        asked = [Situation.from_json(situation) for situation in situations]
        answers: list[list[float] | None] = [None] * len(asked)
        for kind, (encoder, network) in self.trained.items():
            layout = encoder.layout
            rows = [
                row for row, one in enumerate(asked) if one.kind == kind and layout.size.holds(one)
            ]
            outputs = network.respond(encoder.encode([layout.active(asked[row]) for row in rows]))
            for row, output in zip(rows, outputs, strict=True):
                answers[row] = output[: asked[row].options].tolist()
        return answers

    def inputs(self, kind: str) -> int:
        """The nominal number of inputs, those that never varied included."""
        return self.layouts[kind].inputs if kind in self.layouts else 0

    def picture(self, kind: str) -> MapPicture | None:
        """None unless this is a feature map that had examples of this kind."""
        network = self.trained[kind][1] if kind in self.trained else None
        if not isinstance(network, FeatureMap):
            return None
        return MapPicture(network.u_matrix, network.hits)


def fit_network(name: str, sizes: Json, examples: Sequence[Json], seed: int) -> Selector:
    from threadpoolctl import threadpool_limits

    if name not in NETWORKS:
        raise CreekError(f"unknown network '{name}'; choose from {', '.join(NETWORKS)}")
    size_of = {kind: Size.from_json(sizes[kind]) for kind in KINDS if kind in sizes}
    lessons: dict[str, list[Example]] = {}
    for example in map(Example.from_json, examples):
        situation = example.situation
        if situation.kind not in size_of or not size_of[situation.kind].holds(situation):
            raise CreekError(
                f"the {situation.kind} example at {situation.site} does not fit the sizes {sizes}"
            )
        lessons.setdefault(situation.kind, []).append(example)
    layouts = {kind: Layout(size, ()) for kind, size in size_of.items()}
    trained = {}
    with threadpool_limits(1):  # Threads change the order of sums, and so the file's bytes.
        for kind, chosen in lessons.items():
            encoder, training = prepare(size_of[kind], chosen)
            layouts[kind] = encoder.layout
            trained[kind] = encoder, _CLASSES[name].fit(training, seed % 2**32)
    return Selector(name, layouts, trained)


@dataclass
class Model:
    """`notes` is the caller's JSON, and `default` may name a network that is kept there."""

    selectors: dict[str, Selector]
    default: str
    notes: dict[str, Any] = field(default_factory=dict)

    def save(self, path: Path) -> None:
        described = [_describe(selector) for selector in self.selectors.values()]
        meta = {
            "selectors": list(zip(self.selectors, described, strict=True)),
            "default": self.default,
            "notes": self.notes,
        }
        arrays = {
            member: array
            for label, selector in self.selectors.items()
            for member, array in _members(label, selector)
        }
        save_arrays(path, FILE_KIND, FILE_VERSION, meta, arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        meta, arrays = load_arrays(path, FILE_KIND, FILE_VERSION)
        try:
            selectors = {
                label: _restore(description, _folder(arrays, label))
                for label, description in meta["selectors"]
            }
            default, notes = meta["default"], meta["notes"]
        except (CreekError, KeyError, OverflowError, TypeError, ValueError):
            raise damaged(path, FILE_KIND) from None
        if not (isinstance(default, str) and isinstance(notes, dict)):
            raise damaged(path, FILE_KIND)
        return cls(selectors, default, notes)


def _describe(selector: Selector) -> Json:
    return {
        "network": selector.name,
        "layouts": {kind: asdict(layout) for kind, layout in selector.layouts.items()},
        "trained": sorted(selector.trained),
    }


def _members(label: str, selector: Selector) -> Iterator[tuple[str, Array]]:
    for kind, (encoder, network) in selector.trained.items():
        for name, array in {
            "kept": encoder.kept,
            "columns": encoder.columns,
            **network.arrays(),
        }.items():
            yield f"{label}/{kind}/{name}", np.ascontiguousarray(array)


def _folder(arrays: Mapping[str, Array], name: str) -> dict[str, Array]:
    prefix = f"{name}/"
    return {key.removeprefix(prefix): arrays[key] for key in arrays if key.startswith(prefix)}


def _restore(description: Json, arrays: Mapping[str, Array]) -> Selector:
    layouts = {
        kind: Layout(Size.from_json(layout["size"]), tuple(layout["sites"]))
        for kind, layout in dict(description["layouts"]).items()
    }
    design = _CLASSES[description["network"]]
    trained = {}
    for kind in description["trained"]:
        layout, own = layouts[kind], _folder(arrays, kind)
        encoder = Encoder.checked(layout, own["kept"], own["columns"])
        trained[kind] = encoder, design.from_arrays(own, encoder.width, layout.size.options)
    return Selector(description["network"], layouts, trained)
