"""Trains the code and puzzle models of one block domain, from nothing, from given models, or from where an earlier run stopped.

Each round collects codes with the current models, teaches the best of them to the code model, and lets the puzzle
model practise on them. All rules, features and rewards come from the `tasksmith` binary.
"""

import argparse
import json
import shutil
import subprocess
import time
from pathlib import Path

import block_networks
import torch
from block_learning import imitate, reinforce

FILES = ("code.onnx", "puzzle.onnx")


class Trainer:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work
        self.work.mkdir(parents=True, exist_ok=True)
        self.started = time.monotonic()
        shapes = subprocess.check_output([options.tasksmith, "train", "shapes"])
        self.shapes = block_networks.Shapes(**json.loads(shapes))
        torch.manual_seed(0)
        self.code, self.puzzle = block_networks.build(self.shapes, options.architecture)
        self.networks = torch.nn.ModuleList([self.code, self.puzzle]).to(options.device)
        self.rounds_done = 0
        if self.path("state.pt").exists():
            state = torch.load(self.path("state.pt"), map_location=options.device)
            self.networks.load_state_dict(state["networks"])
            self.rounds_done = state["rounds_done"]
        self.export()
        if options.start_from and self.rounds_done == 0:
            # Of whatever architecture, these models collect the first round's codes.
            for network, name in zip(self.networks, FILES, strict=True):
                shutil.copy(options.start_from / self.path(name).name, self.work)
                block_networks.take_weights(network, self.path(name))

    def path(self, name: str) -> Path:
        return self.work / f"{self.options.domain}-{name}"

    def command(self, step: str, *arguments: object) -> list[str]:
        data = ["--domain", self.options.domain, "--archive", self.path("codes.jsonl"), "--model-dir", self.work]
        return [str(part) for part in [self.options.tasksmith, "train", step, *data, *arguments]]

    def report(self, text: str) -> None:
        progress = f"round {self.rounds_done + 1}/{self.options.rounds}, {time.monotonic() - self.started:.0f} s"
        print(f"{self.options.domain}, {progress}: {text}", flush=True)

    def export(self) -> None:
        block_networks.export_code(self.code, self.shapes, self.path("code.onnx"))
        block_networks.export_puzzle(self.puzzle, self.shapes, self.path("puzzle.onnx"))

    def scaled(self, amount: int) -> int:
        return max(2, round(amount * float(self.options.effort)))

    def collect(self) -> None:
        command = self.command("collect", "--work", self.scaled(25_000), "--seed", self.rounds_done)
        self.report(subprocess.check_output(command, text=True).strip())

    def teach_codes(self) -> None:
        examples = self.path("examples.safetensors")
        count = self.scaled(600_000)
        subprocess.check_call(self.command("examples", "--count", count, "--seed", self.rounds_done, "--out", examples))
        # Earlier rounds need the code model only to propose codes.
        is_last = self.rounds_done + 1 == self.options.rounds
        loss = imitate(self.code, examples, self.scaled(12_000 if is_last else 2_000), self.options.batch_size)
        examples.unlink()
        self.report(f"code model loss {loss:.2f}")

    def practise_puzzles(self) -> None:
        experience = self.path("experience.safetensors")
        # Proofs cost far more than rollouts, so the policy first learns to score without them.
        effort = (
            ["--count", 2048, "--with-proofs"]
            if self.rounds_done >= 1 or self.options.start_from
            else ["--count", 2048]
        )
        updates = self.scaled(100)
        optimiser = torch.optim.Adam(self.puzzle.parameters(), lr=2e-3, fused=True)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, updates, eta_min=2e-4)
        command = self.command("episodes", *effort, "--out", experience)
        rewards = []
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as player:
            assert player.stdin and player.stdout
            for update in range(updates):
                print(self.rounds_done * 100_000 + update, file=player.stdin, flush=True)
                rewards.append(float(player.stdout.readline()))
                reinforce(self.puzzle, optimiser, experience)
                schedule.step()
                block_networks.export_puzzle(self.puzzle, self.shapes, self.path("puzzle.onnx"))
                if len(rewards) == 50 or update + 1 == updates:
                    self.report(f"puzzle model reward {sum(rewards) / len(rewards):.3f}")
                    rewards.clear()
        experience.unlink()

    def run(self) -> None:
        while self.rounds_done < self.options.rounds:
            self.collect()
            self.teach_codes()
            self.practise_puzzles()
            self.export()
            self.rounds_done += 1
            torch.save({"networks": self.networks.state_dict(), "rounds_done": self.rounds_done}, self.path("state.pt"))
        self.options.out.mkdir(parents=True, exist_ok=True)
        for name in FILES:
            shutil.copy(self.path(name), self.options.out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("domain", choices=["maze", "karel"])
    parser.add_argument("--tasksmith", default="target/release/tasksmith", help="the binary")
    parser.add_argument("--work", type=Path, default=Path("target/training"), help="where a run keeps its state")
    parser.add_argument("--out", type=Path, default=Path("onnx"), help="where the finished models go")
    parser.add_argument("--start-from", type=Path, help="a folder of models to go on from, in place of random weights")
    parser.add_argument("--architecture", choices=["small", "paper"], default="small", help="the networks' sizes")
    parser.add_argument("--rounds", type=int, default=8, help="rounds in all, earlier runs included")
    parser.add_argument("--effort", type=float, default=1.0, help="scales the length of each round")
    parser.add_argument("--batch-size", type=int, default=1024, help="programs in one step of imitation")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu", help="PyTorch's device")
    Trainer(parser.parse_args()).run()


if __name__ == "__main__":
    main()
