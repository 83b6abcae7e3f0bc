"""A network that learns from self-play data, and then guides the search. It suits any of the games.

    python -m examples.learning_loop DATA CHECKPOINT [--start CHECKPOINT] [--epochs 8]

`examples.learning_loop:agent:checkpoint=CHECKPOINT` then names the bot.
"""

import argparse
import functools
from typing import Any

import numpy as np
import pyarrow.parquet as pq
import torch
from torch import Tensor, nn

from spieltisch.bots.network import NetworkBot

WIDTH = 128
BATCH = 256
# In points: a move that the built-in search rates this much lower is e times less likely.
POINTS_SCALE = 2.0
MASKED = -1e9


class PolicyAndValue(nn.Module):
    def __init__(self, observation_size: int, moves: int) -> None:
        super().__init__()
        self.sizes = (observation_size, moves)
        self.body = nn.Sequential(nn.Linear(observation_size, WIDTH), nn.ReLU())
        self.policy, self.value = nn.Linear(WIDTH, moves), nn.Linear(WIDTH, 1)

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the moves and of winning."""
        hidden = self.body(observations)
        return self.policy(hidden).masked_fill(masks == 0, MASKED), self.value(hidden)[:, 0]

    @torch.no_grad()
    def judge(self, observations: Any, masks: Any) -> tuple[Any, Any]:
        """What the search calls, with a row for each position."""
        moves, winning = self(torch.from_numpy(observations), torch.from_numpy(masks))
        return moves.softmax(1).numpy(), winning.sigmoid().numpy()


@functools.cache
def load(checkpoint: str) -> PolicyAndValue:
    torch.set_num_threads(1)  # The games already have a process for each core.
    stored = torch.load(checkpoint)
    network = PolicyAndValue(*stored["sizes"])
    network.load_state_dict(stored["weights"])
    return network


def agent(seed: int, checkpoint: str, iterations: int = 64, temperature: float = 0.0) -> NetworkBot:
    return NetworkBot(load(checkpoint).judge, seed, iterations=iterations, temperature=temperature)


def read_columns(folder: str) -> dict[str, Tensor]:
    table = pq.read_table(folder, columns=["observation", "mask", "visits", "values", "has_value", "outcome"])
    return {name: torch.tensor(np.stack(table[name].to_numpy())) for name in table.column_names}


def train(folder: str, checkpoint: str, start: str | None = None, epochs: int = 8) -> None:
    """Learn a new network from the built-in search's values, or go on from `start` with its own visits."""
    torch.manual_seed(0)
    data = read_columns(folder)
    targets = data["visits"] / data["visits"].sum(1, keepdim=True)
    if start:
        network = load.__wrapped__(start)
    else:
        network = PolicyAndValue(data["observation"].shape[1], data["mask"].shape[1])
        # A move without a value has 0, which would beat all real ones whenever the seat is behind.
        by_value = (data["values"] / POINTS_SCALE).masked_fill(data["has_value"] == 0, MASKED).softmax(1)
        # A bot that does not search has no values, so its move is the target.
        searched = data["has_value"].sum(1) > 0
        targets[searched] = by_value[searched]
    optimizer = torch.optim.AdamW(network.parameters(), 2e-3)
    for epoch in range(epochs):
        losses = []
        for rows in torch.randperm(len(targets)).split(BATCH):
            moves, winning = network(data["observation"][rows], data["mask"][rows])
            loss = nn.functional.cross_entropy(moves, targets[rows])
            loss += nn.functional.binary_cross_entropy_with_logits(winning, data["outcome"][rows])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            losses.append(loss.item())
        print(f"Epoch {epoch + 1}: loss {np.mean(losses):.3f}")
    torch.save({"sizes": network.sizes, "weights": network.state_dict()}, checkpoint)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a network on a folder of `spieltisch selfplay`.")
    parser.add_argument("folder")
    parser.add_argument("checkpoint", help="the file to write")
    parser.add_argument("--start", help="the checkpoint that played these games")
    parser.add_argument("--epochs", type=int, default=8)
    train(**vars(parser.parse_args()))
