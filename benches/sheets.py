"""Writes sheets for a rater who has seen neither the code nor the tasks' origins, and marks the answers.

`rating` shuffles fresh default tasks among real course levels of the same structures. Real levels have no
statement, so the sheet shows none. `ideas` does the same with the last ten ideas that each concept gives a student who
excludes those seen. `ends` gives only the statements and start grids of some jobs, and `steps` asks for solutions to
the steps of projects.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

Json = dict[str, Any]

RATING_TASK = """You teach programming to children. Below are exercises with their model solutions.
`#` is wall, `.` free, `*` the goal, `^ > v <` the robot, and a number is that many markers.
A maze asks for the goal. Karel must turn each start into its end. In the other worlds every thing must be cleared: a
number is treasure or dirt, `-2` a hole, `f` nectar, `h` honey to make, and `c`, `p` and `l` are crops.
`|` and `_` beside a cell are thin walls. One program must solve all grids of an exercise, and may call given functions.
Rate each from 1 (I would never hand it out) to 5 (I would hand it out as it is), as an exercise on its constructs.
Answer with one JSON object, from each number to your rating."""

ENDS_TASK = """Karel is `^ > v <`, `#` is wall, `.` free, and a number is that many markers; `>2` is Karel on two.
For each exercise, work out how the grid looks when the job is done. Karel's direction does not matter: write `>`.
Answer with one JSON object, from each number to the list of rows, with cells separated by spaces."""


STEPS_TASK = """Solve each exercise. Karel is `^ > v <`, `#` is wall, `.` free, and a number is that many markers; `>2` is
Karel on two. Outside the grid is wall, and north is up. Write programs like this:
`turnLeft While(pathAhead) { move If(markerPresent) { pickMarker } Else { putMarker } } my_function`.
The tests are pathAhead, pathLeft, pathRight, no-pathAhead, markerPresent and no-markerPresent, and any other listed.
Each action, call, While, If and If-Else is one block, and given functions count for nothing. No body may be empty.
Answer with one JSON object, from each number to your program."""

CONCEPTS = ["loop", "nested_loop", "while", "if", "if_else", "function"]
GRID_WORLDS = ["karel", "maze", "collector", "farmer", "bee", "harvester"]
IDEAS = 30


def answer(binary: str, requests: list[Json], command: str = "synthesize") -> list[Json]:
    lines = "\n".join(json.dumps(request) for request in requests)
    output = subprocess.run([binary, command, "--json"], input=lines, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in output.stdout.splitlines()]


def post(url: str, request: Json) -> Json | None:
    """For requests that depend on earlier replies, or that may be refused."""
    try:
        with urllib.request.urlopen(url, json.dumps(request).encode()) as reply:
            return dict(json.load(reply))
    except urllib.error.HTTPError:
        return None


def picture(grid: Json, parts: list[str]) -> str:
    walls = {(wall["row"], wall["col"], wall["side"]) for wall in grid.get("walls", [])}

    def cell(text: str, row: int, col: int) -> str:
        floor = "_" if {(row, col, "south"), (row + 1, col, "north")} & walls else ""
        return text + floor + (" |" if {(row, col, "east"), (row, col + 1, "west")} & walls else "")

    def rows(part: str) -> str:
        cells = [line.split() if " " in line else list(line) for line in grid[part]]
        lines = (" ".join(cell(text, row, col) for col, text in enumerate(line)) for row, line in enumerate(cells))
        return f"{part}:\n" + "\n".join(lines)

    text = "\n".join(rows(part) for part in parts if part in grid)
    return text + (f"\nmarkers in the bag: {grid['bag']}" if "bag" in grid else "")


def grids_and_functions(task: Json) -> str:
    grids = "\n".join(picture(grid, ["start", "end"]) for grid in task["grids"])
    return grids + (f"\ngiven: {' '.join(task['given'].split())}" if "given" in task else "")


def real_levels(options: argparse.Namespace) -> list[Json]:
    return [json.loads(line) for line in (options.data / "levels.jsonl").read_text().splitlines()]


def rating_sheet(options: argparse.Namespace) -> tuple[list[str], list[Json]]:
    levels = real_levels(options)
    # Karel's levels are few, so each stands for two of ours.
    requests = [
        {"domain": level["task"]["domain"], "sketch": structure(level["code"]), "deadline_ms": 30_000}
        for level in levels
        for _ in range(1 if level["task"]["domain"] == "maze" else 2)
    ]
    return shuffled(levels, answer(options.tasksmith, requests))


def ideas_sheet(options: argparse.Namespace) -> tuple[list[str], list[Json]]:
    ours: list[Json] = []
    for concept in CONCEPTS:
        made: list[Json] = []
        for _ in range(10 * IDEAS):
            request = {"concept": concept, "domain": random.choice(GRID_WORLDS), "deadline_ms": 30_000}
            reply = post(f"{options.service}/synthesize", request | {"exclude": [own["idea"] for own in made]})
            made += [reply] if reply else []
            if len(made) == IDEAS:
                break
        print(f"{concept}: {len(made)} ideas")
        ours += made[-10:]
    return shuffled(real_levels(options), ours)


def shuffled(levels: list[Json], ours: list[Json]) -> tuple[list[str], list[Json]]:
    entries = [{"origin": "real", "task": level["task"], "code": level["code"]} for level in levels]
    entries += [{"origin": "ours", "task": reply["task"], "code": reply["solution"]["code"]} for reply in ours]
    random.shuffle(entries)

    def item(entry: Json) -> str:
        return f"{entry['task']['domain']}\n{grids_and_functions(entry['task'])}\nsolution: {' '.join(entry['code'].split())}"

    return [RATING_TASK] + [item(entry) for entry in entries], entries


def structure(code: str) -> str:
    """Drops the conditions and counts, and then the actions, which alone start with a small letter."""
    return re.sub(r"\b[a-z]\w*", "", re.sub(r"\(.*?\)", "", code))


def ends_sheet(options: argparse.Namespace) -> tuple[list[str], list[Json]]:
    sketches = ["", "Repeat", "While", "While{If}", "While{IfElse}", "While{While}", "While;While", "Repeat{While}"]
    sketches += ["While{Repeat}", "Define"]
    replies = answer(options.tasksmith, [{"domain": "karel", "sketch": sketch} for sketch in sketches * 3])
    tasks = [reply["task"] for reply in replies]
    return [ENDS_TASK] + [f"{task['statement']}\n{picture(task['grids'][0], ['start'])}" for task in tasks], tasks


def steps_sheet(options: argparse.Namespace) -> tuple[list[str], list[Json]]:
    projects = answer(options.tasksmith, [{"deadline_ms": 30_000}] * 100, "project")
    steps = random.sample(
        [step for own in {own["name"]: own for own in projects}.values() for step in own["steps"]], 30
    )
    # A later step shows the solutions of the earlier ones, so a solver should be given one item at a time, or this order.
    steps.sort(key=lambda step: step["task"].get("given", "").count("Define"))

    def item(task: Json) -> str:
        limits = f"at most {task['max_blocks']} blocks; most uses: {task.get('block_limits', 'any')}"
        toolbox = ", ".join(task["allowed_blocks"] + task["allowed_conditions"])
        return f"{task['statement']}\n{grids_and_functions(task)}\ntoolbox: {toolbox}; {limits}"

    return [STEPS_TASK] + [item(step["task"]) for step in steps], steps


def mark_steps(key: list[Json], answers: list[str], service: str) -> None:
    def passes(step: Json, code: str) -> bool:
        request = {"task": step["task"], "code": code, "hidden_grids": step["hidden_grids"]}
        reply = post(f"{service}/run", request)
        return reply is not None and bool(reply["passed"])

    wrong = [number for number, pair in enumerate(zip(key, answers, strict=True), start=1) if not passes(*pair)]
    print(f"{len(key) - len(wrong)} of {len(key)} pass; wrong: {wrong}")


def mark_ratings(key: list[Json], answers: list[int]) -> None:
    print("| World | Origin | Tasks | Mean | Rated 2 or less |\n|---|---|--:|--:|--:|")
    for world in ("maze", "karel", "any"):
        for origin in ("real", "ours"):
            pairs = [pair for pair in zip(key, answers, strict=True) if pair[0]["origin"] == origin]
            ratings = [mark for entry, mark in pairs if world in (entry["task"]["domain"], "any")]
            poor = sum(rating <= 2 for rating in ratings)
            print(f"| {world} | {origin} | {len(ratings)} | {statistics.mean(ratings or [0]):.2f} | {poor} |")


def mark_ends(key: list[Json], answers: list[list[str]]) -> None:
    def cells(rows: list[str]) -> list[list[str]]:
        return [row.translate(str.maketrans("^v<", ">>>")).split() for row in rows]

    pairs = enumerate(zip(key, answers, strict=True), start=1)
    wrong = [number for number, (task, rows) in pairs if cells(task["grids"][0]["end"]) != cells(rows)]
    print(f"{len(key) - len(wrong)} of {len(key)} are right; wrong: {wrong}")


SHEETS = {"rating": rating_sheet, "ideas": ideas_sheet, "ends": ends_sheet, "steps": steps_sheet}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=SHEETS)
    parser.add_argument(
        "folder", type=Path, help="gets sheet.txt and key.json; once it has answers.json, that is marked"
    )
    parser.add_argument("--data", type=Path, help="the folder of the reference data")
    parser.add_argument("--tasksmith", default="target/release/tasksmith")
    parser.add_argument("--service", default="http://localhost:8080", help="makes `ideas`, and grades `steps`")
    options = parser.parse_args()
    folder: Path = options.folder
    if (folder / "answers.json").exists():
        key, answers = (json.loads((folder / name).read_text()) for name in ("key.json", "answers.json"))
        in_order = [answers[str(number + 1)] for number in range(len(key))]
        if options.kind == "steps":
            mark_steps(key, in_order, options.service)
        else:
            (mark_ends if options.kind == "ends" else mark_ratings)(key, in_order)
        return
    (task, *items), key = SHEETS[options.kind](options)
    folder.mkdir(parents=True, exist_ok=True)
    numbered = [f"== {number} ==\n{item}" for number, item in enumerate(items, start=1)]
    (folder / "sheet.txt").write_text("\n\n".join([task, *numbered]) + "\n")
    (folder / "key.json").write_text(json.dumps(key))


if __name__ == "__main__":
    main()
