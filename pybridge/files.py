"""Writing results without ever leaving half a file, and the container that models use."""

import io
import json
import os
import stat
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pybridge.errors import CreekError

if TYPE_CHECKING:
    from numpy.typing import NDArray

HEADER = "header.json"


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file at `path` in one step, or leave it as it was."""
    try:
        if _is_special(path):
            path.write_bytes(data)  # A device or a pipe must not be replaced.
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CreekError(f"cannot write {path}: {error.strerror}") from None


def _is_special(path: Path) -> bool:
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False


def refuse_overwrite(output: Path, inputs: Iterable[Path]) -> None:
    """Raise if `output` is one of `inputs`, under any name."""
    for source in inputs:
        if output.exists() and source.exists() and output.samefile(source):
            raise CreekError(f"{output} is an input; choose another name for the output")


def save_arrays(
    path: Path,
    kind: str,
    version: int,
    meta: Mapping[str, Any],
    arrays: Mapping[str, "NDArray[Any]"],
) -> None:
    """Write a zip of a JSON header and `.npy` arrays. Equal contents give equal bytes."""
    import numpy as np

    members = {
        HEADER: json.dumps(
            {"kind": kind, "version": version, "meta": meta}, sort_keys=True
        ).encode()
    }
    for name, array in sorted(arrays.items()):
        np.save(member := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = member.getvalue()
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            # A bare ZipInfo carries a fixed date.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    write_atomically(path, buffer.getvalue())


def load_arrays(
    path: Path, kind: str, version: int
) -> tuple[dict[str, Any], dict[str, "NDArray[Any]"]]:
    """Read what `save_arrays` wrote with this `kind` and `version`."""
    import numpy as np

    try:
        with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
            header = json.loads(archive.read(HEADER))
            if header["kind"] != kind:
                raise CreekError(f"{path} is a file of kind '{header['kind']}', not '{kind}'")
            if header["version"] != version:
                raise CreekError(
                    f"{path} has format version {header['version']}; "
                    f"this CREEK reads version {version}"
                )
            return header["meta"], {
                name.removesuffix(".npy"): np.load(
                    io.BytesIO(archive.read(name)), allow_pickle=False
                )
                for name in archive.namelist()
                if name != HEADER
            }
    except OSError as error:
        raise unreadable(path, error) from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        RuntimeError,
        TypeError,
        ValueError,
    ):
        raise damaged(path, kind) from None


def unreadable(path: Path, error: OSError) -> CreekError:
    return CreekError(f"cannot read {path}: {error.strerror}")


def damaged(path: Path, kind: str) -> CreekError:
    return CreekError(f"{path} is damaged, or is not a CREEK file of kind '{kind}'")
