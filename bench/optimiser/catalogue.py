"""The generated cases and workloads, and which of them a run takes."""

from collections.abc import Callable, Sequence
from pathlib import Path

from bench.optimiser.case import Case, read_case
from bench.optimiser.cases import chess, flights, shop
from bench.optimiser.workloads import colouring, coverage, points_to
from pybridge.cli.terminal import note
from pybridge.errors import CreekError

Writer = Callable[[Path], None]

SYNTHETIC: dict[str, Writer] = {"chess": chess.write, "shop": shop.write, "flights": flights.write}
# Each reads its data set through the link `data` in the folder that it writes to.
WORKLOADS: dict[str, tuple[str, Writer]] = {
    "points_to": ("hmmer_pointer_flow", points_to.write),
    "points_to_unsampled": ("hmmer_pointer_flow", points_to.write_unsampled),
    "coverage": ("mutagenesis", coverage.write),
    "us_states": ("maps", colouring.write_us_states),
    "world": ("maps", colouring.write_world),
}


def link_data(folder: Path, data: Path | None) -> None:
    link = folder / "data"
    if link.is_symlink():
        link.unlink()
    if data is not None:
        if link.exists():
            raise CreekError(f"{link} is in the way of the link to the data; choose another folder")
        link.symlink_to(data.resolve())


def outside_cases(folder: Path | None) -> list[Path]:
    if folder is None:
        return []
    files = sorted(folder.glob("*.queries"))
    if not files:
        raise CreekError(f"{folder} holds no .queries file")
    return files


def choose(outside: Sequence[Path], only: Sequence[str], others: Sequence[str]) -> list[str]:
    """The names to run. Outside cases take the place of the synthetic ones, but for the game."""
    given = [file.stem for file in outside]
    known = list(dict.fromkeys([*given, *SYNTHETIC, *WORKLOADS, *others]))
    if unknown := [name for name in only if name not in known]:
        raise CreekError(f"no case is named {unknown[0]}; choose from {', '.join(known)}")
    if only:
        return [name for name in known if name in only]
    replaced = set(SYNTHETIC) - {"chess", *given} if outside else set()
    return [name for name in known if name not in replaced]


def make_cases(names: Sequence[str], outside: Sequence[Path], folder: Path) -> list[Case]:
    """Read the outside cases among `names`, and generate the others into `folder`."""
    files = {file.stem: file for file in outside}
    cases = []
    for name in names:
        if name in files:
            cases.append(read_case(files[name]))
            continue
        if name in SYNTHETIC:
            SYNTHETIC[name](folder)
        else:
            data_set, write = WORKLOADS[name]
            if not (folder / "data" / data_set).is_dir():
                note(f"Skipping {name}: it needs --data FOLDER, with {data_set}/ in it.")
                continue
            write(folder)
        cases.append(read_case(folder / f"{name}.queries"))
    return cases
