"""The web app as static files. Slow steps are kept in `build/site/` until their inputs change."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template

from klondike_solver import __version__
from klondike_solver.engine import manifest

from .library import ROOT, built
from .notices import notices
from .targets import PLATFORMS, targets_of

_WEB, _KEPT, _MODULES = ROOT / "web", ROOT / "build" / "site", ROOT / "node_modules"
_PLATFORM = "emscripten-wasm32"
_PYTHON = "3.14"  # Pyodide's.
_PYODIDE = ("pyodide.asm.wasm", "pyodide-lock.json")
_FOR_PYODIDE = ("--external:node:*", "--external:ws", "--log-override:direct-eval=silent")
"""Its code is bundled into the worker, which never takes the branches that are for Node."""
_NOT_IN_A_BROWSER = ("__pycache__", "built", "cli", "kernel", "rpc", "study", "tui")
_SITE_TOOLS = ("site", "notices")
_VERSIONS = "app-" + "[0-9a-f]" * 12


def build_site(folder: Path) -> None:
    """All but the first page is in a folder named after its contents, so no cache mixes two."""
    if any(folder.glob("*")) and not any(folder.glob(_VERSIONS)):
        raise SystemExit(f"{folder} holds other files: name a new or an empty folder.")
    _install_node_modules()
    app = _KEPT / "app"
    shutil.rmtree(app, ignore_errors=True)
    shutil.copytree(_archives(), app)
    for name in _PYODIDE:
        shutil.copyfile(_MODULES / "pyodide" / name, app / name)
    (app / "licences.txt").write_text(notices(_libraries(), _MODULES, _WEB), "utf-8-sig")
    _bundle(app, "main.tsx", "worker/worker.ts", options=["--format=esm", *_FOR_PYODIDE])
    version = f"app-{_digest([*_files_in(app), *_files_in(_WEB / 'public')])}"

    for earlier in folder.glob(_VERSIONS):
        shutil.rmtree(earlier)
    shutil.copytree(app, folder / version)
    shutil.copytree(_WEB / "public", folder, dirs_exist_ok=True)
    page = Template((_WEB / "public" / "index.html").read_text("utf-8"))
    (folder / "index.html").write_text(page.substitute(version=version), "utf-8")
    files = [path.name for path in _files_in(_WEB / "public") if path.name != "index.html"]
    files += ["./", *(f"{version}/{path.name}" for path in _files_in(app))]
    constants = {"VERSION": version, "FILES": files}
    defines = [f"--define:{name}={json.dumps(value)}" for name, value in constants.items()]
    _bundle(folder, "worker/offline.ts", options=defines)


def _run(program: str, *arguments: object) -> None:
    if (found := shutil.which(program)) is None:
        raise SystemExit(f"Building the site needs {program}, which comes with Node.")
    if status := subprocess.run([found, *map(str, arguments)], cwd=ROOT, check=False).returncode:
        raise SystemExit(f"{Path(program).name} failed, with status {status}.")


def _install_node_modules() -> None:
    installed, lock = _MODULES / ".package-lock.json", ROOT / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        _run("npm", "ci", "--no-audit", "--no-fund")


def _bundle(folder: Path, *entries: str, options: list[str]) -> None:
    sources = [_WEB / "src" / entry for entry in entries]
    usual = ["--bundle", "--minify", "--target=es2022", "--log-level=warning"]
    output = ["--entry-names=[name]", f"--outdir={folder.resolve()}"]
    _run(str(_MODULES / ".bin" / "esbuild"), *sources, *usual, *output, *options)


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _digest(inputs: Iterable[Path | str]) -> str:
    digest = hashlib.sha256()
    for each in inputs:
        digest.update(each.read_bytes() if isinstance(each, Path) else each.encode())
    return digest.hexdigest()[:12]


def _kept(name: str, inputs: Iterable[Path | str], make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled, now or with the same inputs before."""
    folder = _KEPT / f"{name}-{_digest(inputs)}"
    if not folder.exists():
        for earlier in _KEPT.glob(f"{name}-*"):
            shutil.rmtree(earlier)
        (unfinished := _KEPT / f"{name}-unfinished").mkdir(parents=True)
        make(unfinished)
        unfinished.rename(folder)
    return folder


def _compile_kernel(folder: Path) -> None:
    with built(targets := targets_of(_PLATFORM)) as build:
        build.install(targets, folder)


def _download_libraries(folder: Path) -> None:
    machine = ["--platform", PLATFORMS[_PLATFORM].wheel_tag, "--python-version", _PYTHON]
    options = ["--quiet", "--no-compile", "--no-deps", "--only-binary", ":all:", *machine]
    wanted = ["--ignore-requires-python", "--requirement", _WEB / "requirements.txt"]
    _run(sys.executable, "-m", "pip", "install", *options, "--target", folder, *wanted)


def _libraries() -> Path:
    return _kept("libraries", [_WEB / "requirements.txt"], _download_libraries)


def _archives() -> Path:
    """The worker's Python, packed by Pyodide itself, since bytecode belongs to one version."""
    tools = [path for path in Path(__file__).parent.glob("*.py") if path.stem not in _SITE_TOOLS]
    source: list[Path | str] = [__version__, str(manifest.source_checksum()), *sorted(tools)]
    kernel = _kept("kernel", source, _compile_kernel)
    libraries = _libraries()
    packages = _KEPT / "packages"
    ours = packages / "klondike_solver"
    shutil.rmtree(packages, ignore_errors=True)
    ignored = shutil.ignore_patterns(*_NOT_IN_A_BROWSER, "*.js", "*.css")
    shutil.copytree(ROOT / "klondike_solver", ours, ignore=ignored)
    shutil.copytree(kernel, ours / "engine" / "built")

    def pack(folder: Path) -> None:
        print("Packing the Python for the browser.", file=sys.stderr, flush=True)
        shutil.copytree(libraries, packages, dirs_exist_ok=True)
        _run("node", _WEB / "pack.mjs", packages, folder)

    packers = [_WEB / "pack.py", _WEB / "pack.mjs", _MODULES / "pyodide" / "package.json"]
    return _kept("archives", [libraries.name, *packers, *_files_in(ours)], pack)


@lru_cache(maxsize=32)
def _compressed(path: Path, _modified: float) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class _Handler(SimpleHTTPRequestHandler):
    """It compresses code, as static hosts do."""

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        is_code = path.suffix in (".js", ".css", ".json", ".wasm") and path.is_file()
        if not (is_code and "gzip" in self.headers.get("Accept-Encoding", "")):
            return super().do_GET()
        body = _compressed(path, path.stat().st_mtime)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        return None

    def log_message(self, *_: object, **__: object) -> None:
        pass


def server_of(folder: Path, port: int) -> ThreadingHTTPServer:
    """On loopback only. Port 0 is any that is free."""
    return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
