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


class CodeNetwork(nn.Module):
    """An LSTM that writes a program token by token."""

    def __init__(self, shapes: Shapes, width: int, layers: int) -> None:
        super().__init__()
        self.embed = nn.Sequential(nn.Linear(shapes.code_features, width), nn.ReLU())
        self.lstm = nn.LSTM(width, width, layers, batch_first=True)
        self.head = nn.Linear(width, shapes.tokens)

    def forward(self, features: Tensor) -> Tensor:
        """Logits for whole sequences at once."""
        logits: Tensor = self.head(self.lstm(self.embed(features))[0])
        return logits


class CodeStep(nn.Module):
    """One step of a CodeNetwork, as the service calls it. One fused product a layer beats ONNX's LSTM operator."""

    def __init__(self, network: CodeNetwork) -> None:
        super().__init__()
        self.embed, self.head = network.embed, network.head
        self.width = network.lstm.hidden_size
        self.gates = nn.ModuleList()
        weights = network.lstm.state_dict()
        for layer in range(network.lstm.num_layers):
            gates = nn.Linear(2 * self.width, 4 * self.width)
            gates.weight.data = torch.cat([weights[f"weight_ih_l{layer}"], weights[f"weight_hh_l{layer}"]], dim=1)
            gates.bias.data = weights[f"bias_ih_l{layer}"] + weights[f"bias_hh_l{layer}"]
            self.gates.append(gates)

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
        return CodeNetwork(shapes, width=256, layers=2), PaperPuzzleNetwork(shapes)
    return CodeNetwork(shapes, width=112, layers=1), perceptron(shapes.puzzle_features, 96, 64, 2)


def load_exported(code: CodeNetwork, puzzle: nn.Module, code_path: Path, puzzle_path: Path) -> None:
    """Takes the weights of exported networks of the same architecture, to go on training them."""

    def weights(path: Path) -> dict[str, Tensor]:
        tensors = onnx.load(path).graph.initializer
        return {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in tensors}

    puzzle.load_state_dict(weights(puzzle_path))
    state = weights(code_path)
    for layer in range(code.lstm.num_layers):
        from_input, from_hidden = state.pop(f"gates.{layer}.weight").chunk(2, dim=1)
        bias = state.pop(f"gates.{layer}.bias")
        parts = {"weight_ih": from_input, "weight_hh": from_hidden, "bias_ih": bias, "bias_hh": torch.zeros_like(bias)}
        state |= {f"lstm.{name}_l{layer}": part for name, part in parts.items()}
    code.load_state_dict(state)


def export_code(network: CodeNetwork, shapes: Shapes, path: Path) -> None:
    widths = {"features": shapes.code_features, "memory": 2 * network.lstm.num_layers * network.lstm.hidden_size}
    export(CodeStep(network), widths, ["logits", "next_memory"], path)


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
