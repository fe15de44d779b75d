"""sheetsync, its bot and their libraries, as Windows wheels of the versions that are tested."""

import re
import subprocess
import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path

from windows.parts import CHECKOUT, PYTHON, Part

_UNUSED = re.compile(r"bin/|\.\./|(numpy|pandas)/(.+/)?tests/|.+\.(pyi|pyx|pxd|c|h|lib)$")
_LICENCE = re.compile(r"\.dist-info/licenses/|(^|/)(LICEN[CS]E|COPYING|NOTICE)[^/]*$")


def libraries(scratch: Path) -> list[Part]:
    uv = [sys.executable, "-m", "uv", "--quiet", "--no-python-downloads"]
    target = scratch / "libraries"
    subprocess.run([*uv, "build", "--wheel", "--out-dir", scratch, CHECKOUT], check=True)
    [wheel] = scratch.glob("sheetsync-*.whl")
    subprocess.run(
        [
            *(*uv, "pip", "install", f"{wheel}[discord]", "--target", str(target)),
            *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
            *("--only-binary", ":all:", "--link-mode", "copy"),
            *("--constraints", "requirements-dev.txt"),
        ],
        cwd=CHECKOUT,
        check=True,
    )
    return [_part(each, target) for each in distributions(path=[str(target)])]


def _part(library: Distribution, target: Path) -> Part:
    names = [each.as_posix() for each in library.files or ()]
    # direct_url.json names the folder in which the wheel was built.
    kept = (name for name in names if not (_UNUSED.match(name) or name.endswith("direct_url.json")))
    return Part(
        name=library.name,
        version=library.version,
        terms=_terms(library),
        licences={_short(name): target / name for name in names if _LICENCE.search(name)},
        files={
            f"python/Lib/site-packages/{name}": target / name
            for name in kept
            if ".dist-info/licenses/" not in name  # They are in the download's own folder.
        },
    )


def _short(name: str) -> str:
    return re.sub(r".*\.dist-info/(licenses/)?", "", name)


def _terms(library: Distribution) -> str:
    """Wheels name their licence in one of three places."""
    said = library.metadata
    classifiers = (each for each in said.get_all("Classifier", []) if each.startswith("License"))
    names = [
        *said.get_all("License-Expression", []),
        " or ".join(each.rpartition(" :: ")[2] for each in classifiers),
        *said.get_all("License", []),
    ]
    return next((name.splitlines()[0] for name in names if name), "")
