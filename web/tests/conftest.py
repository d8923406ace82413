"""The built site, under a path of a loopback server, and a phone that visits it."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tools.build.library import build_if_needed
from tools.build.site import build_site
from web.tests.visitor import Visitor, serving

PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    build_if_needed()  # For the answers to compare with.
    build_site(site := tmp_path_factory.mktemp("host") / "any" / "path")
    return site


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need Chromium on the PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        yield browser
        browser.close()


@pytest.fixture
def server(folder):
    with serving(folder) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens a phone's browser. Every test also checks that nothing went wrong or went elsewhere."""
    site, visitors = f"http://127.0.0.1:{server.server_port}/any/path/", []

    def visit(service_workers="block"):
        context = browser.new_context(
            **PHONE, reduced_motion="reduce", service_workers=service_workers
        )
        visitors.append(Visitor(context, site))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
        assert visitor.faults == []


@pytest.fixture
def user(visit):
    return visit()
