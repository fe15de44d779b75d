"""Checks that sheetsync and its bot install without a compiler: python -m windows.wheels"""

import subprocess
import sys

from windows.parts import CHECKOUT

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = {
    "Windows x64": "x86_64-pc-windows-msvc",
    "Mac, Apple silicon": "aarch64-apple-darwin",
    "Mac, Intel": "x86_64-apple-darwin",
}


def _resolve(platform: str, python: str, *options: str) -> subprocess.CompletedProcess[str]:
    command = [
        *(sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra", "discord"),
        *("--python-platform", platform, "--python-version", python),
        *("--no-header", "--no-annotate", "--no-python-downloads", *options),
    ]
    return subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)


def fault(platform: str, python: str) -> str:
    """pip takes the newest version even if it has no wheel, so an older one's wheel is no help."""
    wanted = _resolve(platform, python)
    built = _resolve(platform, python, "--only-binary", ":all:")
    if wanted.returncode or built.returncode:
        return (wanted if wanted.returncode else built).stderr.strip()
    lacking = sorted(set(wanted.stdout.split()) - set(built.stdout.split()))
    return f"no wheel for {', '.join(lacking)}" if lacking else ""


def main() -> None:
    faults = {
        f"{name}, Python {python}": fault(platform, python)
        for name, platform in PLATFORMS.items()
        for python in PYTHONS
    }
    for target, found in faults.items():
        print(f"{target}: {found or 'every library has a wheel'}")
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
