from dataclasses import replace

import numpy as np
import pytest

from pybridge.errors import CreekError
from pybridge.sane import Population, Settings, merge
from pybridge.sane.breeding import breed_blueprints, breed_neurons, neuron_fitness

SMALL = Settings(inputs=3, outputs=1, hidden=6, connections=5, neurons=200, blueprints=50)
XOR = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]]), np.array([0, 1, 1, 0])


def xor_fitness(networks):
    patterns, wanted = XOR
    return 4 - ((networks.outputs(patterns)[:, :, 0] - wanted) ** 2).sum(axis=1)


def history(population, generations, fitness=xor_fitness):
    return [generation.best_fitness for generation in population.evolve(fitness, generations)]


def test_array_evaluation_equals_a_gene_by_gene_one():
    population = Population.random(replace(SMALL, outputs=2), 1)
    pattern = [0.3, -1.0, 2.0]
    expected = np.zeros(2)
    for neuron in population.blueprints[7]:
        genes = list(zip(population.labels[neuron], population.weights[neuron], strict=True))
        activation = 1 / (1 + np.exp(-sum(w * pattern[label] for label, w in genes if label < 3)))
        for label, weight in genes:
            if label >= 3:
                expected[label - 3] += weight * activation
    assert population.networks().net_outputs([pattern])[7, 0] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_learns_exclusive_or_and_never_loses_its_champion(seed):
    population = Population.random(SMALL, seed)
    best = history(population, 150)
    assert np.all(np.diff(best) > -1e-5)
    assert list(population.champion().outputs(XOR[0])[0, :, 0].round()) == [0, 1, 1, 0]
    assert xor_fitness(population.champion())[0] == pytest.approx(best[-1])


def test_a_neuron_is_credited_once_with_each_of_its_best_networks():
    settings = replace(SMALL, credited=2)
    blueprints = np.array([[0, 0], [0, 1], [0, 2], [1, 2], [1, 1]])
    credit = neuron_fitness(blueprints, np.array([16.0, 8, 4, 2, 1]), settings)
    assert list(credit[:4]) == [24, 10, 6, 0]


def test_neuron_children_are_a_copy_and_a_one_point_cross_with_a_better_mate():
    settings = replace(SMALL, label_mutation=0, weight_mutation=0)
    labels = np.repeat(np.arange(200)[:, None], 5, axis=1)
    weights = labels.astype(np.float32)
    breed_neurons(labels, weights, settings, np.random.default_rng(0))
    assert np.array_equal(labels, weights)
    assert list(labels[:120, -1]) == list(range(120))
    for parent in range(1, 40):
        crossed, copied = labels[199 - 2 * parent], labels[198 - 2 * parent]
        assert set(copied) == {parent}
        assert crossed[0] == parent > crossed[-1]
        assert np.count_nonzero(np.diff(crossed)) == 1


def test_only_neurons_outside_the_elite_mutate():
    settings = Settings(inputs=500, outputs=500)
    labels, weights = np.zeros((1000, 12), dtype=np.intp), np.ones((1000, 12), dtype=np.float32)
    breed_neurons(labels, weights, settings, np.random.default_rng(0))
    assert not labels[:200].any() and np.all(weights[:200] == 1)
    assert np.mean(labels[200:] != 0) == pytest.approx(0.02, abs=0.005)
    assert np.mean(weights[200:] != 1) == pytest.approx(0.04, abs=0.007)
    assert np.any(weights == -1)


def test_pointers_to_an_elite_neuron_move_to_its_children():
    blueprints = np.full((50, 6), 3)
    breed_blueprints(blueprints, replace(SMALL, pointer_mutation=0), np.random.default_rng(0))
    assert set(blueprints[:10].ravel()) == {3}
    assert set(blueprints[10:].ravel()) == {3, 192, 193}


def test_a_resumed_run_equals_an_unbroken_one(tmp_path):
    unbroken = history(Population.random(SMALL, 5), 20)
    population = Population.random(SMALL, 5)
    start = history(population, 8)
    population.save(tmp_path / "run", {"task": "xor"})
    resumed, notes = Population.load(tmp_path / "run")
    assert start + history(resumed, 12) == unbroken != history(Population.random(SMALL, 6), 20)
    assert (notes, resumed.generation) == ({"task": "xor"}, 20)


def test_a_damaged_file_is_refused(tmp_path):
    Population.random(SMALL, 0).save(path := tmp_path / "run")
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(CreekError, match="damaged"):
        Population.load(path)


def test_merging_keeps_the_champion_of_each_population():
    sources = [Population.random(SMALL, seed) for seed in range(3)]
    for source in sources:
        history(source, 5)
    merged = merge(sources, 0)
    assert merged.blueprints.shape == sources[0].blueprints.shape
    for place, source in enumerate(sources):
        assert np.array_equal(
            merged.networks().select(place).outputs(XOR[0]), source.champion().outputs(XOR[0])
        )
    with pytest.raises(ValueError, match="same settings"):
        merge([merged, Population.random(replace(SMALL, hidden=7), 0)], 0)


@pytest.mark.parametrize("fitness", [np.full(50, -1.0), np.full(50, np.nan), np.ones(49)])
def test_bad_fitness_is_refused(fitness):
    with pytest.raises(ValueError, match="fitness"):
        history(Population.random(SMALL, 0), 1, lambda networks: fitness)


@pytest.mark.parametrize("change", [{"hidden": 0}, {"elite": 0.5}, {"adoption": 2}, {"neurons": 9}])
def test_bad_settings_are_named(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        replace(SMALL, **change)
