"""Applies the manifests to a real API server on loopback. It has no node, so no pod starts."""

import json
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from harness import KEY, ROOT, assert_settings_exist, free_port, output, running, wait_until

# The Prometheus Operator's own definition is not at hand, so a ServiceMonitor's fields are not checked.
SERVICE_MONITORS = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: servicemonitors.monitoring.coreos.com}
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: {kind: ServiceMonitor, plural: servicemonitors}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
"""


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory: pytest.TempPathFactory) -> Iterator[list[str]]:
    """The command that reaches this server, and no other. It fails on a warning too."""
    folder = tmp_path_factory.mktemp("cluster")
    port, etcd_port, peer_port = free_port(), free_port(), free_port()
    etcd_url, peer_url = f"http://127.0.0.1:{etcd_port}", f"http://127.0.0.1:{peer_port}"
    (folder / "tokens.csv").write_text(f"{KEY},admin,admin,system:masters\n")
    (folder / "kubeconfig").touch()
    output("openssl", "genrsa", "-out", folder / "accounts.key", "2048")
    etcd: list[str | Path] = [
        "etcd",
        f"--data-dir={folder}/etcd",
        f"--listen-client-urls={etcd_url}",
        f"--advertise-client-urls={etcd_url}",
        f"--listen-peer-urls={peer_url}",
        f"--initial-advertise-peer-urls={peer_url}",
        f"--initial-cluster=default={peer_url}",
    ]
    api_server: list[str | Path] = [
        "kube-apiserver",
        f"--etcd-servers={etcd_url}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        f"--secure-port={port}",
        f"--cert-dir={folder}",
        f"--token-auth-file={folder}/tokens.csv",
        "--authorization-mode=RBAC",
        f"--service-account-key-file={folder}/accounts.key",
        f"--service-account-signing-key-file={folder}/accounts.key",
        f"--service-account-issuer=https://127.0.0.1:{port}",
        "--service-cluster-ip-range=10.0.0.0/24",
    ]
    command = [
        "kubectl",
        f"--kubeconfig={folder}/kubeconfig",
        f"--cache-dir={folder}/cache",
        f"--server=https://127.0.0.1:{port}",
        f"--certificate-authority={folder}/apiserver.crt",
        f"--token={KEY}",
        "--warnings-as-errors",
    ]
    with running(etcd, etcd_port, exit_code=-signal.SIGTERM), running(api_server, port):
        wait_until(lambda: attempt([*command, "get", "--raw=/readyz"]).returncode == 0)
        assert attempt([*command, "apply", "--filename=-"], SERVICE_MONITORS).returncode == 0
        output(*command, "wait", "--for=condition=established", "crd", "--all")
        yield command


def attempt(command: list[str], text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def in_new_namespace(kubectl: list[str], name: str) -> list[str]:
    """The namespace objects to pods that break the strictest Pod Security Standard."""
    output(*kubectl, "create", "namespace", name)
    output(*kubectl, "label", "namespace", name, "pod-security.kubernetes.io/warn=restricted")
    return [*kubectl, f"--namespace={name}"]


@pytest.mark.parametrize("folder", ["base", "overlays/gpu", "overlays/prometheus-operator"])
def test_the_manifests_apply_and_their_parts_find_each_other(kubectl: list[str], folder: str) -> None:
    kubectl = in_new_namespace(kubectl, Path(folder).name)
    applied = json.loads(output(*kubectl, "apply", "--kustomize", ROOT / "deploy" / folder, "--output=json"))
    specs: dict[str, Any] = {each["kind"]: each["spec"] for each in applied["items"]}
    pod, target = specs["Deployment"]["template"], specs["HorizontalPodAutoscaler"]["scaleTargetRef"]
    [container] = pod["spec"]["containers"]
    for selector in [specs["Service"]["selector"], specs["PodDisruptionBudget"]["selector"]["matchLabels"]]:
        assert selector.items() <= pod["metadata"]["labels"].items()
    assert specs["Service"]["ports"][0]["targetPort"] == container["ports"][0]["name"]
    output(*kubectl, "get", target["kind"], target["name"], "--subresource=scale")
    assert_settings_exist([variable["name"] for variable in container["env"]])


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [("livenessProbe", "livenesProbe", "unknown field"), ("runAsNonRoot: true", "runAsNonRoot: false", "restricted")],
)
def test_the_server_objects_to_a_faulty_manifest(kubectl: list[str], right: str, wrong: str, complaint: str) -> None:
    manifests = output(*kubectl, "kustomize", ROOT / "deploy/base").replace(right, wrong)
    result = attempt([*in_new_namespace(kubectl, complaint.replace(" ", "-")), "apply", "--filename=-"], manifests)
    assert result.returncode != 0
    assert complaint in result.stderr
