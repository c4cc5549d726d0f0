"""Where SWI-Prolog and CREEK's own Prolog library are."""

import locale
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pybridge.errors import CreekError

OLDEST_VERSION = (9, 0, 4)
UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
INSTALL = "brew install swi-prolog" if sys.platform == "darwin" else "apt install swi-prolog-nox"


@dataclass(frozen=True)
class Swipl:
    executable: str
    version: tuple[int, int, int]
    home: str
    shared_library: str


def prolog_library() -> Path:
    """The folder of `omi.pl`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "prolog" if (package / "prolog").is_dir() else package.parent / "prolog"


@cache
def find_swipl() -> Swipl:
    """Describe the `swipl` on the PATH. A wrong home would abort the process, so ask it."""
    executable = shutil.which("swipl")
    if executable is None:
        raise CreekError(f"SWI-Prolog (swipl) is not on the PATH; install it with: {INSTALL}")
    if locale.setlocale(locale.LC_CTYPE) in ("C", "POSIX"):
        # Here Python reads file names as UTF-8, but Prolog cannot even start in an accented folder.
        os.environ["LC_ALL"] = UTF8_LOCALE
    dump = subprocess.run([executable, "--dump-runtime-variables"], capture_output=True, text=True)
    settings = {
        name: value.strip('";')
        for name, _, value in (line.partition("=") for line in dump.stdout.splitlines())
    }
    if "PLVERSION" not in settings:
        raise CreekError(f"{executable} does not start; check SWI_HOME_DIR, or run: {INSTALL}")
    number = int(settings["PLVERSION"])
    version = (number // 10000, number // 100 % 100, number % 100)
    if version < OLDEST_VERSION:
        raise CreekError(
            f"{executable} is SWI-Prolog {dotted(version)}; "
            f"CREEK needs {dotted(OLDEST_VERSION)} or later"
        )
    library = settings.get("PLLIBSWIPL", "")
    if not Path(library).is_file():
        raise CreekError(f"{executable} was built without libswipl; install one with: {INSTALL}")
    return Swipl(executable, version, settings["PLBASE"], library)


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
