"""One training epoch in float32 NumPy, on one thread, as a speed to compare with.

Prints one line of JSON. The work is that of BenchmarkEpoch in core/train: SGD at
batch 32 on the cross-entropy, for a 784,784,1 ReLU network and the first 1,000
MNIST images. Unlike simbias, it multiplies by the pixels that are 0, and never
checks whether the network has fitted.
"""

import argparse
import gzip
import json
import os
import pathlib
import time

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np  # noqa: E402  (reads the thread count as it loads)

IMAGES, PIXELS, WIDTH, BATCH, RATE = 1000, 784, 784, 32, 0.01
CHUNK = pathlib.Path(__file__).resolve().parents[2] / "assets" / "data/mnist/train-0.idx.gz"


def read_mnist() -> tuple[np.ndarray, np.ndarray]:
    """Returns the first shipped chunk, which is an IDX array of images and then one of labels."""
    data = np.frombuffer(gzip.decompress(CHUNK.read_bytes()), np.uint8)
    images = data[16:16 + IMAGES * PIXELS].reshape(IMAGES, PIXELS)
    return images.astype(np.float32) / 255, (data[-IMAGES:] >= 5).astype(np.float32)


class Network:
    def __init__(self, random: np.random.Generator) -> None:
        self.w1, self.b1 = glorot(random, PIXELS, WIDTH), np.zeros(WIDTH, np.float32)
        self.w2, self.b2 = glorot(random, WIDTH, 1)[:, 0], np.float32(0)
        self.change = np.empty_like(self.w1)

    def step(self, x: np.ndarray, y: np.ndarray) -> float:
        """Descends the mean loss of a batch, and returns its summed loss."""
        hidden = x @ self.w1
        hidden += self.b1
        np.maximum(hidden, 0, out=hidden)
        output = hidden @ self.w2 + self.b2
        # The rate goes into the smallest array, to spare a pass over the weights.
        delta = (1 / (1 + np.exp(-output)) - y) * np.float32(RATE / len(y))
        back = np.outer(delta, self.w2)
        back *= hidden > 0
        self.w2 -= delta @ hidden
        self.b2 -= delta.sum()
        self.w1 -= np.matmul(x.T, back, out=self.change)
        self.b1 -= back.sum(axis=0)
        return float((np.logaddexp(0, output) - y * output).sum())


def glorot(random: np.random.Generator, fan_in: int, fan_out: int) -> np.ndarray:
    limit = (6 / (fan_in + fan_out)) ** 0.5
    return random.uniform(-limit, limit, (fan_in, fan_out)).astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=20, help="how many to time, after one to warm up")
    epochs = max(1, parser.parse_args().epochs)
    x, y = read_mnist()
    random = np.random.default_rng(1)
    network = Network(random)

    def epoch() -> float:
        batches = np.split(random.permutation(IMAGES), range(BATCH, IMAGES, BATCH))
        return sum(network.step(x[batch], y[batch]) for batch in batches) / IMAGES

    epoch()
    start = time.perf_counter()
    losses = [epoch() for _ in range(epochs)]
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds_per_epoch": seconds / epochs, "epochs": epochs, "loss": losses[-1]}))


if __name__ == "__main__":
    main()
