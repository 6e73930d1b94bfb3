import pytest
from harness import TASKSMITH, free_port, running, serve_arguments


@pytest.fixture
def port():
    """The port of a running service."""
    port = free_port()
    with running([TASKSMITH, *serve_arguments(port)], port):
        yield port
