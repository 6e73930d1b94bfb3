"""Writes sheets for a rater who has seen neither the code nor the tasks' origins, and marks the answers.

`rating` shuffles fresh default tasks among real course levels of the same structures. Real levels have no
statement, so the sheet shows none. `ends` gives only the statements and start grids of some jobs.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]

RATING_TASK = """You teach programming to children. Below are exercises with their model solutions.
`#` is wall, `.` free, `*` the goal, `^ > v <` the robot, and a number is that many markers.
A maze asks for the goal. Karel must turn each start into its end. One program must solve all grids of an exercise.
Rate each from 1 (I would never hand it out) to 5 (I would hand it out as it is), as an exercise on its constructs.
Answer with one JSON object, from each number to your rating."""

ENDS_TASK = """Karel is `^ > v <`, `#` is wall, `.` free, and a number is that many markers; `>2` is Karel on two.
For each exercise, work out how the grid looks when the job is done. Karel's direction does not matter: write `>`.
Answer with one JSON object, from each number to the list of rows, with cells separated by spaces."""


def synthesize(binary: str, requests: list[Json]) -> list[Json]:
    lines = "\n".join(json.dumps(request) for request in requests)
    output = subprocess.run(
        [binary, "synthesize", "--json"], input=lines, stdout=subprocess.PIPE, text=True, check=True
    )
    return [json.loads(line) for line in output.stdout.splitlines()]


def picture(grid: Json, parts: list[str]) -> str:
    text = "\n".join(f"{part}:\n" + "\n".join(grid[part]) for part in parts if part in grid)
    walls = [f"\nthin wall {wall['side']} of row {wall['row']}, column {wall['col']}" for wall in grid.get("walls", [])]
    return text + "".join(walls) + (f"\nmarkers in the bag: {grid['bag']}" if "bag" in grid else "")


def rating_sheet(options: argparse.Namespace) -> tuple[list[str], list[Json]]:
    levels = [json.loads(line) for line in (options.data / "levels.jsonl").read_text().splitlines()]
    # Karel's levels are few, so each stands for two of ours.
    requests = [
        {"domain": level["task"]["domain"], "sketch": structure(level["code"]), "deadline_ms": 30_000}
        for level in levels
        for _ in range(1 if level["task"]["domain"] == "maze" else 2)
    ]
    ours = synthesize(options.tasksmith, requests)
    entries = [{"origin": "real", "task": level["task"], "code": level["code"]} for level in levels]
    entries += [{"origin": "ours", "task": reply["task"], "code": reply["solution"]["code"]} for reply in ours]
    random.shuffle(entries)

    def item(entry: Json) -> str:
        grids = "\n".join(picture(grid, ["start", "end"]) for grid in entry["task"]["grids"])
        return f"{entry['task']['domain']}\n{grids}\nsolution: {' '.join(entry['code'].split())}"

    return [RATING_TASK] + [item(entry) for entry in entries], entries


def structure(code: str) -> str:
    """Drops the conditions and counts, and then the actions, which alone start with a small letter."""
    return re.sub(r"\b[a-z]\w*", "", re.sub(r"\(.*?\)", "", code))


def ends_sheet(options: argparse.Namespace) -> tuple[list[str], list[Json]]:
    sketches = ["", "Repeat", "While", "While{If}", "While{IfElse}", "While{While}", "While;While", "Repeat{While}"]
    sketches += ["While{Repeat}", "Define"]
    replies = synthesize(options.tasksmith, [{"domain": "karel", "sketch": sketch} for sketch in sketches * 3])
    tasks = [reply["task"] for reply in replies]
    return [ENDS_TASK] + [f"{task['statement']}\n{picture(task['grids'][0], ['start'])}" for task in tasks], tasks


def mark_ratings(key: list[Json], answers: list[int]) -> None:
    print("| World | Origin | Tasks | Mean | Rated 2 or less |\n|---|---|--:|--:|--:|")
    for domain in ("maze", "karel"):
        for origin in ("real", "ours"):
            pairs = zip(key, answers, strict=True)
            ratings = [mark for entry, mark in pairs if (entry["task"]["domain"], entry["origin"]) == (domain, origin)]
            poor = sum(rating <= 2 for rating in ratings)
            print(f"| {domain} | {origin} | {len(ratings)} | {statistics.mean(ratings):.2f} | {poor} |")


def mark_ends(key: list[Json], answers: list[list[str]]) -> None:
    def cells(rows: list[str]) -> list[list[str]]:
        return [row.translate(str.maketrans("^v<", ">>>")).split() for row in rows]

    pairs = enumerate(zip(key, answers, strict=True), start=1)
    wrong = [number for number, (task, rows) in pairs if cells(task["grids"][0]["end"]) != cells(rows)]
    print(f"{len(key) - len(wrong)} of {len(key)} are right; wrong: {wrong}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["rating", "ends"])
    parser.add_argument(
        "folder", type=Path, help="gets sheet.txt and key.json; once it has answers.json, that is marked"
    )
    parser.add_argument("--data", type=Path, help="the folder of the reference data")
    parser.add_argument("--tasksmith", default="target/release/tasksmith")
    options = parser.parse_args()
    folder: Path = options.folder
    if (folder / "answers.json").exists():
        key, answers = (json.loads((folder / name).read_text()) for name in ("key.json", "answers.json"))
        mark = mark_ratings if options.kind == "rating" else mark_ends
        mark(key, [answers[str(number + 1)] for number in range(len(key))])
        return
    (task, *items), key = rating_sheet(options) if options.kind == "rating" else ends_sheet(options)
    folder.mkdir(parents=True, exist_ok=True)
    numbered = [f"== {number} ==\n{item}" for number, item in enumerate(items, start=1)]
    (folder / "sheet.txt").write_text("\n\n".join([task, *numbered]) + "\n")
    (folder / "key.json").write_text(json.dumps(key))


if __name__ == "__main__":
    main()
