"""What `tools.build sdk` makes. `.ci/sdk` runs these tests, which need Node and other programs."""

import pytest

from klondike_solver.engine.machine import this_platform
from tools.build.library import build_if_needed
from tools.build.sdk import SDK_PLATFORMS, build_sdk

build_if_needed()  # For the answers to compare with.


def built(folders, platforms, **options):
    build_sdk(folder := folders.mktemp("sdk"), platforms, **options)
    return folder


@pytest.fixture(scope="session")
def sdk(tmp_path_factory):
    return built(tmp_path_factory, [this_platform()])


@pytest.fixture(scope="session")
def whole_sdk(tmp_path_factory):
    return built(tmp_path_factory, list(SDK_PLATFORMS))


@pytest.fixture(scope="session")
def checked_sdk(tmp_path_factory):
    return built(tmp_path_factory, [this_platform()], checked=True)
