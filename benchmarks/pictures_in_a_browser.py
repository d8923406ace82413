"""From choosing a screenshot to seeing its reading, in Chromium.

python -m benchmarks.pictures_in_a_browser PICTURE...
"""

import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from tools.build.site import build_site
from web.tests.visitor import Visitor, serving


def processor_seconds():
    """Of the tabs, with their workers."""
    tabs = [p for p in psutil.Process().children(True) if "--type=renderer" in str(p.cmdline())]
    return sum(sum(tab.cpu_times()[:2]) for tab in tabs)


def time_first_reading(user, picture):
    """In a tab that has yet to load the reader and its weights."""
    user.open("#/coach")
    user.page.wait_for_function("() => window.heap")
    used, started = processor_seconds(), time.perf_counter()
    user.page.locator("input[type=file]").set_input_files(picture)
    user.page.wait_for_function("() => document.querySelector('.piles, .error')", polling=50)
    print(
        f"{picture}: {time.perf_counter() - started:.1f} s, {processor_seconds() - used:.1f} s "
        f"of processor time, {user.heap_mib:.0f} MiB in the engine"
    )


def main():
    with TemporaryDirectory() as host, sync_playwright() as playwright:
        build_site(folder := Path(host, "any", "path"))
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        with serving(folder) as server:
            site = f"http://127.0.0.1:{server.server_port}/any/path/"
            for picture in sys.argv[1:]:
                with browser.new_context(service_workers="block") as context:
                    time_first_reading(Visitor(context, site), picture)


if __name__ == "__main__":
    main()
