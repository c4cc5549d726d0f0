import os
import stat
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest

from pybridge.errors import CreekError
from pybridge.files import load_arrays, refuse_overwrite, save_arrays, write_atomically

ARRAYS = {"b": np.arange(6).reshape(2, 3), "a/c": np.float32([0.5])}


@pytest.fixture
def saved(tmp_path):
    save_arrays(tmp_path / "saved", "test", 2, {"name": "é🌊"}, ARRAYS)
    return tmp_path / "saved"


def test_writing_makes_folders_and_leaves_no_draft(tmp_path):
    write_atomically(path := tmp_path / "new" / "file", b"one")
    write_atomically(path, b"two")
    assert path.read_bytes() == b"two"
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_write_keeps_the_old_file(tmp_path, monkeypatch):
    (path := tmp_path / "file").write_bytes(b"old")

    def write_half(self, data):
        self.write_text("ne")
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_writing_follows_a_link(tmp_path):
    (link := tmp_path / "link").symlink_to(tmp_path / "file")
    write_atomically(link, b"data")
    assert link.is_symlink()
    assert (tmp_path / "file").read_bytes() == b"data"


def test_a_named_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"data")
        assert reader.read() == b"data"
    assert stat.S_ISFIFO(pipe.stat().st_mode)


def test_an_unnamed_pipe_is_written_as_standard_output_would_be():
    source, sink = os.pipe()
    with os.fdopen(source, "rb") as reader:
        with os.fdopen(sink, "wb"):
            write_atomically(Path(f"/dev/fd/{sink}"), b"data")
        assert reader.read() == b"data"


@pytest.mark.parametrize("name", [".", "file/below", "loop"])
def test_an_impossible_target_is_named(tmp_path, name):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(CreekError, match="cannot write"):
        write_atomically(tmp_path / name, b"")


def test_an_input_is_refused_under_any_name(tmp_path):
    (source := tmp_path / "source").touch()
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    refuse_overwrite(tmp_path / "other", [source])
    for name in ("source", "soft", "hard"):
        with pytest.raises(CreekError, match="is an input"):
            refuse_overwrite(tmp_path / name, [tmp_path / "absent", source])


def test_arrays_come_back(saved):
    meta, arrays = load_arrays(saved, "test", 2)
    assert meta == {"name": "é🌊"}
    np.testing.assert_equal(arrays, ARRAYS)


def test_equal_contents_give_equal_bytes_on_another_day(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1e9)
    save_arrays(tmp_path / "again", "test", 2, {"name": "é🌊"}, dict(reversed(ARRAYS.items())))
    assert (tmp_path / "again").read_bytes() == saved.read_bytes()


def test_kind_version_and_absence_are_named(saved):
    with pytest.raises(CreekError, match="kind 'test', not 'other'"):
        load_arrays(saved, "other", 2)
    with pytest.raises(CreekError, match="version 2; this CREEK reads version 3"):
        load_arrays(saved, "test", 3)
    with pytest.raises(CreekError, match=r"cannot read .*absent: No such file"):
        load_arrays(saved.with_name("absent"), "test", 2)


def test_any_damaged_byte_is_reported_or_harmless(saved):
    sound = saved.read_bytes()
    for place in range(len(sound)):
        saved.write_bytes(sound[:place] + bytes([sound[place] ^ 0x55]) + sound[place + 1 :])
        try:
            _, arrays = load_arrays(saved, "test", 2)
        except CreekError as error:
            assert "is damaged" in str(error)
        else:
            for name, array in arrays.items():
                np.testing.assert_equal(array, ARRAYS[name])


def test_a_truncated_file_is_damaged(saved):
    saved.write_bytes(saved.read_bytes()[:-30])
    with pytest.raises(CreekError, match="is damaged"):
        load_arrays(saved, "test", 2)


def test_a_pickle_is_refused(saved):
    with zipfile.ZipFile(saved, "a") as archive, archive.open("objects.npy", "w") as member:
        np.save(member, np.array([{}]), allow_pickle=True)
    with pytest.raises(CreekError, match="is damaged"):
        load_arrays(saved, "test", 2)
