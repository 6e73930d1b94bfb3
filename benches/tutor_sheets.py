"""Has models that have not seen the code write children's attempts, and judge what the tutor makes of them.

Each command writes TASK.md into a folder of its own, and the model answers there in answers.json.

    attempts A       tasks of every concept and grid world, and steps of projects, for a first model to attempt
    hints A H        the hints for the first 100 attempts in A that fail, for a second model to judge
    simpler A S      the simpler tasks for the first 40, likewise
    count H          the verdicts in H or S

Every other request leaves out `solution`.
"""

import argparse
import collections
import itertools
import json
import random
import urllib.error
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from sheets import CONCEPTS, GRID_WORLDS, Json, grids_and_functions

WORLDS = """In a grid `#` is wall, `.` free, `*` the goal and `^ > v <` the avatar. Outside the grid is wall, and `|` and `_`
beside a cell are thin walls. A number is that many markers, treasures or shovels of dirt, `-2` a hole, `f2` a flower with
nectar, `h2` a honeycomb, and `c`, `p` and `l` are corn, pumpkins and lettuce. Walking into a wall crashes, and so does
taking what is not there. One program must solve all grids of an exercise. Programs look like this:
`Define hop { move move } turnLeft Repeat(3) { hop } While(pathAhead) { If(markerPresent) { pickMarker } Else { move } }`.
Mazes have `RepeatUntil(goal) { }`. Each action, call, loop, If, If-Else and Define is one block. Given functions are
called by name and count for nothing."""

ATTEMPTS_TASK = f"""You have taught programming to children of 8 to 12 for years. For each exercise below, write the program
that a child has on the screen when they are stuck and press Hint. It must not pass: it fails, or has too many blocks.
Each exercise says what kind of attempt to write. Vary the mistakes, as real children do. Use only the toolbox.
{WORLDS}
Write answers.json in this folder: one JSON object, from each number to the program as a string."""

HINTS_TASK = f"""You teach programming to children. Below are exercises, each with a child's attempt and the three hints that
a tutor gives in turn: a question, where to look, and one step to take. The child can ask again after that step, so it need
not finish the job. Any program that passes is right, not only the model solution.
{WORLDS}
Judge each set of three hints as a teacher:
- good: you would be content to give it. It keeps what the child got right, is about a real mistake, and is a sensible next step.
- clumsy: it leads towards a solution, but you would clearly have said something else, or it is hard to follow.
- misleading: it teaches something wrong, or sends the child the wrong way.
Write answers.json in this folder: one JSON object, from each number to [verdict, reason in one sentence]."""

SIMPLER_TASK = f"""You teach programming to children. Below are exercises, each with a stuck child's attempt and the simpler
exercise that a tutor hands that child next. A starter is on the screen at the start: `A`, `B` and `X` are its blanks, for
actions, a test and a count.
{WORLDS}
Judge each simpler exercise as a teacher:
- good: it is clearly easier, practises what the attempt shows the child to lack, and belongs to the same story.
- weak: it does no harm, but misses one of those.
- bad: it is no easier, makes no sense, or has nothing to do with the child's trouble.
Write answers.json in this folder: one JSON object, from each number to [verdict, reason in one sentence]."""

KINDS = {
    "two or three mistakes at once": 7,
    "half-built: the child has begun, and stopped": 4,
    "a route written out by hand, in whole or in part, perhaps with a slip": 3,
    "the child's own approach, which does not work yet": 3,
    "one typical misconception": 3,
}
# Some attempts turn out to pass.
TASKS, STEPS, HINTS, SIMPLER = 96, 12, 100, 40


def post(service: str, path: str, request: Json) -> Json:
    body = json.dumps(request | {"deadline_ms": 30_000}).encode()
    try:
        with urllib.request.urlopen(service + path, body) as reply:
            return dict(json.load(reply))
    except urllib.error.HTTPError as error:
        return {"refused": error.read().decode()}


def one_line(code: str) -> str:
    return " ".join(code.split())


