"""The code and puzzle networks of maze and Karel, and their export to ONNX."""

import warnings
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, nn

import onnx


@dataclass(frozen=True)
class Shapes:
    """The widths that the service expects, as `tasksmith train shapes` prints them."""

    code_features: int
    tokens: int
    puzzle_features: int
    window_side: int


class SmallCodeNetwork(nn.Module):
    """A plain recurrent network that writes a program token by token.

    A request calls it some ten times on a few rows, so it costs by the operator: this has four where an LSTM has sixteen.
    """

    def __init__(self, shapes: Shapes, width: int = 128) -> None:
        super().__init__()
        self.memory_width = width
        self.recall = nn.Linear(shapes.code_features + width, width)
        self.head = perceptron(width, 96, shapes.tokens)

    def forward(self, features: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        next_memory = self.recall(torch.cat([features, memory], dim=1)).relu()
        return self.head(next_memory), next_memory


class PaperCodeNetwork(nn.Module):
    """NeurTaskSyn's LSTM of two layers."""

    def __init__(self, shapes: Shapes, width: int = 256) -> None:
        super().__init__()
        self.width, self.memory_width = width, 4 * width
        self.embed = nn.Sequential(nn.Linear(shapes.code_features, width), nn.ReLU())
        self.gates = nn.ModuleList(nn.Linear(2 * width, 4 * width) for _ in range(2))
        self.head = nn.Linear(width, shapes.tokens)

    def forward(self, features: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        signal = self.embed(features)
        states = torch.split(memory, self.width, dim=1)
        next_states = []
        for gates, hidden, cell in zip(self.gates, states[::2], states[1::2], strict=True):
            admit, keep, fresh, show = torch.split(gates(torch.cat([signal, hidden], dim=1)), self.width, dim=1)
            next_cell = keep.sigmoid() * cell + admit.sigmoid() * fresh.tanh()
            signal = show.sigmoid() * next_cell.tanh()
            next_states += [signal, next_cell]
        return self.head(signal), torch.cat(next_states, dim=1)


# Each takes one step: from a token's features and the memory, to the logits and the next memory.
CodeNetwork = SmallCodeNetwork | PaperCodeNetwork


def perceptron(*widths: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(widths):
        layers += [nn.Linear(inputs, outputs), nn.ReLU()]
    return nn.Sequential(*layers[:-1])


class PaperPuzzleNetwork(nn.Module):
    """NeurTaskSyn's three convolutions and seven linear layers, on the window around the avatar."""

    def __init__(self, shapes: Shapes) -> None:
        super().__init__()
        self.side = shapes.window_side
        layers: list[nn.Module] = []
        for channels in (1, 64, 64):
            layers += [nn.Conv2d(channels, 64, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)]
        pooled = 64 * (self.side // 8) ** 2
        self.grid = nn.Sequential(*layers, nn.Flatten(), perceptron(pooled, 1024, 512, 256, 128, 32), nn.ReLU())
        self.heads = perceptron(32 + shapes.puzzle_features - self.side**2, 8, 2)

    def forward(self, features: Tensor) -> Tensor:
        window = features[:, : self.side**2].reshape(-1, 1, self.side, self.side)
        verdict: Tensor = self.heads(torch.cat([self.grid(window), features[:, self.side**2 :]], dim=1))
        return verdict


def build(shapes: Shapes, architecture: str) -> tuple[CodeNetwork, nn.Module]:
    """The code network, and the puzzle network: actor and critic are its two outputs."""
    if architecture == "paper":
        return PaperCodeNetwork(shapes), PaperPuzzleNetwork(shapes)
    return SmallCodeNetwork(shapes), perceptron(shapes.puzzle_features, 96, 64, 2)


def take_weights(network: nn.Module, exported: Path) -> None:
    """Goes on from an exported network, if that is of the same architecture."""
    tensors = onnx.load(exported).graph.initializer
    weights = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in tensors}
    if weights.keys() == network.state_dict().keys():
        network.load_state_dict(weights)


def export_code(network: CodeNetwork, shapes: Shapes, path: Path) -> None:
    widths = {"features": shapes.code_features, "memory": network.memory_width}
    export(network, widths, ["logits", "next_memory"], path)


def export_puzzle(network: nn.Module, shapes: Shapes, path: Path) -> None:
    export(network, {"features": shapes.puzzle_features}, ["verdict"], path)


def export(network: nn.Module, input_widths: dict[str, int], outputs: list[str], path: Path) -> None:
    device = next(network.parameters()).device
    partial = path.with_suffix(".partial")
    # The tracing exporter takes a few milliseconds where the default one takes seconds, and it runs at every update.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network,
            tuple(torch.zeros(2, width, device=device) for width in input_widths.values()),
            partial,
            input_names=list(input_widths),
            output_names=outputs,
            dynamic_axes={name: {0: "batch"} for name in [*input_widths, *outputs]},
            dynamo=False,
        )
    partial.replace(path)
