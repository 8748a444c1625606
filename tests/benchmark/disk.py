"""What a sync costs here, and making it cost more. The floor's speed turns on it."""

import os
import subprocess
import time
from pathlib import Path
from statistics import median


def sync_seconds(folder):
    times = []
    with (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(200):
            os.pwrite(file.fileno(), os.urandom(4096), 0)
            start = time.perf_counter()
            os.fdatasync(file)
            times.append(time.perf_counter() - start)
    return median(times)


def slower_by(milliseconds, folder):
    """The environment for a process whose syncs take that much longer. It needs a C compiler."""
    library, source = folder / f"slow-{milliseconds}.so", Path(__file__).with_name("slow_disk.c")
    subprocess.run(["cc", "-shared", "-fPIC", f"-DFLUSH_US={1000 * milliseconds}", "-o", library, source], check=True)
    return {"LD_PRELOAD": library}