def exercise(made: Json) -> str:
    task = made["task"]
    toolbox = ", ".join(task["allowed_blocks"] + task["allowed_conditions"])
    return "\n".join(
        [
            f"{task['domain']}: {task['statement']}",
            grids_and_functions(task),
            f"toolbox: {toolbox}; at most {task['max_blocks']} blocks; most uses: {task.get('block_limits') or 'any'}",
            *([f"starter: {one_line(task['starter'])}"] if task.get("starter") else []),
            f"model solution: {one_line(made['solution']['code'])}",
        ]
    )


def write(folder: Path, task: str, items: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    numbered = [f"== {number} ==\n{item}" for number, item in enumerate(items, start=1)]
    (folder / "TASK.md").write_text("\n\n".join([task, *numbered]) + "\n")


def attempts_sheet(service: str, folder: Path) -> None:
    pairs = list(itertools.product(["sequence", *CONCEPTS], GRID_WORLDS))
    random.shuffle(pairs)
    requests = ({"concept": concept, "domain": domain} for concept, domain in itertools.cycle(pairs))
    # Not every world teaches every concept, and some projects draw.
    made = (reply for request in requests if "refused" not in (reply := post(service, "/synthesize", request)))
    steps = (random.choice(post(service, "/project", {})["steps"]) for _ in itertools.count())
    on_grids = (step for step in steps if step["domain"] in GRID_WORLDS)
    tasks = [*itertools.islice(made, TASKS), *itertools.islice(on_grids, STEPS)]
    random.shuffle(tasks)
    kinds = random.choices(list(KINDS), list(KINDS.values()), k=len(tasks))
    write(folder, ATTEMPTS_TASK, [f"{exercise(made)}\nwrite: {kind}" for made, kind in zip(tasks, kinds, strict=True)])
    (folder / "tasks.json").write_text(json.dumps(tasks))


def replies(service: str, path: str, attempts: Path) -> Iterator[tuple[str, Json]]:
    """For each attempt that can be read and does not pass: the exercise with the attempt, and the tutor's reply."""
    tasks, answers = (json.loads((attempts / name).read_text()) for name in ("tasks.json", "answers.json"))
    for number, made in enumerate(tasks, start=1):
        attempt = answers[str(number)]
        request = {"task": made["task"], "attempt": attempt}
        request |= {"solution": made["solution"]["code"]} if number % 2 else {}
        reply = post(service, path, request | ({"seed": number} if path == "/simplify" else {}))
        if not any(code in reply.get("refused", "") for code in ("already_solved", "invalid_code")):
            yield f"{exercise(made)}\nATTEMPT: {one_line(attempt)}", reply


def hints_item(shown: str, reply: Json) -> str:
    if "refused" in reply:
        return f"{shown}\nThe tutor gives no hint."
    hints = [f"HINT {number}: {hint['message']}" for number, hint in enumerate(reply["hints"], start=1)]
    return "\n".join([shown, *hints, f"after that step: {one_line(reply['next'])}"])


def simpler_item(shown: str, reply: Json) -> str:
    return f"{shown}\nSIMPLER EXERCISE:\n{'The tutor has none.' if 'refused' in reply else exercise(reply)}"


def count(folder: Path) -> None:
    verdicts = json.loads((folder / "answers.json").read_text())
    print(dict(collections.Counter(verdict for verdict, _ in verdicts.values())))
    for number, (verdict, reason) in verdicts.items():
        if verdict != "good":
            print(f"{number} {verdict}: {reason}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=["attempts", "hints", "simpler", "count"])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--service", default="http://localhost:8080")
    options = parser.parse_args()
    first, last = options.folders[0], options.folders[-1]
    if options.command == "attempts":
        attempts_sheet(options.service, first)
    elif options.command == "hints":
        answered = itertools.islice(replies(options.service, "/hint", first), HINTS)
        write(last, HINTS_TASK, list(itertools.starmap(hints_item, answered)))
    elif options.command == "simpler":
        answered = itertools.islice(replies(options.service, "/simplify", first), SIMPLER)
        write(last, SIMPLER_TASK, list(itertools.starmap(simpler_item, answered)))
    else:
        count(first)


if __name__ == "__main__":
    main()
