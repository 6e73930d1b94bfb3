"""Holds `/run` and `/hint` for lists to this interpreter, on programs that beginners could write.

Usage: beginners.py URL [COUNT] [SEED]. The service must be running. The programs are the model loops of made exercises
in several styles, with and without a slip or a random edit, and those of beginners.txt with the same edits.
"""

import contextlib
import copy
import http.client
import io
import json
import random
import re
import resource
import signal
import statistics
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]

# Each slip as changes to a loop's text, any one of which makes it.
SLIPS = {
    "wrong_bound": [(r"(if .*) < ", r"\1 <= "), (r"(if .*) > ", r"\1 >= "), (r"(if .* [<>])= ", r"\1 ")],
    "starts_from_zero": [(r"(largest|smallest) = (None|\w+\[0\])", r"\1 = 0"), ("product = 1", "product = 0")],
    "skips_last": [(r"(range\((1, )?len\(\w+\))\)", r"\1 - 1)"), (r"(while \w+ < len\(\w+\)):", r"\1 - 1:")],
    "skips_first": [(r"range\(len", "range(1, len"), (r"at = 0", "at = 1")],
    "early_return": [(r"\n    return (.*)\n$", r"\n        return \1\n")],
    "keeps_only_last": [(r"(total|product) [+*]= ", r"\1 = "), (r"(    result = \[\]\n)(    for .*\n)", r"\1\2    \1")],
    "off_by_one": [(r"(total|count) = 0", r"\1 = 1")],
    "wrong_condition": [("% 2 == 0", "% 2 == 1"), ("% 2 == 1", "% 2 == 0"), (r"(if \w+) > ", r"\1 < ")],
    "no_return": [(r"\n    return (.*)\n$", r"\n    print(\1)\n")],
    "past_the_end": [(r"(range\((1, )?len\(\w+\))\)", r"\1 + 1)"), (r"(while \w+) < len", r"\1 <= len")],
    "endless": [(r"        at \+= 1\n", "")],
}

# Tokens that a random edit may swap for each other.
ALIKE = [
    ["<", "<=", ">", ">=", "==", "!=", "is", "in", "not in"],
    ["+", "-", "*", "/", "//", "%", "**", "&"],
    ["+=", "-=", "=", "*=", "/=", "=="],
    ["0", "1", "2", "-1", "True", "False", "None", "[]", "0.5", "''", "()"],
    [
        "len",
        "sum",
        "max",
        "min",
        "sorted",
        "reversed",
        "list",
        "set",
        "range",
        "enumerate",
        "abs",
        "str",
        "int",
        "tuple",
    ],
    ["append", "extend", "insert", "remove", "pop", "add", "index", "count", "sort", "reverse", "push", "copy"],
    ["and", "or"],
    ["if", "while", "elif"],
    ["return", "print", "break", "continue", "pass", "del"],
]


class Service:
    def __init__(self, url: str) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc)

    def post(self, path: str, **request: Any) -> Json:
        self.connection.request("POST", path, json.dumps({"deadline_ms": 30_000, **request}).encode())
        reply: Json = json.loads(self.connection.getresponse().read())
        return reply


class TooLong(BaseException):
    pass


def too_long(*_: object) -> None:
    raise TooLong


