"""Floods a running service with endless and memory-hungry Python, while another client makes ordinary calls.

Usage: python_flood.py URL PID [SECONDS]. PID is the service's; its memory is read from /proc, with its children's.
"""

import contextlib
import itertools
import re
import statistics
import sys
import threading
import time
from collections import Counter
from pathlib import Path

from beginners import Service

CLIENTS = 32
TASK = {"domain": "lists", "examples": [{"inputs": {"x": [3, 1]}, "output": 4}]}
BODIES = [
    "while True: pass",
    "while True: x.append(x * 2)",
    "while True: print(x)",
    "return [0] * 10**10",
    "return [[1] * 10**5 for _ in range(10**6)]",
    "return 9 ** 9 ** 9",
    "return sum(range(10**15))",
]


def megabytes(pid: str) -> float:
    """What the process and its children hold, with shared pages counted once."""
    children = [child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]
    total = 0
    for process in [pid, *children]:
        with contextlib.suppress(OSError):
            total += sum(map(int, re.findall(r"\nPss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text())))
    return total / 1000


def main(url: str, pid: str, seconds: str = "15") -> None:
    end, flood, others = time.time() + float(seconds), Counter[str](), Counter[str]()

    def send(first: int) -> None:
        service, bodies = Service(url), itertools.islice(itertools.cycle(BODIES), first, None)
        while time.time() < end:
            reply = service.post("/run", task=TASK, code={"python": f"def f(x):\n  {next(bodies)}"}, deadline_ms=2000)
            flood[reply.get("outcome") or reply["code"]] += 1

    threads = [threading.Thread(target=send, args=[number]) for number in range(CLIENTS)]
    service, times, before, peak = Service(url), [], megabytes(pid), 0.0
    for thread in threads:
        thread.start()
    while time.time() < end:
        started = time.perf_counter()
        reply = service.post("/synthesize", domain="maze", sketch="Repeat", deadline_ms=2000)
        times.append(1000 * (time.perf_counter() - started))
        others["served" if "task" in reply else reply["code"]] += 1
        peak = max(peak, megabytes(pid))
        time.sleep(0.02)
    for thread in threads:
        thread.join()
    print(f"The flood: {dict(flood)}. Memory: {before:.0f} MB before it, {peak:.0f} MB at most")
    print(f"/synthesize: {dict(others)}, median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")
    print(f"Afterwards, a right program is {service.post('/run', task=TASK, code={'python': 'sum(x)'})['outcome']}")


if __name__ == "__main__":
    main(*sys.argv[1:])
