"""The network of `core/ai/evaluation.py` in PyTorch, and its fitting."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from typing import Any

from spieltisch.core.ai.evaluation import DEEPER_WIDTH, DIRECT_SUMS, FADING_SUM, LINEAR_SUM, WIDTH
from spieltisch.core.util.extras import requires_extra
from spieltisch.lab.training.samples import Samples

with requires_extra("train", "Training"):
    import torch
    from torch import nn

BATCH = 512
WEIGHT_DECAY = 0.1
# The network works in units of so many points, and errors beyond this size count only linearly.
POINTS_A_UNIT = 10.0
LARGE_ERROR = 1.5
# Rare features are not scaled up further than this allows.
LEAST_SPREAD = 0.4
# The weights that play are a running mean of those being fitted, over about this many batches at most.
MEAN_OVER_BATCHES = 600
DIGITS = 5


class Layer(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.inner, self.outer = nn.Linear(inputs, width), nn.Linear(width - DIRECT_SUMS, 1, bias=False)
        with torch.no_grad():
            self.inner.weight[:DIRECT_SUMS] = 0
            self.inner.weight *= 0.7
            self.outer.weight *= 0.5

    def forward(self, inputs: Any, to_come: Any) -> tuple[Any, Any]:
        """The layer's part of the output, and its hidden units."""
        sums = self.inner(inputs)
        hidden = sums[:, DIRECT_SUMS:].relu()
        return sums[:, LINEAR_SUM] + to_come * sums[:, FADING_SUM] + self.outer(hidden)[:, 0], hidden

    def exported(self, mean: Any, spread: Any) -> dict[str, Any]:
        """Its weights for inputs that are not standardized, with the output in points."""
        inner = self.inner.weight.detach().double().T / spread[:, None]
        scale = torch.tensor([POINTS_A_UNIT] * DIRECT_SUMS + [1.0] * self.outer.in_features)
        inner = (inner * scale).round(decimals=DIGITS)
        parts = {
            "bias": self.inner.bias.detach().double() * scale - mean.double() @ inner,
            "outer": self.outer.weight.detach().double()[0] * POINTS_A_UNIT,
            "inner": inner,
        }
        return {name: part.round(decimals=DIGITS).tolist() for name, part in parts.items()}


class Model(nn.Module):  # type: ignore[misc, unused-ignore]
    """Both layers. `features` are examples, whose mean and spread standardize all later ones."""

    def __init__(self, features: Any) -> None:
        super().__init__()
        self.mean = nn.Buffer(features.mean(0))
        self.spread = nn.Buffer(features.std(0).clamp(min=LEAST_SPREAD))
        self.first, self.second = Layer(features.shape[1], WIDTH), Layer(WIDTH - DIRECT_SUMS, DEEPER_WIDTH)

    def forward(self, features: Any) -> Any:
        to_come = features[:, 0]
        output, hidden = self.first((features - self.mean).div_(self.spread), to_come)
        return output + self.second(hidden, to_come)[0]

    def exported(self) -> dict[str, Any]:
        hidden = WIDTH - DIRECT_SUMS
        deeper = self.second.exported(torch.zeros(hidden), torch.ones(hidden))
        return self.first.exported(self.mean, self.spread) | {"deeper": deeper}


@contextlib.contextmanager
def _denormals_flushed() -> Iterator[None]:
    """The weights of dead units decay into denormal numbers, which are slow. The setting is the thread's."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


class Learner:
    """Fits a model with AdamW, and keeps the running mean of its weights."""

    def __init__(self, examples: Samples, seed: int, threads: int) -> None:
        torch.set_num_threads(threads)
        torch.manual_seed(seed % 2**63)
        self._model = Model(torch.from_numpy(examples.features))
        self._mean_model = torch.optim.swa_utils.AveragedModel(self._model, multi_avg_fn=_update_mean)
        self._optimizer = torch.optim.AdamW(
            self._model.parameters(), betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True
        )

    @_denormals_flushed()
    def learn(self, parts: Sequence[Samples], trace: float, rate: float) -> float:
        """Go through the samples once, in random order. Returns the root mean square error in points."""
        features = [torch.from_numpy(part.features) for part in parts]
        targets = [
            torch.from_numpy(part.targets(self.outputs(part.features), trace)) / POINTS_A_UNIT
            for part in parts
        ]
        batches = math.ceil(sum(map(len, features)) / BATCH)
        rows = [torch.randperm(len(each)).tensor_split(batches) for each in features]
        self._optimizer.param_groups[0]["lr"] = rate
        squares = 0.0
        for batch in zip(*rows, strict=True):
            inputs = torch.cat([each.index_select(0, at) for each, at in zip(features, batch, strict=True)])
            wanted = torch.cat([each[at] for each, at in zip(targets, batch, strict=True)])
            outputs = self._model(inputs)
            self._optimizer.zero_grad()
            nn.functional.huber_loss(outputs, wanted, delta=LARGE_ERROR).backward()
            self._optimizer.step()
            self._mean_model.update_parameters(self._model)
            squares += float((outputs.detach() - wanted).square().sum())
        return POINTS_A_UNIT * math.sqrt(squares / sum(map(len, features)))

    def outputs(self, features: Any) -> Any:
        """What the weights that play put out, in points."""
        with torch.no_grad():
            chunks = torch.from_numpy(features).split(BATCH)
            return (POINTS_A_UNIT * torch.cat([self._mean_model(chunk) for chunk in chunks])).numpy()

    def weights(self) -> dict[str, Any]:
        return dict(self._mean_model.module.exported())


def _update_mean(means: Any, parameters: Any, count: Any) -> None:
    """Early on the mean spans only the last twentieth of the batches, so that it keeps up."""
    share = 1 / min(MEAN_OVER_BATCHES, 1 + int(count) / 20)
    for mean, parameter in zip(means, parameters, strict=True):
        mean.lerp_(parameter, share)
