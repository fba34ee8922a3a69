"""Run every benchmark, each in a process of its own."""

import pkgutil
import subprocess
import sys
from pathlib import Path

FIRST = ["speed", "agreement"]


def main() -> None:
    folder = Path(__file__).parent
    found = [module.name for module in pkgutil.iter_modules([str(folder)])]
    failed = []
    for name in [*FIRST, *sorted(set(found) - {*FIRST, "__main__"})]:
        print(f"\n== {name}", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}"]
        if subprocess.run(command, cwd=folder.parent, check=False).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
