"""Tests list exercises on a reader who has not seen their code.

`homework.py sheets FOLDER URL SEED` writes 60 exercises from a running service, with two sheets: `statements.txt`, from
which the reader writes `answers/N.py` for each exercise N, and `exercises.txt`, which adds the examples for a rating.
`homework.py grade FOLDER` runs each exercise's exported tests, the hidden ones too, on its answer.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

COUNT = 60


def post(url: str, request: dict[str, Any]) -> Any:
    with urlopen(Request(url, json.dumps(request).encode())) as reply:
        return json.load(reply)


def sheets(folder: Path, url: str, seed: str) -> None:
    request = {"domain": "lists", "count": COUNT, "seed": int(seed), "deadline_ms": 30_000}
    statements, exercises = [], []
    for number, exercise in enumerate(post(f"{url}/synthesize/batch", request)["results"], 1):
        task, tests = exercise["task"], folder / "tests" / str(number)
        tests.mkdir(parents=True)
        export = {"task": task, "hidden_examples": exercise["hidden_examples"], "format": "pytest"}
        for file in post(f"{url}/export", export)["files"]:
            (tests / file["name"]).write_text(file["content"])
        statements.append(f"{number}. {task['statement']}\n{task['starter']}")
        exercises.append(f"{number}. {(tests / 'statement.txt').read_text()}")
    (folder / "statements.txt").write_text("\n".join(statements))
    (folder / "exercises.txt").write_text("\n".join(exercises))


def passes(folder: Path, number: int) -> bool:
    tests = folder / "tests" / str(number)
    shutil.copy(folder / "answers" / f"{number}.py", tests / "solution.py")
    run = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tests, capture_output=True, check=False)
    return run.returncode == 0


def grade(folder: Path) -> None:
    failed = [number for number in range(1, COUNT + 1) if not passes(folder, number)]
    print(f"{COUNT - len(failed)} of {COUNT} pass; failed: {failed}")


if __name__ == "__main__":
    if sys.argv[1] == "sheets":
        sheets(Path(sys.argv[2]), *sys.argv[3:])
    else:
        grade(Path(sys.argv[2]))
