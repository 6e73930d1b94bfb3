"""The contract, as a platform's TypeScript sees it."""

import json
import re
import shutil
import subprocess

import pytest
from harness import KEY, ROOT, output

CLIENT = ROOT / ".ci/client"
TSC = [CLIENT / "node_modules/.bin/tsc", "--strict", "--target", "es2022", "--module", "nodenext", "--skipLibCheck"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    for name in ["client.ts", "package.json"]:
        shutil.copy(CLIENT / name, folder)
    (folder / "node_modules").symlink_to(CLIENT / "node_modules")
    output(CLIENT / "node_modules/.bin/openapi-typescript", ROOT / "openapi.yaml", "-o", folder / "tasksmith.d.ts")
    output(*TSC, "client.ts", cwd=folder)
    return folder


def called(function, project, port):
    script = f'import * as client from "./client.js"; const result = await client.{function}(...process.argv.slice(1));'
    script += "console.log(JSON.stringify(result))"
    command = ["node", "--input-type=module", "--eval", script, f"http://127.0.0.1:{port}", KEY]
    return json.loads(output(*command, cwd=project))


def test_the_client_has_no_cast(project):
    assert not re.search(r"\b(as|any)\b|\w!|@ts-", (project / "client.ts").read_text())


def test_it_hands_out_a_lesson_and_checks_a_receipt(project, port):
    assert called("lesson", project, port) == {"kinds": ["predict", "write", "write"], "student": "ada"}


def test_it_practises_until_a_concept_is_mastered(project, port):
    assert called("practice", project, port) == {"items": 3, "mastery": 1}


def test_it_does_a_project_whose_last_step_is_given_the_others(project, port):
    *earlier, last = called("project", project, port)
    assert earlier
    assert last["passed"]
    assert all(step["passed"] and f"Define {step['defines']} " in last["given"] for step in earlier)


def test_it_makes_a_task_runs_it_and_gets_a_hint(project, port):
    result = called("exercise", project, port)
    assert result["passed"] is True
    assert result["steps"] > 0
    assert "RepeatUntil" in result["toolbox"]
    assert len(result["hints"]) == 3


@pytest.mark.parametrize(("name", "misspelt"), [("turnLeft", "turnLetf"), ("pathLeft", "pathLetf"), ("maze", "mase")])
def test_a_misspelt_name_does_not_compile(project, name, misspelt):
    (project / "misspelt.ts").write_text((project / "client.ts").read_text().replace(f'"{name}"', f'"{misspelt}"'))
    result = subprocess.run([*TSC, "--noEmit", "misspelt.ts"], cwd=project, capture_output=True, text=True, check=False)
    assert result.returncode != 0
    assert misspelt in result.stdout
