"""Train a masked policy for two-player Havalandi with MaskablePPO, and enter it in the arena.

    python -m pip install -c constraints.txt ".[research]" sb3-contrib
    python -m examples.train_havalandi
    spieltisch arena havalandi --bots examples.train_havalandi:agent,easy --games 400 --seed 99
    spieltisch serve --bot Learner=examples.train_havalandi:agent

The model is `havalandi.zip` in the current folder, or the file that HAVALANDI_MODEL names.
"""

import argparse
import functools
import os
import time
from pathlib import Path

try:
    import numpy as np
    import torch
    from gymnasium.wrappers import TransformReward
    from sb3_contrib import MaskablePPO
    from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
    from stable_baselines3.common.callbacks import BaseCallback
    from stable_baselines3.common.env_util import make_vec_env
    from torch import nn
except ModuleNotFoundError as missing:
    raise SystemExit(
        f"This example needs {missing.name}. In the folder that you cloned, run: "
        'python -m pip install -c constraints.txt ".[research]" sb3-contrib'
    ) from None

import spieltisch
from spieltisch.adapters.gymnasium import env, observe, split
from spieltisch.lab.agents import Factory
from spieltisch.lab.arena import Level, Match, standings

MODEL = Path(os.environ.get("HAVALANDI_MODEL", "havalandi.zip")).with_suffix(".zip")
# Each hex has five move ids in a row: wind, share, neighbour, place and lift.
VERBS = 5
WIDTH = 24
ROUNDS = 2
POINTS_A_REWARD = 10

torch.set_num_threads(1)


@functools.cache
def touching(game):
    """A matrix with 1 where two hexes are neighbours."""
    q, r = torch.tensor(game.start().board.axial).T
    across, down = q[:, None] - q, r[:, None] - r
    return (across.abs() + down.abs() + (across + down).abs() == 2).float()


class HexNetwork(nn.Module):
    """One small network for every hex, which hears from its neighbours and rates the hex's five moves.

    What it learns on one hex holds on all, so it needs far fewer games than a plain layer over the board.
    """

    def __init__(self):
        super().__init__()
        self.game = spieltisch.load("havalandi", players=2)
        hexes = len(touching(self.game))
        planes, facts, _ = self.inputs(torch.zeros(1, self.game.box.observer(self.game).size))
        self.latent_dim_pi, self.latent_dim_vf = self.game.action_count, WIDTH
        self.from_planes = nn.Linear(planes.shape[-1], WIDTH)
        self.from_facts = nn.Linear(facts.shape[-1], WIDTH)
        self.place = nn.Parameter(torch.zeros(hexes, WIDTH))
        self.rounds = nn.ModuleList(nn.Linear(2 * WIDTH, WIDTH) for _ in range(ROUNDS))
        self.on_hex = nn.Linear(WIDTH, VERBS)
        self.overall = nn.Sequential(nn.Linear(WIDTH + facts.shape[-1], WIDTH), nn.ReLU())
        self.off_board = nn.Linear(WIDTH, self.game.action_count - VERBS * hexes)

    def inputs(self, observations):
        seen, near = split(self.game, observations), touching(self.game)
        terrain, own = seen["terrain"], (seen["grounded"] + seen["launched"])[:, :1]
        marks = torch.stack([seen[name] for name in ("neutral", "just_placed", "lifted")], 1)
        planes = torch.cat([terrain, seen["grounded"], seen["launched"], marks], 1)
        # Groups grow within a region, so your neighbours on the hex's own terrain are counted apart.
        alike = ((own * terrain) @ near * terrain).sum(1, keepdim=True)
        planes = torch.cat([planes, planes @ near / 2, alike], 1).transpose(1, 2)
        facts = torch.cat([seen[name].flatten(1) for name in ("left", "specials_left", "phase")], 1)
        return planes, torch.cat([facts, seen["cards"].sum(1)], 1), near

    def forward(self, observations):
        planes, facts, near = self.inputs(observations)
        hexes = (self.from_planes(planes) + self.from_facts(facts)[:, None] + self.place).relu()
        for layer in self.rounds:
            hexes = hexes + layer(torch.cat([hexes, near / 6 @ hexes], 2)).relu()
        overall = self.overall(torch.cat([hexes.mean(1), facts], 1))
        others, first = self.off_board(overall), self.game.action("wind A1")
        return torch.cat([others[:, :first], self.on_hex(hexes).flatten(1), others[:, first:]], 1), overall

    def forward_actor(self, observations):
        return self(observations)[0]

    def forward_critic(self, observations):
        return self(observations)[1]


class HexPolicy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self):
        self.mlp_extractor = HexNetwork()

    def _build(self, lr_schedule):
        self.ortho_init = False
        super()._build(lr_schedule)
        # The network gives the logits itself.
        self.action_net = nn.Identity()
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)


class Progress(BaseCallback):
    def _on_step(self):
        return True

    def _on_rollout_end(self):
        if self.model.ep_success_buffer:
            points = POINTS_A_REWARD * np.mean([game["r"] for game in self.model.ep_info_buffer])
            print(
                f"{self.num_timesteps:>7,} steps, {time.process_time():3.0f} s of CPU: "
                f"{np.mean(self.model.ep_success_buffer):4.0%} won, with {points:.0f} points",
                flush=True,
            )


def against_random():
    table = env("havalandi", opponents=["random"], reward="score")
    return TransformReward(table, lambda points: points / POINTS_A_REWARD)


def train(steps, seed):
    tables = make_vec_env(against_random, n_envs=32, seed=seed)
    model = MaskablePPO(
        HexPolicy,
        tables,
        learning_rate=lambda to_come: 3e-3 * to_come,
        n_steps=64,
        batch_size=128,
        n_epochs=3,
        gamma=0.95,
        gae_lambda=0.8,
        ent_coef=0.01,
        seed=seed,
        device="cpu",
    )
    return model.learn(steps, callback=Progress())


@functools.cache
def trained():
    if not MODEL.is_file():
        raise FileNotFoundError(f"There is no {MODEL}. Run: python -m examples.train_havalandi")
    return MaskablePPO.load(MODEL, device="cpu", custom_objects={"policy_class": HexPolicy})


def agent():
    """The factory for `spieltisch arena` and `spieltisch serve --bot`."""
    model = trained()

    def choose(state):
        game = state.game
        if game.name != "havalandi" or game.box.observer(game).size != model.observation_space.shape[0]:
            raise ValueError("This agent plays Havalandi for two, on a board of the standard size")
        seen = observe(state, state.actor)
        action, _ = model.predict(seen["observation"], action_masks=seen["action_mask"], deterministic=True)
        return int(action)

    return choose


agent.games = ["havalandi"]


def contest(rival, games=200):
    """The same as `spieltisch arena`, from Python."""
    entrants = [Factory(f"{__name__}:agent"), Level(rival)]
    match = Match(spieltisch.load("havalandi", players=2), entrants)
    own, _ = standings(["agent", rival], [match.play(number) for number in range(games)])
    print(f"Against {rival} in the arena: {own['win_rate']:.1%} of {games} games won.")


def main():
    parser = argparse.ArgumentParser(description="Train a policy for two-player Havalandi.")
    parser.add_argument("--steps", type=int, default=200_000, help="the learner's decisions")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if not os.access(MODEL.parent, os.W_OK):
        parser.error(f"The model could not be saved: {MODEL.parent} is no folder that you can write to.")
    train(given.steps, given.seed).save(MODEL)
    print(f"Saved {MODEL}.")
    contest("random")
    contest("easy")


if __name__ == "__main__":
    main()
