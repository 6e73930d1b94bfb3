"""The stanfordkarel package agrees with us: on our worlds and programs, on its own worlds, and on random ones."""

import collections
import json
import os
import random
import re
import subprocess
import tempfile
import threading
import unittest
import urllib.request
from pathlib import Path

import stanfordkarel
from stanfordkarel.karel_application import StudentCode
from stanfordkarel.karel_program import KarelException, KarelProgram

SKETCHES = ["A", "Repeat", "While", "While;While", "While{If}", "While{IfElse}", "While{Repeat}", "IfElse"]
PROJECTS = ["hurdles", "field", "columns", "checkerboard", "mountain", "spiral", "trail", "maze", "midpoint"]
PROJECTS += ["doubling", "binary", "turn_right"]
TASK = {"domain": "karel", "grids": [{"start": [">1 . #", "# 2 ."], "end": [". . #", "# 1 >1"]}]}
SOLUTION = "pickMarker move turnRight move pickMarker turnLeft move putMarker"

SIDES = ["north", "east", "south", "west"]
COMMANDS = ["move", "turn_left", "pick_beeper", "put_beeper"]
TESTS = [
    *(f"{side}_is_{state}" for side in ["front", "left", "right"] for state in ["clear", "blocked"]),
    *(f"{no}beepers_{place}" for no in ["", "no_"] for place in ["present", "in_bag"]),
    *(f"{no}facing_{side}" for no in ["", "not_"] for side in SIDES),
]
PAIRS = 1000
# The package has no step limit. This is twice ours.
ENDLESS = 20_000


def tasksmith(*arguments, request):
    command = [os.environ["TASKSMITH"], *arguments]
    done = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def reaches_each_end(request):
    with tempfile.TemporaryDirectory() as name:
        tasksmith("export", "--format", "stanford-karel", "--out", name, request=request)
        results = []
        for end in sorted(Path(name).glob("*_end.w")):
            karel = KarelProgram(str(end.with_name(end.name.replace("_end", ""))))
            program = StudentCode(next(Path(name).glob("task*.py")))
            program.inject_namespace(karel)
            program.mods[0].main()
            results.append(karel == KarelProgram(str(end)))
        return results


class StanfordKarel(unittest.TestCase):
    def test_generated_solutions_reach_the_end_worlds(self):
        for sketch in SKETCHES:
            for seed in range(3):
                with self.subTest(sketch=sketch, seed=seed):
                    request = {"domain": "karel", "sketch": sketch, "seed": seed, "deadline_ms": 30_000}
                    reply = json.loads(tasksmith("synthesize", "--json", request=request))
                    self.assertEqual(reaches_each_end(reply), [True] * len(reply["task"]["grids"]))

    def test_the_steps_of_a_project_join_into_one_program_that_passes_the_hidden_worlds(self):
        for name in PROJECTS:
            with self.subTest(project=name):
                request = {"name": name, "seed": 1, "deadline_ms": 30_000}
                *steps, last = json.loads(tasksmith("project", "--json", request=request))["steps"]
                functions = [f"Define {step['defines']} {{ {step['solution']['code']} }}" for step in steps]
                task = {"domain": "karel", "grids": last["task"]["grids"] + last["hidden_grids"]}
                joined = {"task": task, "code": " ".join([*functions, last["solution"]["code"]])}
                self.assertEqual(reaches_each_end(joined), [True] * len(task["grids"]))

    def test_each_condition_means_the_same(self):
        # Karel has a wall on the left only, and stands on a marker. It moves if the condition holds.
        grid = {"start": ["# #", ">1 .", ". ."], "end": ["# #", "1 >", ". ."]}
        for name, holds in {"pathAhead": True, "pathLeft": False, "pathRight": True, "markerPresent": True}.items():
            for condition, moves in [(name, holds), (f"no-{name}", not holds)]:
                with self.subTest(condition=condition):
                    request = {"task": {"domain": "karel", "grids": [grid]}, "code": f"If({condition}) {{ move }}"}
                    self.assertEqual(reaches_each_end(request), [moves])

    def test_a_solution_that_looks_at_an_empty_corner_compares_equal(self):
        looking = SOLUTION.replace("move", "move If(markerPresent) { }", 1)
        self.assertEqual(reaches_each_end({"task": TASK, "code": looking}), [True])

    def test_functions_walls_bags_and_the_actions_that_the_package_lacks(self):
        grid = {
            "start": [". . .", ">1 . ."],
            "end": [". . .", ". ^2 ."],
            "walls": [{"row": 1, "col": 0, "side": "east"}],
            "bag": 4,
        }
        code = "Define range { putMarker } pickMarker moveNorth turnRight move moveSouth"
        code += " turnAround move moveBackward range range"
        self.assertEqual(reaches_each_end({"task": {"domain": "karel", "grids": [grid]}, "code": code}), [True])
        with self.assertRaises(KarelException):
            reaches_each_end({"task": {"domain": "karel", "grids": [grid]}, "code": "move"})

    def test_wrong_programs_fail(self):
        self.assertEqual(reaches_each_end({"task": TASK, "code": f"{SOLUTION} putMarker"}), [False])
        self.assertEqual(reaches_each_end({"task": TASK}), [False])
        for into_wall in ["move move", "turnRight move", "move turnRight move turnRight move"]:
            with self.assertRaises(KarelException):
                reaches_each_end({"task": TASK, "code": into_wall})


class NoVerdict(Exception):
    """The run never ends, or makes a pile of over 99, which crashes ours by design."""


