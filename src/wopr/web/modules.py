"""What a page's script imports, so that a browser can fetch it all at once."""

import posixpath
import re
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r'^import (?:[^;"]* from )?"([^"]+)";', re.MULTILINE)


@cache
def modules_of(script: str) -> tuple[str, ...]:
    """Paths such as `/static/js/dom.js`. Those that `import()` loads on demand are left out."""
    found = [script]
    for path in found:
        text = (Path(__file__).parent / path.removeprefix("/")).read_text(encoding="utf-8")
        for name in _IMPORT.findall(text):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
            if imported not in found:
                found.append(imported)
    return tuple(found[1:])
