"""Weight updates: imitation for the code network, and actor-critic reinforcement for the puzzle network."""

from pathlib import Path

import torch
from block_networks import CodeNetwork
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

BANDS_OF_LENGTH = 3
CLIP_RANGE = 0.2
VALUE_WEIGHT = 4.0
# The service wants varied puzzles, and tries several for each code, so the policy must stay a little undecided.
ENTROPY_WEIGHT = 0.03


def descend(network: nn.Module, optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    optimiser.step()


def unroll(network: CodeNetwork, programs: Tensor) -> Tensor:
    """The logits for each token of whole programs."""
    memory = programs.new_zeros(len(programs), network.memory_width)
    steps = []
    for features in programs.unbind(dim=1):
        logits, memory = network(features, memory)
        steps.append(logits)
    return torch.stack(steps, dim=1)


def imitate(network: CodeNetwork, examples: Path, steps: int, batch_size: int) -> float:
    """Trains on whole programs, with the sampler's mask on every token. Returns the final loss for one program."""
    device = next(network.parameters()).device
    data = load_file(examples, device=str(device))
    lengths = data["lengths"][:, 0].long()
    starts = lengths.cumsum(0) - lengths
    # A batch is mostly padding unless its programs are of like length, so each is drawn from neighbours in this order.
    order = (lengths + 3 * torch.rand(len(lengths), device=device)).argsort()
    span = max(1, len(order) // BANDS_OF_LENGTH)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, max_lr=8e-3, total_steps=steps, pct_start=0.1)
    losses = []
    for _ in range(steps):
        first = span * int(torch.randint(len(order) // span, ()))
        chosen = order[first + torch.randint(span, (batch_size,), device=device)]
        positions = torch.arange(int(lengths[chosen].max()), device=device)
        is_real = positions < lengths[chosen, None]
        rows = (starts[chosen, None] + positions) * is_real
        logits = unroll(network, data["features"][rows].float()).masked_fill(data["allowed"][rows] == 0, -1e4)
        token_losses = functional.cross_entropy(
            logits.transpose(1, 2), data["targets"][rows, 0].long(), reduction="none"
        )
        loss = (token_losses * is_real).sum() / batch_size
        descend(network, optimiser, loss)
        schedule.step()
        losses.append(loss.detach())
    return float(torch.stack(losses[-20:]).mean())


def reinforce(network: nn.Module, optimiser: torch.optim.Optimizer, experience: Path, batches: int = 8) -> None:
    """Two passes of proximal policy optimisation over one set of rollouts."""
    device = next(network.parameters()).device
    data = load_file(experience, device=str(device))
    choices, old_logits, targets, advantages, priors = data["labels"].unbind(dim=1)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
    signs = 2 * choices - 1
    for _ in range(2):
        for rows in torch.randperm(len(choices), device=device).chunk(batches):
            logits, values = network(data["features"][rows]).unbind(dim=1)
            logits = logits + priors[rows]
            log_ratio = functional.logsigmoid(signs[rows] * logits) - functional.logsigmoid(
                signs[rows] * old_logits[rows]
            )
            ratio = log_ratio.exp()
            gain = torch.minimum(
                ratio * advantages[rows], ratio.clamp(1 - CLIP_RANGE, 1 + CLIP_RANGE) * advantages[rows]
            )
            entropy = functional.softplus(logits) - logits * logits.sigmoid()
            value_loss = (values - targets[rows]).square()
            descend(network, optimiser, (VALUE_WEIGHT * value_loss - gain - ENTROPY_WEIGHT * entropy).mean())
