import shutil

import pytest

from pybridge.backchain.api import evolve, read_theory


@pytest.fixture(scope="session")
def axiom_sets(root):
    return root / "programs" / "axioms"


@pytest.fixture(scope="session")
def paper(axiom_sets):
    return read_theory(axiom_sets / "paper.pl")


@pytest.fixture(scope="session")
def evolved(axiom_sets, tmp_path_factory):
    """A copy of the paper's axioms with its default model, in a folder with an awkward name."""
    file = tmp_path_factory.mktemp("l'été $x") / "paper.pl"
    shutil.copy(axiom_sets / "paper.pl", file)
    evolve(file)
    return file
