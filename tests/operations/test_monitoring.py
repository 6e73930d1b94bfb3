"""The alerts and the dashboard, against a real Prometheus that scrapes the real service."""

import json
import re
import shutil
import subprocess

import yaml
from harness import KEY, ROOT, SPECIFICATION, client, free_port, output, replaced, running, wait_until

MONITORING = ROOT / "deploy/monitoring"
SELECTOR = re.compile(r"tasksmith_\w+(?:\{[^}]*\})?")


def queries():
    rules = yaml.safe_load((MONITORING / "alerts.yaml").read_text())["groups"][0]["rules"]
    panels = json.loads((MONITORING / "dashboard.json").read_text())["panels"]
    targets = [target for panel in panels for target in panel["targets"]]
    return [each["expr"].replace("$__rate_interval", "1m") for each in rules + targets]


def test_alerts_fire_on_faults_alone():
    output("promtool", "test", "rules", MONITORING / "alerts.test.yaml")


def test_metrics_keep_to_the_conventions(port):
    subprocess.run(["promtool", "check", "metrics"], input=client(port).get("/metrics").content, check=True)


def test_every_query_selects_series_that_prometheus_has_scraped(port, tmp_path):
    client(port).post("/synthesize", json=SPECIFICATION).raise_for_status()
    (tmp_path / "key").write_text(KEY)
    shutil.copy(MONITORING / "alerts.yaml", tmp_path)
    changes = {"tasksmith:8080": f"127.0.0.1:{port}", "/run/secrets/api_key": str(tmp_path / "key"), "15s": "1s"}
    config = tmp_path / "prometheus.yaml"
    config.write_text(replaced("docker/prometheus.yaml", changes))
    own_port = free_port()
    flags = [
        f"--config.file={config}",
        f"--storage.tsdb.path={tmp_path}/data",
        f"--web.listen-address=127.0.0.1:{own_port}",
    ]

    with running(["prometheus", *flags], own_port), client(own_port) as prometheus:

        def series(query):
            return prometheus.get("/api/v1/query", params={"query": query}).raise_for_status().json()["data"]["result"]

        wait_until(lambda: prometheus.get("/-/ready").is_success and series('up{job="tasksmith"} == 1'))
        for query in queries():
            series(query)
            selectors = SELECTOR.findall(query)
            assert selectors or "up{" in query
            grouped_by = {label for labels in re.findall(r"by \(([^)]*)\)", query) for label in labels.split(", ")}
            for selector in selectors:
                found = series(selector)
                assert found, f"nothing matches {selector}"
                assert grouped_by <= found[0]["metric"].keys(), query
