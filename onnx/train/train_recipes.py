"""Trains the recipe model, which foresees how many milliseconds each way to teach a concept takes to give a proved task."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import torch
from block_learning import descend
from block_networks import export, perceptron
from safetensors.torch import load_file
from torch import Tensor

BATCH_SIZE = 512


def surprise(log_time: Tensor, labels: Tensor) -> Tensor:
    """The negative log likelihood of waiting times that are exponential. A trial with no proof counts as cut short."""
    is_proved, time = labels.unbind(dim=1)
    return (time / log_time.exp() + is_proved * log_time).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--tasksmith", default="target/release/tasksmith", help="the binary")
    parser.add_argument("--out", type=Path, default=Path("onnx"), help="where the finished model goes")
    parser.add_argument("--trials", type=int, default=40_000, help="a thousand take about three seconds of one core")
    parser.add_argument("--steps", type=int, default=4_000, help="updates of the weights")
    options = parser.parse_args()
    with tempfile.NamedTemporaryFile() as file:
        count = str(options.trials)
        subprocess.check_call([options.tasksmith, "train", "trials", "--count", count, "--out", file.name])
        data = load_file(file.name)
    features, labels = data["features"], data["labels"]
    # Threads would only wait for each other on so small a network.
    torch.set_num_threads(1)
    torch.manual_seed(0)
    held_out, taught = torch.randperm(len(labels)).tensor_split([len(labels) // 10])
    network = perceptron(features.shape[1], 48, 24, 1)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, max_lr=6e-3, total_steps=options.steps)
    for _ in range(options.steps):
        rows = taught[torch.randint(len(taught), (BATCH_SIZE,))]
        descend(network, optimiser, surprise(network(features[rows])[:, 0], labels[rows]))
        schedule.step()
    with torch.no_grad():
        own = surprise(network(features[held_out])[:, 0], labels[held_out])
        blind = surprise((labels[:, 1].sum() / labels[:, 0].sum()).log(), labels[held_out])
    print(f"recipe model: held-out loss {own:.2f}, against {blind:.2f} for one guess for all")
    export(network, {"features": features.shape[1]}, ["log_time"], options.out / "recipes.onnx")


if __name__ == "__main__":
    main()
