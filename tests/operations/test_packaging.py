"""The manifests, the compose file and the CPU image's contents, as far as they can be checked with no container engine."""

import json
import os
import re
import shlex
import shutil
from pathlib import Path

import kubernetes_validate
import pytest
import yaml
from harness import ROOT, SPECIFICATION, TASKSMITH, client, free_port, output, running, serve_arguments

# What distroless/cc holds of glibc and GCC's runtime, and the binary or ONNX Runtime may therefore need.
BASE_IMAGE_LIBRARY = re.compile(r"ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so\.\d")


def assert_settings_exist(names):
    manual = output(TASKSMITH, "serve", "--help")
    assert names
    assert [name for name in names if f"[env: {name}" not in manual] == []


@pytest.mark.parametrize("folder", ["base", "overlays/gpu", "overlays/prometheus-operator"])
def test_manifests_fit_the_kubernetes_schemas(folder):
    built = {each["kind"]: each for each in yaml.safe_load_all(output("kustomize", "build", ROOT / "deploy" / folder))}
    for kind in ["Deployment", "Service", "HorizontalPodAutoscaler", "PodDisruptionBudget"]:
        kubernetes_validate.validate(built[kind], "1.37", strict=True)
    pod = built["Deployment"]["spec"]["template"]
    assert built["Service"]["spec"]["selector"].items() <= pod["metadata"]["labels"].items()
    assert_settings_exist([variable["name"] for variable in pod["spec"]["containers"][0]["env"]])


@pytest.mark.parametrize("named", ["registry.example:5000/school/tasks:0.1.0", "tasksmith:0.1.0"])
def test_the_gpu_overlay_runs_the_cuda_tag_of_the_base_image_with_no_spare_gpu(named, tmp_path):
    shutil.copytree(ROOT / "deploy", tmp_path, dirs_exist_ok=True)
    output("kustomize", "edit", "set", "image", f"tasksmith={named}", cwd=tmp_path / "base")
    built = yaml.safe_load_all(output("kustomize", "build", tmp_path / "overlays/gpu"))
    deployment = next(each["spec"] for each in built if each["kind"] == "Deployment")
    assert deployment["template"]["spec"]["containers"][0]["image"] == f"{named}-cuda"
    assert deployment["strategy"]["rollingUpdate"] == {"maxSurge": 0, "maxUnavailable": 1}


def test_the_compose_file_is_valid_and_its_files_exist():
    secrets = {"TASKSMITH_API_KEY": "key", "GRAFANA_PASSWORD": "password"}
    config = output("docker-compose", "--file=docker/compose.yaml", "config", "--format=json", env=secrets)
    services = json.loads(config)["services"]
    volumes = [volume for service in services.values() for volume in service.get("volumes", [])]
    assert [volume for volume in volumes if volume["type"] == "bind" and not Path(volume["source"]).is_file()] == []
    assert_settings_exist(list(services["tasksmith"]["environment"]))


def test_the_cpu_image_serves_from_a_bare_root_as_nobody(tmp_path):
    last_stage = (ROOT / "docker/Dockerfile").read_text().rsplit("\nFROM ", 1)[1]
    instructions = dict(line.split(" ", 1) for line in last_stage.splitlines()[1:])
    env = dict(pair.split("=") for pair in shlex.split(instructions["ENV"]))
    [entrypoint] = json.loads(instructions["ENTRYPOINT"])
    assert_settings_exist([name for name in env if name.startswith("TASKSMITH_")])

    def copy_in(source, target):
        inside = tmp_path / target.lstrip("/")
        inside.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, inside)

    runtime = tmp_path / env["ORT_DYLIB_PATH"].lstrip("/")
    output("docker/fetch-runtime.sh", "cpu", runtime.parent)
    copy_in(TASKSMITH, entrypoint)
    for library in set(re.findall(r"(/\S+) \(0x", output("ldd", TASKSMITH, runtime))):
        assert BASE_IMAGE_LIBRARY.fullmatch(Path(library).name)
        copy_in(library, library)
    tmp_path.chmod(0o755)

    if os.geteuid() == 0:
        enter = [shutil.which("chroot"), f"--userspec={instructions['USER']}", tmp_path]
    else:
        enter = [shutil.which("unshare"), "--map-root-user", f"--root={tmp_path}"]
    port = free_port()
    with running([*enter, entrypoint, *serve_arguments(port)], port, env), client(port) as service:
        assert service.post("/synthesize", json=SPECIFICATION).json()["proof"]["status"] == "proved"
        assert service.get("/metrics").is_success
