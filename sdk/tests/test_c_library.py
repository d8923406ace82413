"""The libraries as a C program takes them, on every platform that can be emulated here."""

import ctypes
import os
import subprocess

import pytest

from klondike_solver.engine.machine import this_platform

from .fronts import FIELDS, C, compiled, example_in, printed_by
from .games import played


@pytest.mark.parametrize("library", ["libklondike.a", "libklondike.so"])
def test_the_manuals_example_prints_what_it_says(sdk, tmp_path, library):
    source, folder = example_in("c", tmp_path), sdk / "c" / this_platform()
    words = [source, "-I", sdk / "c", folder / library, f"-Wl,-rpath,{folder}", "-Wall", "-Werror"]
    subprocess.run(["cc", *words], cwd=tmp_path, check=True)
    assert subprocess.check_output([tmp_path / "a.out"], text=True) == printed_by(source)


def test_cpp_can_call_it(sdk, tmp_path):
    (source := tmp_path / "game.cpp").write_text(
        '#include "klondike.h"\nint main() { return klondike_open(nullptr, 0) != nullptr; }\n'
    )
    library = sdk / "c" / this_platform() / "libklondike.a"
    words = [source, "-I", sdk / "c", library, "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    subprocess.run(["c++", *words], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], check=True)


def test_it_has_no_state_and_needs_nothing_but_memcpy_and_its_like(sdk):
    folder = sdk / "c" / this_platform()
    listing = subprocess.check_output(["nm", "--format=posix", folder / "libklondike.a"], text=True)
    symbols = [line.split()[:2] for line in listing.splitlines() if not line.endswith(":")]
    assert [name for name, kind in symbols if kind in "BbDdCc"] == []
    outside = {name for name, kind in symbols if kind == "U" and not name.startswith("klondike_")}
    assert outside <= {"memcpy", "memmove", "memset"}
    assert not hasattr(ctypes.CDLL(folder / "libklondike.so"), "klondike_kernel_ask")


@pytest.fixture
def wine(tmp_path, monkeypatch):
    monkeypatch.setenv("WINEPREFIX", str(tmp_path / "wine"))
    monkeypatch.setenv("WINEDEBUG", "-all")
    monkeypatch.setenv("WINEDLLOVERRIDES", "mscoree,mshtml=")
    yield
    subprocess.run(["wineserver", "--kill"], check=False)


def check_answers(sdk, platform, *emulator):
    with C(sdk) as here, C(sdk, platform=platform, emulator=emulator) as there:
        for position, rules in map(played, range(0, 120, 3)):
            for question in FIELDS:
                asked = question, position, rules, 5000
                assert there.ask(*asked) == here.ask(*asked)


@pytest.mark.parametrize("platform", ["linux-aarch64", "android-aarch64"])
def test_arm64_gives_the_same_answers(whole_sdk, platform):
    check_answers(whole_sdk, platform, "qemu-aarch64")


def test_windows_gives_the_same_answers_and_loads_the_dll(whole_sdk, wine, tmp_path):
    check_answers(whole_sdk, "windows-x86_64", "wine")
    source = example_in("c", tmp_path)
    program = compiled(whole_sdk, source, "windows-x86_64", library="klondike.lib")
    settings = os.environ | {"WINEPATH": str(whole_sdk / "c" / "windows-x86_64")}
    assert subprocess.check_output(["wine", program], env=settings, text=True) == printed_by(source)


@pytest.mark.parametrize("platform", ["macos-x86_64", "macos-aarch64", "windows-aarch64"])
def test_a_program_links_where_none_can_be_run(whole_sdk, tmp_path, platform):
    assert compiled(whole_sdk, example_in("c", tmp_path), platform).stat().st_size > 100_000