def random_world(rng):
    cols, rows = rng.randint(1, 7), rng.randint(1, 7)
    corners = [(col, row) for col in range(1, cols + 1) for row in range(1, rows + 1)]
    lines = [f"Dimension: {(cols, rows)}"]
    lines += [f"Wall: {corner}; {side}" for corner in corners for side in SIDES if rng.random() < 0.07]
    beepers = [f"Beeper: {corner}; {rng.randint(0, 4)}" for corner in corners if rng.random() < 0.5]
    bag = rng.choice([[], ["BeeperBag: INFINITY"], [f"BeeperBag: {rng.randint(1, 5)}"]])
    return lines, [*beepers, f"Karel: {rng.choice(corners)}; {rng.choice(SIDES)}", *bag]


def random_body(rng, functions, pad):
    """Most commands are guarded, so that most programs get far."""
    guards = {"move": "front_is_clear", "pick_beeper": "beepers_present", "put_beeper": "beepers_in_bag"}
    lines = []
    for _ in range(rng.randint(1, 3)):
        test = f"{rng.choice(['', 'not '])}{rng.choice(TESTS)}()"
        headers = rng.choice(
            [[], [], [], [f"for i in range({rng.randint(0, 4)})"], [f"while {test}"], [f"if {test}"]]
            + [[f"if {test}", f"elif {rng.choice(TESTS)}()", "else"][:: rng.randint(1, 2)]]
        )
        if headers and len(pad) < 3:
            for header in headers:
                lines += [f"{pad}{header}:", *random_body(rng, functions, pad + " ")]
            continue
        name = rng.choice(COMMANDS + functions)
        guard = f"{rng.choice(['if', 'if', 'while'])} {guards[name]}(): " if name in guards else ""
        lines.append(f"{pad}{guard if rng.random() < 0.85 else ''}{name}()")
    return lines


def random_program(rng):
    lines, functions = ["def turn_right():", " for i in range(3): turn_left()"], ["turn_right"]
    for name in [*["hop", "tidy"][: rng.randint(0, 2)], "main"]:
        lines += [f"def {name}():", *random_body(rng, functions, " ")]
        functions.append(name)
    return "\n".join(lines)


def run_in_package(world, program):
    """The outcome, and Karel as the run left it."""
    with tempfile.NamedTemporaryFile("w", suffix=".w") as file:
        file.write(world)
        file.flush()
        karel = KarelProgram(file.name)
    calls = iter(range(ENDLESS))

    def counted(name):
        def call():
            if karel.world.beepers[karel.avenue, karel.street] > 99:
                raise NoVerdict("piled")
            if next(calls, None) is None:
                raise NoVerdict("endless")
            return getattr(karel, name)()

        return call

    try:
        exec(f"{program}\nmain()", {name: counted(name) for name in COMMANDS + TESTS})  # noqa: S102
    except KarelException:
        return "crashed", karel
    except NoVerdict as reason:
        return str(reason), karel
    return "solved", karel


class Service(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        command = [os.environ["TASKSMITH"], "serve", "--workers", "1"]
        log = cls.enterClassContext(tempfile.TemporaryFile())
        environment = {**os.environ, "TASKSMITH_BIND": "127.0.0.1:0"}
        service = subprocess.Popen(command, env=environment, stdout=log, stderr=subprocess.PIPE)
        cls.enterClassContext(service)
        cls.addClassCleanup(service.kill)
        cls.url = json.loads(service.stderr.readline())["url"]
        threading.Thread(target=service.stderr.read, daemon=True).start()

    def post(self, path, request):
        with urllib.request.urlopen(self.url + path, json.dumps(request).encode()) as reply:
            return json.load(reply)

    def imported(self, files):
        files = [{"name": name, "content": content} for name, content in files.items()]
        return self.post("/import", {"format": "stanford-karel", "files": files})

    def test_every_world_of_the_package_imports(self):
        worlds = sorted(Path(stanfordkarel.__file__).with_name("worlds").glob("*.w"))
        self.assertGreater(len(worlds), 30)
        for world in worlds:
            with self.subTest(world=world.name):
                (grid,) = self.imported({world.name: world.read_text()})["grids"]
                cols, rows = re.search(r"Dimension: \((\d+), (\d+)\)", world.read_text()).groups()
                self.assertEqual([len(row.split()) for row in grid["start"]], [int(cols)] * int(rows))
                start = world.with_name(world.name.replace("_end", ""))
                if start != world:
                    self.assertIn("task", self.imported({each.name: each.read_text() for each in [start, world]}))

    def test_run_agrees_on_random_worlds_and_programs(self):
        rng = random.Random(0)
        outcomes = collections.Counter()
        while outcomes.total() < PAIRS:
            (walls, things), program = random_world(rng), random_program(rng)
            world = "\n".join(walls + things)
            outcome, karel = run_in_package(world, program)
            if outcome == "piled":
                continue
            outcomes[outcome] += 1
            left = [f"Beeper: {corner}; {count}" for corner, count in karel.world.beepers.items()]
            end = "\n".join([*walls, *left, f"Karel: {(karel.avenue, karel.street)}; {karel.direction.value}"])
            task = self.imported({"a.w": world, "a_end.w": end})["task"]
            (run,) = self.post("/run", {"task": task, "code": {"python": program}})["grids"]
            with self.subTest(world=world, program=program):
                self.assertEqual(run["outcome"], outcome)
                if outcome != "endless" and run["steps"]:
                    last = run["steps"][-1]
                    ours = (last["col"] + 1, karel.world.num_streets - last["row"], last["facing"], last.get("bag", -1))
                    self.assertEqual(ours, (karel.avenue, karel.street, karel.direction.value, karel.num_beepers))
        print(f"Random pairs: {dict(outcomes)}")
        self.assertGreater(min(outcomes[each] for each in ["solved", "crashed", "endless"]), PAIRS / 20)


if __name__ == "__main__":
    unittest.main()
