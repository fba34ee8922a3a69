"""Compile each module that has a `.pxd` beside it; without a C compiler, compile none."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the C types are those of the .pxd files
    "nonecheck": True,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,  # or a method called on the wrong type of object crashes
    "embedsignature": True,  # these two keep help() and inspect.signature working
    "embedsignature.format": "clinic",
}
# No fused multiply-add, so that a seed gives the same play on every processor.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]


class AllOrNothing(build_ext):
    """Compiled modules call each other in C, so a part of them is of no use."""

    def run(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if os.environ.get("WOPR_MUST_COMPILE"):
                raise
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []
            print(f"wopr will run interpreted, which is slower: {error}", file=sys.stderr)


def extensions() -> list[Extension]:
    if os.environ.get("WOPR_INTERPRETED", "0") not in ("", "0"):
        return []
    sources = [pxd.with_suffix(".py") for pxd in sorted(Path("src").rglob("*.pxd"))]
    modules = [
        Extension(".".join(path.with_suffix("").parts[1:]), [str(path)], extra_compile_args=FLAGS)
        for path in sources
    ]
    return cythonize(
        modules,
        quiet=True,
        build_dir="build/c",
        include_path=["src"],
        compiler_directives=DIRECTIVES,
    )


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
