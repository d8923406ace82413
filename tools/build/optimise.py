"""The second step: LLVM turns half of the kernel into machine code for one target.

    python -m tools.build.optimise FOLDER HALF PLATFORM LEVEL

LLVM works on one thing at a time in a process, so each of these has its own.
"""

import re
import sys
from collections.abc import Collection
from pathlib import Path

from llvmlite import binding as llvm

from klondike_solver.engine.manifest import symbol_of

from .folder import EMBEDDED, code_of, read_description
from .targets import PHONES, PLATFORMS, Platform, Target

_MAY_BE_IMPORTED = re.compile(r"llvm\..*|mem(set|cpy|move)")


def _machine(platform: Platform, level: str) -> llvm.TargetMachine:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(platform.triple).create_target_machine(
        platform.processors[level], platform.features, opt=3, reloc="pic", codemodel="default"
    )


def _object_code(
    text: str, platform: Platform, level: str, exports: Collection[str], *, is_for_c: bool
) -> bytes:
    text = re.sub(r"^target (triple|datalayout).*", "", text, flags=re.M)
    text = text.replace("= common global", "= internal global")  # Numba's, and never used.
    text = text.replace("@sqrt(", "@llvm.sqrt.f64(")  # One instruction, in place of the C library.
    machine, module = _machine(platform, level), llvm.parse_assembly(text)
    module.triple, module.data_layout = platform.triple, str(machine.target_data)
    for function in module.functions:
        if function.name not in exports and not function.is_declaration:
            function.linkage = "internal"
        elif function.name in exports and is_for_c:  # Only the library's own C calls it.
            function.visibility = "hidden"
        elif function.name in exports and platform.ending == "dll":
            function.storage_class = "dllexport"
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False  # As Numba has them.
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
    needs = [each.name for each in module.functions if each.is_declaration]
    needs += [each.name for each in module.global_variables if "numba.dynamic" in each.name]
    if foreign := [name for name in needs if not _MAY_BE_IMPORTED.fullmatch(name)]:
        raise SystemExit(f"The kernel needs what only Numba's own process has: {foreign}")
    code: bytes = machine.emit_object(module)
    return code


def optimise(folder: Path, half: str, target: Target) -> None:
    exports = [*map(symbol_of, read_description(folder)["entry_points"])]
    text, platform = code_of(folder, half).read_text("utf-8"), (PLATFORMS | PHONES)[target.platform]
    code = _object_code(text, platform, target.level, exports, is_for_c=half == EMBEDDED)
    (folder / target.object_name(half)).write_bytes(code)


if __name__ == "__main__":
    optimise(Path(sys.argv[1]), sys.argv[2], Target(*sys.argv[3:]))
