"""Two replicas behind nginx, configured by deploy/nginx.conf."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest
from harness import SPECIFICATION, TASKSMITH, client, free_port, replaced, running, serve_arguments, wait_until


class Replica(ExitStack):
    def __init__(self):
        super().__init__()
        self.port = free_port()
        self.start()

    def start(self):
        self.enter_context(running([TASKSMITH, *serve_arguments(self.port)], self.port))

    def tasks_made(self):
        lines = client(self.port).get("/metrics").text.splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith("tasksmith_task_score_count"))


@pytest.fixture
def cluster(tmp_path):
    with Replica() as first, Replica() as second:
        port = free_port()
        site = replaced(
            "deploy/nginx.conf", {":8080": f":{port}", ":8081": f":{first.port}", ":8082": f":{second.port}"}
        )
        folders = "".join(f"{use}_temp_path {use};" for use in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
        config = tmp_path / "nginx.conf"
        config.write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders}\n{site} }}"
        )
        with running(["nginx", "-p", tmp_path, "-c", config, "-e", tmp_path / "error.log"], port):
            yield port, [first, second]


def made(proxy, seed):
    reply = proxy.post("/synthesize", json=SPECIFICATION | {"seed": seed})
    assert reply.status_code == 200, reply.text
    task = reply.json()
    del task["id"], task["stats"]["elapsed_ms"]
    return task


def test_both_replicas_give_the_same_reply_for_a_seed(cluster):
    port, replicas = cluster
    with client(port) as proxy:
        replies = [made(proxy, 7) for _ in range(6)]
    assert all(replica.tasks_made() > 0 for replica in replicas)
    assert all(reply == replies[0] for reply in replies)


def test_a_rolling_restart_under_load_loses_no_request(cluster):
    port, replicas = cluster
    restarted = Event()

    def student(seed):
        with client(port) as proxy:
            expected = made(proxy, seed)
            while not restarted.is_set():
                assert made(proxy, seed) == expected

    with ThreadPoolExecutor(8) as pool:
        students = [pool.submit(student, seed) for seed in range(8)]
        try:
            for replica in replicas * 2:
                wait_until(lambda: all(each.tasks_made() >= 10 for each in replicas))
                replica.close()
                time.sleep(0.2)
                replica.start()
        finally:
            restarted.set()
        for each in students:
            each.result()
