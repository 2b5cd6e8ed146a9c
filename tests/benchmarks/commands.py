"""Running a command as a user would, and what that costs."""

import os
import subprocess
import sysconfig
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

SCRIPTS = Path(sysconfig.get_path("scripts"))


class Cost(NamedTuple):
    wall: float
    memory: float  # the peak of its first process, in bytes


def run(program, *arguments, folder=None, exits=(0,)):
    """Run one of this environment's commands, which must end with one of these codes."""
    path = {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    sizes, ended = [0], threading.Event()

    def watch():
        with suppress(psutil.NoSuchProcess):
            while not ended.wait(0.05):
                sizes.append(process.memory_info().rss)

    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = psutil.Popen(
            [SCRIPTS / program, *map(str, arguments)],
            cwd=folder,
            env=os.environ | path,
            stdout=log,
            stderr=subprocess.STDOUT,
        )
        threading.Thread(target=watch, daemon=True).start()
        code = process.wait()
        cost = Cost(time.perf_counter() - start, max(sizes))
        ended.set()
        log.seek(0)
        assert code in exits, f"{program} failed:\n{log.read().decode(errors='replace')}"
    return cost
