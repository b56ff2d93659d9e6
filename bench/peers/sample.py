"""The `sample` experiment in batched float32 NumPy, on one thread, as a speed to compare with.

Prints one line of JSON. Like simbias, it draws Gaussian parameters, evaluates
every input and counts the functions. Unlike simbias, it computes no LZ complexity.
"""

import argparse
import collections
import json
import os
import time
from typing import Any, Callable

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np  # noqa: E402  (reads the thread count as it loads)


def activation_named(name: str) -> Callable[[np.ndarray], np.ndarray]:
    """Returns a function that applies the activation in place."""
    if name == "relu":
        return lambda x: np.maximum(x, 0, out=x)
    if name == "tanh":
        return lambda x: np.tanh(x, out=x)
    if name in ("sin", "sign"):
        return lambda x: getattr(np, name)(x, out=x)
    if name == "leaky":
        return lambda x: np.maximum(x, x * np.float32(0.1), out=x)
    if name == "linear":
        return lambda x: x
    from scipy.special import erf, ndtr

    if name == "gelu":
        return lambda x: np.multiply(x, ndtr(x), out=x)
    return lambda x: erf(x, out=x)


def normalize(z: np.ndarray, axis: int) -> np.ndarray:
    """Layer norm along an axis, in place."""
    z -= z.mean(axis, keepdims=True)
    z *= 1 / np.sqrt(np.square(z).mean(axis, keepdims=True) + np.float32(1e-5))
    return z


def pack(outputs: np.ndarray) -> list[bytes]:
    tables = np.packbits(outputs > 0, axis=1, bitorder="little")
    return tables.view(f"V{tables.shape[1]}").ravel().tolist()


class Sampler:
    """Draws networks a batch at a time, into arrays that it keeps."""

    def __init__(self, args: argparse.Namespace, batch: int) -> None:
        shape = [int(width) for width in args.shape.split(",")]
        self.args, self.batch = args, batch
        self.activation = activation_named(args.activation)
        self.random = np.random.Generator(np.random.SFC64(args.seed))
        count = 2 ** shape[0]
        self.inputs = np.ones((shape[0] + 1, count), np.float32)
        self.inputs[:-1] = np.arange(count) >> np.arange(shape[0])[:, None] & 1
        # Values end with a row of ones, so that one product adds the biases too.
        self.layers = [
            (np.empty((batch, out, fan_in + 1), np.float32), self.scales(fan_in), np.ones((batch, out + 1, count), np.float32))
            for fan_in, out in zip(shape, shape[1:])
        ]

    def scales(self, fan_in: int) -> np.ndarray:
        weight = self.args.sigma_w / (fan_in**0.5 if self.args.weight_scale == "fan-in" else 1)
        bias = self.args.sigma_b / (fan_in**0.5 if self.args.bias_scale == "fan-in" else 1)
        return np.array([weight] * fan_in + [bias], np.float32)

    def draw(self) -> list[bytes]:
        """Returns a batch of truth tables, as bytes."""
        values, link = self.inputs, None
        for layer, (parameters, scales, sums) in enumerate(self.layers):
            self.random.standard_normal(out=parameters, dtype=np.float32)
            parameters *= scales
            np.matmul(parameters, values, out=sums[:, :-1])
            if layer < len(self.layers) - 1:
                if link is not None:
                    sums += link
                if self.args.residual == "on" and layer < len(self.layers) - 2:
                    link = sums.copy()
                if self.args.norm == "layer":
                    normalize(sums[:, :-1], 1)
                self.activation(sums)
                sums[:, -1] = 1
            values = sums
        return pack(values[:, 0])


class Transformer(Sampler):
    """Draws transformers, with the tokens of all inputs as the rows of one product."""

    def normals(self, *shape: int) -> np.ndarray:
        return self.random.standard_normal((self.batch, *shape), np.float32)

    def linear(self, x: np.ndarray, units: int, biased: bool) -> np.ndarray:
        scales = self.scales(x.shape[-1])
        y = x @ (self.normals(x.shape[-1], units) * scales[0])
        if biased:
            y += self.normals(1, units) * scales[-1]
        return y

    def draw(self) -> list[bytes]:
        n, *widths, _ = (int(width) for width in self.args.shape.split(","))
        d, by_input = widths[0], (self.batch, 2**n, n, widths[0])
        z = (self.normals(2, d)[:, self.inputs[:-1].T.astype(int)] + self.normals(1, n, d)).reshape(self.batch, -1, d)
        for _ in widths:
            x = normalize(z.copy(), -1)
            q, k, v = (self.linear(x, d, False).reshape(by_input) for _ in range(3))
            scores = q @ k.swapaxes(-1, -2) * np.float32(d**-0.5)
            weights = np.exp(scores - scores.max(-1, keepdims=True))
            weights /= weights.sum(-1, keepdims=True)
            z += self.linear((weights @ v).reshape(z.shape), d, False)
            z += self.linear(self.activation(self.linear(normalize(z.copy(), -1), 2 * d, True)), d, True)
        return pack(self.linear(normalize(z, -1).reshape(by_input).mean(2), 1, True)[..., 0])


def measure(args: argparse.Namespace, batch: int, seconds: float) -> dict[str, Any]:
    sampler, draws = (Transformer if args.net == "transformer" else Sampler)(args, batch), 0
    counts: collections.Counter[bytes] = collections.Counter()
    sampler.draw()
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds or draws == 0:
        counts.update(sampler.draw())
        draws += batch
    return {
        "draws_per_second": draws / elapsed,
        "draws": draws,
        "distinct": len(counts),
        "top_probability": max(counts.values()) / draws,
        "batch": batch,
        "numpy": np.__version__,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", default="7,40,40,1")
    parser.add_argument("--activation", choices=["relu", "tanh", "erf", "leaky", "gelu", "sin", "sign", "linear"], default="relu")
    parser.add_argument("--net", choices=["fc", "transformer"], default="fc")
    parser.add_argument("--residual", choices=["off", "on"], default="off")
    parser.add_argument("--norm", choices=["none", "layer"], default="none")
    parser.add_argument("--sigma-w", type=float, default=1)
    parser.add_argument("--sigma-b", type=float, default=1)
    parser.add_argument("--weight-scale", choices=["fan-in", "none"], default="fan-in")
    parser.add_argument("--bias-scale", choices=["fan-in", "none"], default="fan-in")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--batch", type=int, help="networks at a time (default: the fastest in a short trial)")
    args = parser.parse_args()
    batch = args.batch or max([4, 16, 64, 256], key=lambda size: measure(args, size, 0.2)["draws_per_second"])
    print(json.dumps(measure(args, batch, args.seconds)))


if __name__ == "__main__":
    main()
