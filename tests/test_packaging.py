"""What `pip install .` asks for on each computer, and what happens where a package is missing."""

import sys
from pathlib import Path

import pytest
import tomli
from packaging.requirements import Requirement

from micromouse_tools import api
from tests.support.board import in_process
from tests.support.command_line import call, refusal

PYPROJECT = tomli.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
PYTHONS = ("3.10", "3.11", "3.12", "3.13", "3.14")
INTEL_MAC, WINDOWS_ON_ARM = ("darwin", "x86_64"), ("win32", "ARM64")
OTHERS = (("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "arm64"), ("win32", "AMD64"))


def required(computer, python):
    facts = {"sys_platform": computer[0], "platform_machine": computer[1], "python_version": python}
    every = map(Requirement, PYPROJECT["project"]["dependencies"])
    chosen = [each for each in every if not each.marker or each.marker.evaluate(facts)]
    by_name = {each.name: each.specifier for each in chosen}
    assert len(by_name) == len(chosen)
    return by_name


@pytest.mark.parametrize("python", PYTHONS)
def test_an_intel_mac_asks_for_no_numba_that_has_no_wheel(python):
    packages = required(INTEL_MAC, python)
    assert "mpy-cross" in packages
    if python == "3.14":
        assert "numba" not in packages
    else:
        assert "0.62.1" in packages["numba"] and "0.63.0" not in packages["numba"]


@pytest.mark.parametrize("python", PYTHONS)
def test_windows_on_arm_asks_for_nothing_that_has_no_wheel(python):
    packages = required(WINDOWS_ON_ARM, python)
    assert not {"mpy-cross", "py-rattler"} & set(packages)
    assert ("numba" in packages) == ("numpy" in packages) == (python not in ("3.10", "3.11"))


@pytest.mark.parametrize("computer", OTHERS)
def test_other_computers_get_everything(computer):
    for python in PYTHONS:
        packages = required(computer, python)
        assert "0.68.1" in packages["numba"] and {"mpy-cross", "numpy"} <= set(packages)


@pytest.fixture
def no_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)


@pytest.mark.parametrize("command", ["sim", "bench demo", "board"])
def test_a_command_that_needs_the_physics_names_the_missing_package(no_numba, command):
    assert "needs the package Numba" in refusal(*command.split(), "--physics")


def test_the_api_names_it_too(no_numba):
    with pytest.raises(api.InputError, match="needs the package Numba"):
        api.simulate("demo", physics=True)


@pytest.mark.parametrize(
    ("computer", "python", "advice"),
    [(INTEL_MAC, (3, 14), "Python 3.10 to 3.13"), (WINDOWS_ON_ARM, (3, 11), "Python 3.12")],
)
def test_the_advice_suits_the_computer(no_numba, monkeypatch, computer, python, advice):
    from micromouse_sim import packages

    monkeypatch.setattr(
        packages, "sys", type("", (), {"platform": computer[0], "version_info": python})
    )
    monkeypatch.setattr("platform.machine", lambda: computer[1])
    assert advice in refusal("sim", "--physics")


def test_the_grid_needs_no_numba(no_numba):
    assert call("sim").status == 0


def test_doctor_notes_what_is_missing(no_numba, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    told = in_process("doctor", "--port", tmp_path / "none").stdout
    assert told.startswith("ok    laptop") and "no mpy-cross" in told and "Numba" in told
