"""What must be settled before any other module loads: compiled or not."""

import os
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader

# This runs the Python source even where compiled modules lie beside it.
if os.environ.get("WOPR_INTERPRETED", "0") not in ("", "0"):
    for _folder, _, _ in os.walk(os.path.dirname(__file__)):
        sys.path_importer_cache[_folder] = FileFinder(_folder, (SourceFileLoader, SOURCE_SUFFIXES))


def is_compiled() -> bool:
    from wopr.core import solver

    return not solver.__file__.endswith(".py")
