"""What can be checked of the GPU overlay and the compose file without running them."""

import json
import shutil
from pathlib import Path

import pytest
import yaml
from harness import ROOT, assert_settings_exist, output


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
