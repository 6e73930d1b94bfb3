"""The Python steps of `tasksmith lists learn`, which embeds this file and calls it.

Rust solves the tasks, plays the episodes and writes the tensors. This runs Stitch and fits the weights.
"""

import importlib.util
import json
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import stitch_core
import torch
from torch import Tensor, nn
from torch.nn import functional

HIDDEN = 64
EPOCHS = 3
BATCH = 32
LEARNING_RATE = 6e-3
# A value's byte holds its class, and this bit if the solution contains it.
IN_SOLUTION = 16
CLOSED_LIST = 8


@dataclass(frozen=True)
class Plan:
    """The sizes that Rust expects, and where to start from."""

    signature: int
    embedding: int
    selectors: int
    params: int
    values: int
    start: str | None
    # Each new operator, with its outermost operation.
    copies: list[tuple[int, int]]
    seed: int


class Selector(nn.Module):
    """Turns the pool's mean and the arguments so far into a query for the next argument.

    The layers are shared. Each parameter of each operator owns a row of `own`, which shifts and scales the hidden
    layer and biases the query. So one batch can hold every operator, which a network for each could not.
    """

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.widths = [plan.params * plan.embedding, plan.selectors]
        self.own_widths = [HIDDEN, HIDDEN, plan.embedding]
        self.own = nn.Parameter(0.1 * torch.randn(plan.selectors, sum(self.own_widths)))
        self.read = nn.Linear(self.widths[0], HIDDEN)
        self.write = nn.Linear(HIDDEN, plan.embedding)

    def forward(self, state: Tensor) -> Tensor:
        seen, selector = torch.split(state, self.widths, dim=1)
        shift, scale, bias = torch.split(selector @ self.own, self.own_widths, dim=1)
        query: Tensor = self.write(torch.relu(self.read(seen) + shift) * (1 + scale)) + bias
        return query


class Policy(nn.Module):
    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan
        self.values = nn.Sequential(nn.Linear(plan.signature, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, plan.embedding + 1))
        self.selector = Selector(plan)

    def forward(self, signatures: Tensor, values: Tensor, episodes: Tensor, decisions: Tensor) -> tuple[Tensor, Tensor]:
        """The loss on the arguments, and the loss on which lists the solution contains."""
        rows = self.values(signatures.float() / 255)
        embeddings, log_odds = rows[..., :-1], rows[..., -1]
        selector, size, accepted, target, first, second = decisions.T
        classes = values % IN_SOLUTION

        context = embeddings.cumsum(1)[episodes, size - 1] / size[:, None]
        chosen = [embeddings[episodes, arg] * (arg >= 0)[:, None] for arg in (first, second)]
        query = self.selector(torch.cat([context, *chosen, functional.one_hot(selector, self.plan.selectors)], dim=1))
        logits = (embeddings @ query.T)[episodes, :, torch.arange(len(episodes))]
        is_accepted = (accepted[:, None] >> classes[episodes]) & 1 == 1
        is_present = torch.arange(self.plan.values) < size[:, None]
        arguments = functional.cross_entropy(logits.masked_fill(~(is_accepted & is_present), -1e9), target)

        is_list = classes == CLOSED_LIST
        contained = (values[is_list] >= IN_SOLUTION).float()
        total = functional.binary_cross_entropy_with_logits(log_odds[is_list], contained, reduction="sum")
        return arguments, total / max(len(contained), 1)


def starting_point(plan: Plan) -> Policy:
    policy = Policy(plan)
    if plan.start is not None:
        policy.load_state_dict(torch.load(plan.start, weights_only=True))
    by_operator = policy.selector.own.data.view(plan.selectors // plan.params, plan.params, -1)
    for operator, outermost in plan.copies:
        by_operator[operator] = by_operator[outermost]
    return policy


def train(folder: Path) -> None:
    plan = Plan(**json.loads((folder / "training.json").read_text()))
    torch.manual_seed(plan.seed)
    torch.set_num_threads(1)
    values = torch.from_numpy(np.fromfile(folder / "values.u8", np.uint8)).view(-1, plan.values).long()
    signatures = torch.from_numpy(np.fromfile(folder / "signatures.u8", np.uint8)).view(len(values), plan.values, -1)
    rows = np.fromfile(folder / "decisions.i16", "<i2").reshape(-1, 6).astype(np.int64)
    decisions = [torch.from_numpy(part[:-1]) for part in np.split(rows, np.flatnonzero(rows[:, 0] < 0) + 1)]

    policy = starting_point(plan)
    optimiser = torch.optim.AdamW(policy.parameters())
    steps = EPOCHS * -(-len(values) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=steps, pct_start=0.11)
    for epoch in range(1, EPOCHS + 1):
        losses = []
        for batch in torch.split(torch.randperm(len(values)), BATCH):
            parts = [decisions[episode] for episode in batch.tolist()]
            episodes = torch.repeat_interleave(torch.tensor([len(part) for part in parts]))
            arguments, lists = policy(signatures[batch], values[batch], episodes, torch.cat(parts))
            optimiser.zero_grad()
            (arguments + 2 * lists).backward()
            optimiser.step()
            schedule.step()
            losses.append((arguments.item(), lists.item()))
        on_arguments, on_lists = np.mean(losses, axis=0)
        print(
            f"{folder}: epoch {epoch}, loss {on_arguments:.3f} on arguments, {on_lists:.3f} on lists", file=sys.stderr
        )

    export(policy.values, plan.signature, "signature", "embedding", folder / "lists-values.onnx")
    export(policy.selector, sum(policy.selector.widths), "state", "query", folder / "lists-selector.onnx")
    torch.save(policy.state_dict(), folder / "checkpoint.unfinished")
    (folder / "checkpoint.unfinished").replace(folder / "checkpoint.pt")


def export(network: nn.Module, width: int, source: str, result: str, path: Path) -> None:
    axes = {source: {0: "batch"}, result: {0: "batch"}}
    unfinished = path.with_suffix(".unfinished")
    # The older exporter takes under a second, and needs no further package.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network,
            (torch.zeros(2, width),),
            unfinished,
            input_names=[source],
            output_names=[result],
            dynamic_axes=axes,
            dynamo=False,
        )
    unfinished.replace(path)


def compress(folder: Path) -> None:
    request = json.loads((folder / "stitch-input.json").read_text())
    found = []
    if request["programs"]:
        # A parameter that stands for half a call has no meaning in a bottom-up search.
        found = stitch_core.compress(**request, max_arity=3, no_curried_metavars=True).abstractions
    proposals = [{"name": each.name, "arity": each.arity, "body": each.body} for each in found]
    (folder / "stitch-output.json").write_text(json.dumps(proposals, indent=2))


def check(_: Path) -> None:
    """Fails at once if a package is missing. The exporter imports onnx only after the training."""
    if importlib.util.find_spec("onnx") is None:
        sys.exit("the onnx package is missing")


if __name__ == "__main__":
    {"check": check, "compress": compress, "train": train}[sys.argv[1]](Path(sys.argv[2]))
