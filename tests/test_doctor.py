import shutil
import sys
from pathlib import Path


def test_a_sound_installation_passes_in_both_directions(creek, swipl, tmp_path):
    done = creek("doctor", cwd=tmp_path, env={"CREEK_PYTHON": sys.executable})
    assert done.returncode == 0, done.stdout + done.stderr
    version = swipl("current_prolog_flag(version_data, swi(A,B,C,_)), format('~w.~w.~w', [A,B,C])")
    assert f"ok      SWI-Prolog: {version.stdout} at {shutil.which('swipl')}" in done.stdout
    assert "ok      Python hosts Prolog" in done.stdout
    assert "ok      swipl starts Python: Python 3." in done.stdout


def test_a_missing_swipl_gets_the_command_that_installs_it(creek, tmp_path):
    done = creek("doctor", env={"PATH": str(tmp_path)})
    assert done.returncode == 1
    assert done.stdout.count("FAILED") == 1
    assert "install swi-prolog" in done.stdout
    assert done.stderr == ""


def test_one_direction_can_fail_alone(creek, tmp_path):
    done = creek("doctor", env={"CREEK_PYTHON": str(tmp_path / "absent")})
    assert done.returncode == 1
    assert "ok      Python hosts Prolog" in done.stdout
    assert "FAILED  swipl starts Python" in done.stdout
    assert "set CREEK_PYTHON" in done.stdout


def test_library_prints_the_prolog_folder(creek, tmp_path):
    done = creek("library", cwd=tmp_path)
    assert done.returncode == 0
    assert (Path(done.stdout.removesuffix("\n")) / "creek" / "bridge.pl").is_file()