def in_cpython(source: str, examples: list[Json]) -> list[str] | None:
    """Each example's outcome as the exported tests would find it, up to an endless one. None for invalid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(source, "solution.py", "exec")
    except SyntaxError:
        return None
    scope: Json = {"__name__": "solution"}
    outcomes: list[str] = []
    signal.signal(signal.SIGPROF, too_long)
    try:
        signal.setitimer(signal.ITIMER_PROF, 0.03, 0.01)
        with contextlib.redirect_stdout(io.StringIO()):
            exec(code, scope)  # noqa: S102
            for example in examples:
                outcomes.append(outcome_of(scope["solve"], example))
    except (TooLong, MemoryError):
        outcomes.append("endless")
    except Exception as error:  # noqa: BLE001
        outcomes = [type(error).__name__] * len(examples)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return outcomes


def outcome_of(solve: Callable[..., Any], example: Json) -> str:
    try:
        result, expected = solve(*copy.deepcopy(list(example["inputs"].values()))), example["output"]
    except MemoryError:
        raise
    except Exception as error:  # noqa: BLE001
        return type(error).__name__
    return "solved" if result == expected and isinstance(result, bool) == isinstance(expected, bool) else "wrong_result"


def styles(loop: str) -> list[str]:
    """The loop by items, by positions, and with `while`."""
    walk = re.search(r"^    for (\w+) in (\w+):\n((?:        .*\n)+)", loop, re.MULTILINE)
    if walk is None:
        return [loop]
    item, items, body = walk.groups()
    by_position = f"    for at in range(len({items})):\n" + re.sub(rf"\b{item}\b", f"{items}[at]", body)
    counting = f"    at = 0\n    while at < len({items}):\n        {item} = {items}[at]\n{body}        at += 1\n"
    return [loop.replace(walk.group(), style) for style in (walk.group(), by_position, counting)]


def slipped(loop: str) -> Iterator[tuple[str, str]]:
    for slip, changes in SLIPS.items():
        changed = (re.sub(pattern, written, loop, count=1) for pattern, written in changes)
        yield from ((slip, program) for program in changed if program != loop)


def edited(source: str, rng: random.Random) -> str:
    """With a token swapped, or a line lost or moved sideways."""
    head, solve, rest = source.partition("def solve")
    header, body = rest.split("\n", 1)
    if rng.random() < 0.2:
        lines = body.splitlines(keepends=True)
        at = rng.randrange(len(lines))
        lines[at] = rng.choice(["", "    " + lines[at], lines[at][4:], lines[at].replace(":", "")])
        return f"{head}{solve}{header}\n{''.join(lines)}"
    tokens = re.split(r"(\w+|[-+*/%<>=!]+|\[\])", body)
    names = [token for token in re.findall(r"\w+(?= =|[,)])", rest) if not token.isdigit()]
    at, kind = rng.choice([(at, kind) for at, token in enumerate(tokens) for kind in [*ALIKE, names] if token in kind])
    tokens[at] = rng.choice(kind)
    return f"{head}{solve}{header}\n{''.join(tokens)}"


def written_programs(rng: random.Random) -> Iterator[tuple[Json, str]]:
    """The programs of beginners.txt, each with examples of what the first program of its group gives."""
    for group in Path(__file__).with_suffix(".txt").read_text().split("\n### ")[1:]:
        solution, *programs = group.split("\n---\n")
        examples = []
        for length in (5, 6, 1, 4, 7, 2):
            inputs = {"x": [rng.randint(-4, 12) for _ in range(length)], "k": rng.randint(1, 4)}
            examples.append({"inputs": inputs, "output": eval(solution, dict(inputs))})
        yield from (({"domain": "lists", "examples": examples}, program + "\n") for program in programs)


def check_runs(service: Service, programs: list[tuple[Json, str]]) -> int:
    tally: Counter[str] = Counter()
    times = []
    for task, source in programs:
        started = time.perf_counter()
        reply = service.post("/run", task=task, code={"python": source})
        times.append(1000 * (time.perf_counter() - started))
        real = in_cpython(source, task["examples"])
        if reply.get("code") == "unsupported_python":
            verdict = "declined"
        elif "examples" not in reply:
            verdict = "agreed: invalid" if real is None and reply["code"] == "invalid_code" else "DISAGREED"
        else:
            ours = [run.get("exception", run["outcome"]).split(":")[0] for run in reply["examples"]]
            if real is not None and ours[: len(real)] == real:
                verdict = f"agreed: {reply['outcome']}"
            else:
                # Where one line has two faults, either may be met first.
                theirs, own = (re.sub(r"\w+Error", "", str(each)) for each in (real, ours[: len(real or [])]))
                verdict = "agreed: crashed, with another exception" if own == theirs else "DISAGREED"
        tally[verdict] += 1
        if not verdict.startswith("agreed"):
            print(f"{verdict}: {real}, {reply.get('detail') or reply['examples']}\n{source}", file=sys.stderr)
    print(f"/run on {len(programs)} programs, median {statistics.median(times):.1f} ms: {dict(sorted(tally.items()))}")
    return tally["DISAGREED"]


def check_hints(service: Service, slips: list[tuple[Json, str, str]], with_solution: bool) -> int:
    tally: Counter[str] = Counter()
    for made, slip, source in slips:
        solution = made["solution"] if with_solution else None
        hint = service.post("/hint", task=made["task"], attempt={"python": source}, solution=solution)
        if "inputs" not in hint:
            tally["no hint"] += 1
            continue
        shown = [{"inputs": hint["inputs"], "output": hint["expected"]}]
        is_failure = in_cpython(made["solution"]["python"], shown) == ["solved"] != in_cpython(source, shown)
        verdict = "named" if hint["misconception"] == slip else "not named"
        tally[verdict if is_failure else "NO FAILURE"] += 1
        if verdict != "named" or not is_failure:
            print(f"{slip} taken for {hint['misconception']} on {hint['inputs']}\n{source}", file=sys.stderr)
    print(f"/hint {'with' if with_solution else 'without'} the solution, on {len(slips)} slips: {dict(tally)}")
    return tally["NO FAILURE"]


def main(url: str, count: str = "2000", seed: str = "0") -> None:
    service, rng, size = Service(url), random.Random(seed), int(count)
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    levels = ["easy", "medium", "hard"]
    exercises = [
        service.post("/synthesize", domain="lists", level=levels[at % 3], seed=rng.randrange(1 << 40))
        for at in range(size // 20)
    ]
    loops = [(made, style) for made in exercises for style in styles(made["solution"]["loop"])]
    slips = [(made, slip, source) for made, loop in loops for slip, source in slipped(loop)]
    rng.shuffle(slips)
    written = list(written_programs(rng))
    programs = [(made["task"], loop) for made, loop in loops] + written
    programs += [(made["task"], source) for made, _, source in slips[: size // 5]]
    while len(programs) < size:
        made, loop = rng.choice(loops)
        task, source = rng.choice([(made["task"], loop), rng.choice(written), rng.choice(written)])
        programs.append((task, edited(source, rng)))
    faults = check_runs(service, programs)

    def fails(source: str, examples: list[Json]) -> bool:
        return set(in_cpython(source, examples) or []) != {"solved"}

    faults += sum(fails(loop, made["task"]["examples"] + made["hidden_examples"]) for made, loop in loops)
    caught = [(fails(text, made["task"]["examples"]), fails(text, made["hidden_examples"])) for made, _, text in slips]
    print(f"Slips caught by (the shown, the hidden) examples: {dict(Counter(caught))}")
    wrong = [slip for slip, by in zip(slips, caught, strict=True) if any(by)]
    faults += check_hints(service, wrong[: size // 4], True) + check_hints(service, wrong[: size // 20], False)
    sys.exit(faults > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
