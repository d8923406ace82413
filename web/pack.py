"""Runs in Pyodide, and packs the Python that the worker needs from /packages into /archives.

Only modules that get imported are packed, and as bytecode. That halves the time to start, and
saves about a third of the download.
"""

import marshal
import pkgutil
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

PACKAGES, ARCHIVES = Path("/packages"), Path("/archives")
STANDARD = next(path for path in sys.path if path.endswith(".zip"))
# These are imported only on the way to an answer, or to an error's message.
LATE = ["encodings.cp437", "encodings.ascii", "encodings.utf_8_sig", "traceback", "_strptime"]
EXTRAS = ["numpy.random", "chardet", "klondike_solver.storage.records"]
CODECS = ["cp1252", "latin_1", *(f"utf_{n}{end}" for n in (16, 32) for end in ("", "_le", "_be"))]


def imported(folder):
    files = {getattr(module, "__file__", None) or "" for module in [*sys.modules.values()]}
    return {file.removeprefix(f"{folder}/") for file in files if file.startswith(f"{folder}/")}


def pack(archive, names, read, compiles=True):
    with zipfile.ZipFile(ARCHIVES / archive, "w") as packed:
        for name in sorted(names):
            contents = read(name)
            if compiles and name.endswith(".py"):
                # Our own assertions stay. Other code loses those, and its docstrings.
                level = 0 if name.startswith("klondike_solver") else 2
                code = compile(contents, name, "exec", dont_inherit=True, optimize=level)
                name, contents = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            packed.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED, 9)


def files_in(*patterns):
    paths = (path for pattern in patterns for path in PACKAGES.glob(pattern) if path.is_file())
    return {str(path.relative_to(PACKAGES)) for path in paths}


def from_packages(name):
    return (PACKAGES / name).read_bytes()


sys.dont_write_bytecode = True
sys.path.insert(0, str(PACKAGES))
for name in ("app", "checker", "engine", "formats", "game", "solver", "web"):
    package = import_module(f"klondike_solver.{name}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
networks = files_in("klondike_solver/**/*.npz")
import_module("numpy").load(PACKAGES / min(networks)).close()
core = imported(PACKAGES) | files_in("klondike_solver/**/*.json", "klondike_solver/**/*.wasm")

for name in [*LATE, *EXTRAS, *(f"encodings.{codec}" for codec in CODECS)]:
    import_module(name)
import_module("chardet").detect("10♥ é".encode("utf-16-le"))
extras = (imported(PACKAGES) | files_in("chardet/**/*")) - core

# The reader of pictures comes with its weights. The coach itself imports what a reading is.
reader = files_in("klondike_solver/formats/pictures/*.py")
reader -= {name for name in reader if Path(name).stem in ("__init__", "reading")}

pack("core.zip", core - reader, from_packages)
pack("extras.zip", extras, from_packages, compiles=False)
pack("python_stdlib.zip", imported(STANDARD), zipfile.ZipFile(STANDARD).read)
for network in networks:
    name = Path(network).stem
    pack(f"{name}.zip", [network, *(reader if name == "pictures" else ())], from_packages)
