"""Starts the real binary and its neighbours on loopback."""

import os
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[2]
TASKSMITH = str(Path(os.environ["TASKSMITH"]).resolve())
KEY = "key-for-tests"
SPECIFICATION = {"domain": "maze", "sketch": "RepeatUntil{IfElse}", "deadline_ms": 30_000}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def client(port: int) -> httpx.Client:
    headers = {"Authorization": f"Bearer {KEY}"}
    return httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60, trust_env=False)


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command: list[str | Path], port: int, exit_code: int = 0) -> Iterator[None]:
    """Runs a server until the block ends. It must then exit with this code on SIGTERM."""
    with subprocess.Popen(command) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_listening(port))
            assert process.poll() is None, f"{command[0]} did not start"
            yield
        finally:
            process.terminate()
    assert process.returncode == exit_code


def serve_arguments(port: int) -> list[str]:
    return ["serve", "--bind", f"127.0.0.1:{port}", "--workers", "1", "--api-keys", KEY, "--log-level", "warn"]


def output(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None) -> str:
    result = subprocess.run(command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def assert_settings_exist(names: list[str]) -> None:
    manual = output(TASKSMITH, "serve", "--help")
    assert names
    assert [name for name in names if f"[env: {name}" not in manual] == []


def replaced(path: str, replacements: dict[str, str]) -> str:
    """A shipped configuration file, with only its addresses and paths changed."""
    text = (ROOT / path).read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    return text
