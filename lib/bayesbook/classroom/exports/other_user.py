"""Where a container has no Landlock, keep the key from a notebook by running it as another user."""

import json
import os
import subprocess
import sys
from pathlib import Path

from ...runner import Job, Outcome
from ..files import decode, encode
from ..grading.rerun import make_runner

NOBODY = 65534


def run_as_nobody(job: Job, private: list[Path], key: Path) -> Outcome:
    """Needs root, which Gradescope gives. Anything less stops before the notebook runs."""
    for folder in private:
        folder.chmod(0o700)
    finished = subprocess.run(
        [sys.executable, "-P", "-m", __name__, key],
        input=encode(job),
        stdout=subprocess.PIPE,
        check=True,
        user=NOBODY,
        group=NOBODY,
        extra_groups=[],
        env={"PATH": os.defpath},
        cwd="/",
    )
    return decode(Outcome, json.loads(finished.stdout))


if __name__ == "__main__":
    if os.access(sys.argv[1], os.R_OK):
        sys.exit("The key is readable by the user who would run the notebook.")
    with make_runner(confined=False) as runner:
        sys.stdout.buffer.write(encode(runner.run(Job(**json.load(sys.stdin)))))
