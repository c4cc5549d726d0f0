import json
import subprocess
import sys

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from pybridge.control import services
from pybridge.control.model import NETWORKS, Model, fit_network
from pybridge.errors import CreekError
from pybridge.files import load_arrays, save_arrays
from tests.control import colouring

EXAMPLES = list(map(colouring.example, colouring.queries(40, seed=1)))
ASKED = list(map(colouring.situation, colouring.queries(20, seed=2)))
NOTES = {"predicates": ["größe/2"], "weights": [0.25]}


def fit(seed):
    selectors = {name: fit_network(name, colouring.sizes(), EXAMPLES, seed) for name in NETWORKS}
    return Model(selectors, "ranker", NOTES)


@pytest.fixture(scope="module")
def model():
    return fit(seed=0)


@pytest.fixture(scope="module")
def path(model, tmp_path_factory):
    model.save(path := tmp_path_factory.mktemp("model") / "map.model")
    return path


def test_a_loaded_model_answers_as_the_fitted_one(model, path):
    assert services.describe({"model": str(path)}) == {
        "networks": list(NETWORKS),
        "default": "ranker",
        "notes": NOTES,
    }
    for name, selector in model.selectors.items():
        request = {"model": str(path), "network": name, "situations": ASKED}
        assert services.priorities(request) == selector.batch_priorities(ASKED)
        assert Model.load(path).selectors[name].inputs("literal") == 22 * 12 + 231 + 1


@pytest.mark.parametrize("examples", [[], EXAMPLES[:1]], ids=["none", "one"])
def test_a_model_without_varying_inputs_survives_saving(tmp_path, examples):
    selectors = {name: fit_network(name, colouring.sizes(), examples, 0) for name in NETWORKS}
    Model(selectors, "som").save(tmp_path / "model")
    for name, loaded in Model.load(tmp_path / "model").selectors.items():
        assert loaded.priorities(ASKED[0]) == selectors[name].priorities(ASKED[0])
        assert (loaded.priorities(ASKED[0]) is None) == (not examples)


def test_the_seed_decides_the_bytes_and_the_thread_count_does_not(path, tmp_path):
    for seed, threads, same in [(0, 1, True), (0, 3, True), (1, 1, False)]:
        with threadpool_limits(threads):
            fit(seed).save(tmp_path / "again")
        assert ((tmp_path / "again").read_bytes() == path.read_bytes()) == same


def test_every_damaged_array_is_noticed(path, tmp_path):
    meta, arrays = load_arrays(path, "control", 1)
    for name, array in arrays.items():
        spoiled = array.astype(float)
        spoiled.flat[-1] = np.nan
        rest = {key: value for key, value in arrays.items() if key != name}
        changes = [{name: bad} for bad in (array[:-1], array[None], array.astype("U1"), spoiled)]
        for change in [{}, *changes]:
            save_arrays(tmp_path / "bad", "control", 1, meta, rest | change)
            with pytest.raises(CreekError, match="is damaged"):
                Model.load(tmp_path / "bad")


@pytest.mark.parametrize(
    ("sound", "spoiled"),
    [
        ('"network": "som"', '"network": "other"'),
        ('"goals": 11', '"goals": 1'),
        ('"options": 11', '"options": 12'),
        ('"positions": 2', '"positions": null'),
        ('"default": "ranker"', '"default": 3'),
        ('"selectors"', '"other"'),
    ],
)
def test_a_damaged_header_is_noticed(path, tmp_path, sound, spoiled):
    meta, arrays = load_arrays(path, "control", 1)
    meta = json.loads(json.dumps(meta).replace(sound, spoiled))
    save_arrays(tmp_path / "bad", "control", 1, meta, arrays)
    with pytest.raises(CreekError, match="is damaged"):
        Model.load(tmp_path / "bad")


def test_a_model_is_read_once_and_again_after_retraining(tmp_path):
    request = {"model": str(tmp_path / "model")}
    for default in ("one", "two"):
        Model({}, default).save(tmp_path / "model")
        assert services.describe(request)["default"] == default
        assert services.describe(request)["notes"] is services.describe(request)["notes"]


def test_a_missing_model_or_network_is_named(path):
    with pytest.raises(CreekError, match=r"cannot read .*absent"):
        services.describe({"model": str(path.with_name("absent"))})
    with pytest.raises(CreekError, match="no network 'ranker'; it holds backprop, art1, som"):
        services.priorities({"model": str(path), "network": "ranker", "situations": []})


def test_ranking_imports_no_learner(path):
    script = f"""if True:
        import sys
        from pybridge.control.services import priorities
        for name in {NETWORKS}:
            priorities({{"model": sys.argv[1], "network": name, "situations": {ASKED}}})
        print(*sys.modules)
    """
    modules = subprocess.check_output([sys.executable, "-c", script, path], text=True).split()
    assert {"numpy", "minisom", "scipy", "sklearn"}.intersection(modules) == {"numpy"}


def test_a_plain_swipl_gets_priorities(model, path, root, swipl):
    too_many = ASKED[0] | {"options": 12}
    request = {"model": str(path), "network": "art1", "situations": [ASKED[0], too_many]}
    goal = """use_module(library(http/json)), json_read_dict(user_input, Request),
              ask_python('control.priorities', Request, Reply),
              json_write_dict(user_output, Reply)"""
    done = swipl(goal, root / "prolog/creek/bridge.pl", input=json.dumps(request))
    assert json.loads(done.stdout) == [model.selectors["art1"].priorities(ASKED[0]), None]
