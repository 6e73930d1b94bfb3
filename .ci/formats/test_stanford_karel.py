"""The stanfordkarel package runs our program on our world, and reaches our end world."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from stanfordkarel.karel_application import StudentCode
from stanfordkarel.karel_program import KarelException, KarelProgram

SKETCHES = ["A", "Repeat", "While", "While;While", "While{If}", "While{IfElse}", "While{Repeat}", "IfElse"]
TASK = {"domain": "karel", "grids": [{"start": [">1 . #", "# 2 ."], "end": [". . #", "# 1 >1"]}]}
SOLUTION = "pickMarker move turnRight move pickMarker turnLeft move putMarker"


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
            program = StudentCode(Path(name, "task.py"))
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

    def test_wrong_programs_fail(self):
        self.assertEqual(reaches_each_end({"task": TASK, "code": f"{SOLUTION} putMarker"}), [False])
        self.assertEqual(reaches_each_end({"task": TASK}), [False])
        for into_wall in ["move move", "turnRight move", "move turnRight move turnRight move"]:
            with self.assertRaises(KarelException):
                reaches_each_end({"task": TASK, "code": into_wall})


if __name__ == "__main__":
    unittest.main()
