"""Draws lessons as pictures, for a rater who acts as a teacher and has not seen the code. It needs Chromium."""

import argparse
import base64
import json
import subprocess
import tempfile
from html import escape
from pathlib import Path
from typing import Any

Json = dict[str, Any]

TASK = """You teach programming to children of 8 to 12, who build programs from blocks. Each lesson-N-PAGE.png is a
page of one lesson on one concept. The class has had lessons on the earlier concepts of this list: sequence, loop,
nested_loop, while, if, if_else, function, counter. Children see each item's statement, pictures and question, one item
at a time, and can run their program and ask for hints. They see programs as blocks, and in a prediction the rows and
columns are numbered from 1 at the top left. The green answers are for you alone.
Look at every page. For each lesson, say whether you would teach it unchanged. If not, say what you would change.
Write answers.json: {"1": {"unchanged": true, "why": "..."}, ...}
"""
STYLE = """body { font: 17px sans-serif; margin: 10px; display: grid; grid-template: auto 1fr 1fr / 1fr 1fr; gap: 8px;
height: 1380px } h1 { grid-column: span 2; margin: 0 } section { border: 1px solid; padding: 8px; display: flex;
flex-direction: column; min-height: 0 } img { flex: 1; min-height: 0; object-fit: contain; object-position: left top }
p, ol, pre { margin: 3px 0; white-space: pre-wrap } .key { color: green }"""
ITEMS_PER_PAGE = 4


def ask(binary: str, arguments: list[str], request: Json) -> Json:
    command = [binary, *arguments, "--json"]
    output = subprocess.run(command, input=json.dumps(request), stdout=subprocess.PIPE, text=True, check=True)
    reply: Json = json.loads(output.stdout)
    return reply


def program(code: str) -> str:
    return escape(" ".join(code.split()))


def section(binary: str, number: int, item: Json) -> str:
    made, quiz = item["made"], item.get("quiz", {})
    question = quiz.get("question", {})
    task = question.get("task", made["task"])
    svg = ask(binary, ["export"], {"task": task, "format": "svg"})["files"][0]["content"]
    parts = [f"<b>{number}. {item['kind']}</b>"]
    parts.append(f'<img src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">')
    if "given" in task:
        parts.append(f"<pre>Given: {program(task['given'])}</pre>")
    if question:
        parts.append(f"<p>{escape(question['text'])}</p>")
    if start := question.get("code", task.get("starter")):
        parts.append(f"<pre>{program(start)}</pre>")
    choices = [choice if isinstance(choice, str) else choice["message"] for choice in question.get("choices", [])]
    parts.append("<ol>" + "".join(f"<li>{escape(choice)}</li>" for choice in choices) + "</ol>")
    answer = str(quiz["key"]["answer"] + 1) if choices else program(made["solution"]["code"])
    return f"<section>{''.join(parts)}<pre class=key>Answer: {answer}</pre></section>"


def photograph(page: str, picture: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "page.html"
        file.write_text(f"<!doctype html><meta charset=utf-8><style>{STYLE}</style>{page}")
        flags = ["--headless", "--no-sandbox", "--window-size=1500,1500", f"--user-data-dir={folder}"]
        subprocess.run(["chromium", *flags, f"--screenshot={picture}", file.as_uri()], capture_output=True, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("concepts", nargs="+", help="one lesson for each, with a seed drawn at random")
    parser.add_argument("--tasksmith", default="target/release/tasksmith")
    options = parser.parse_args()
    folder: Path = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "task.txt").write_text(TASK)
    for number, concept in enumerate(options.concepts, start=1):
        lesson = ask(options.tasksmith, ["lesson"], {"concept": concept, "deadline_ms": 30_000})
        print(f"lesson {number}: {concept} in {lesson['domain']}, seed {lesson['seed']}")
        sections = [section(options.tasksmith, *each) for each in enumerate(lesson["items"], start=1)]
        for page, first in enumerate(range(0, len(sections), ITEMS_PER_PAGE), start=1):
            body = f"<h1>Lesson {number}: {concept}</h1>" + "".join(sections[first : first + ITEMS_PER_PAGE])
            photograph(body, folder / f"lesson-{number}-{page}.png")


if __name__ == "__main__":
    main()
