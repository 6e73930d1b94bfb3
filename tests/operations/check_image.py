"""Runs the image that .ci/image.sh has built, with its own user, variables and command."""

import json
import os
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from harness import KEY, SPECIFICATION, client, free_port, is_listening, output, wait_until

IMAGE = "localhost/tasksmith"
USER = "65532"


@pytest.fixture(scope="module")
def container() -> Iterator[str]:
    name = output("buildah", "from", "--pull-never", IMAGE).strip()
    yield name
    output("buildah", "rm", name)


def serving(container: str, **variables: str) -> list[str]:
    """`buildah run` takes the image's user and variables, but must be told its command."""
    config = json.loads(output("buildah", "inspect", "--type=image", IMAGE))["OCIv1"]["config"]
    options = [f"--env={name}={value}" for name, value in variables.items()]
    return ["buildah", "run", *options, container, "--", *config["Entrypoint"], *config["Cmd"]]


def innermost(pid: int) -> int:
    children = [child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()]
    return innermost(int(children[0])) if children else pid


def test_it_refuses_to_serve_every_address_without_keys(container: str) -> None:
    result = subprocess.run(serving(container), capture_output=True, text=True, check=False, timeout=60)
    assert result.returncode != 0
    assert "0.0.0.0:8080 can be reached from other machines" in result.stderr


def test_it_makes_a_task_as_its_own_user_and_stops_cleanly(container: str) -> None:
    port = free_port()
    command = serving(container, TASKSMITH_BIND=f"127.0.0.1:{port}", TASKSMITH_API_KEYS=KEY)
    with subprocess.Popen(command) as buildah, client(port) as service:
        try:
            wait_until(lambda: buildah.poll() is not None or is_listening(port))
            made = service.post("/synthesize", json=SPECIFICATION).json()
            assert made["proof"]["status"] == "proved"
            assert made["stats"]["engine"] == "neural"
            assert service.post("/run", json={"task": made["task"], "code": made["solution"]}).json()["solved"]
            assert service.get("/playground/blockly/blockly_compressed.js").is_success
            status = Path(f"/proc/{innermost(buildah.pid)}/status").read_text()
            fields = {name: values for name, *values in map(str.split, status.splitlines())}
            assert (fields["Name:"], fields["Uid:"], fields["Gid:"]) == (["tasksmith"], [USER] * 4, [USER] * 4)
        finally:
            if buildah.poll() is None:
                os.kill(innermost(buildah.pid), signal.SIGTERM)
    assert buildah.returncode == 0
