import subprocess
import sys
from pathlib import Path


def test_no_argument_crashes_the_interpreter():
    script = Path(__file__).with_name("misuse.py")
    done = subprocess.run(
        [sys.executable, "-X", "faulthandler", script], capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, ["survived"]), done.stderr
