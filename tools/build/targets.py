"""The machines that the kernel is built for."""

from typing import NamedTuple


class Platform(NamedTuple):
    """It gets one wheel, with a library for each of its processors."""

    triple: str  # LLVM's name for it.
    zig_target: str
    ending: str
    wheel_tag: str
    processors: dict[str, str]  # What the library's name ends in, and LLVM's name.
    features: str = ""


_X86_64 = {"-v1": "x86-64"} | {f"-v{level}": f"x86-64-v{level}" for level in (2, 3, 4)}
_ANY_ARM = {"": "generic"}
_WEBASSEMBLY = (
    "+bulk-memory,+bulk-memory-opt,+sign-ext,+nontrapping-fptoint,+mutable-globals,+simd128"
)


def _linux(processor: str, levels: dict[str, str]) -> Platform:
    """It needs no version of any symbol, so it loads under musl as well as under glibc."""
    tags = f"manylinux_2_17_{processor}.musllinux_1_2_{processor}"
    return Platform(f"{processor}-linux-gnu", f"{processor}-linux-none", "so", tags, levels)


# By the names that `engine/machine.py` gives them.
PLATFORMS = {
    "linux-x86_64": _linux("x86_64", _X86_64),
    "linux-aarch64": _linux("aarch64", _ANY_ARM),
    "macos-x86_64": Platform(
        "x86_64-apple-macos11",
        "x86_64-macos.11.0",
        "dylib",
        "macosx_11_0_x86_64",
        {level: _X86_64[level] for level in ("-v2", "-v3")},
    ),
    "macos-aarch64": Platform(
        "arm64-apple-macos11", "aarch64-macos.11.0", "dylib", "macosx_11_0_arm64", {"": "apple-m1"}
    ),
    "windows-x86_64": Platform(
        "x86_64-pc-windows-gnu", "x86_64-windows-gnu", "dll", "win_amd64", _X86_64
    ),
    "windows-aarch64": Platform(
        "aarch64-pc-windows-gnu", "aarch64-windows-gnu", "dll", "win_arm64", _ANY_ARM
    ),
    "emscripten-wasm32": Platform(
        "wasm32-unknown-emscripten",
        "",
        "wasm",
        "pyemscripten_2026_0_wasm32",
        {"": "mvp"},
        _WEBASSEMBLY,
    ),
}

# They get a static C library, and no wheel.
PHONES = {
    "android-aarch64": Platform(
        "aarch64-linux-android", "aarch64-linux-android", "", "", _ANY_ARM, "+reserve-x18"
    ),
    "ios-aarch64": Platform("arm64-apple-ios15", "aarch64-ios.15.0", "", "", {"": "apple-a7"}),
}


class Target(NamedTuple):
    """One library."""

    platform: str
    level: str

    def __str__(self) -> str:
        return self.platform + self.level

    def object_name(self, half: str) -> str:
        return f"{self}-{half}.o"

    @property
    def file_name(self) -> str:
        return f"kernel-{self}.{PLATFORMS[self.platform].ending}"


def targets_of(platform: str) -> list[Target]:
    """From the oldest processor to the newest."""
    return [Target(platform, level) for level in PLATFORMS[platform].processors]
