#!/usr/bin/env python3
"""The work of core/gp in NumPy and SciPy, on one thread, for the benchmark.

    gp.py fc  --m 2000 [FILE ...]    the kernel of one ReLU layer, then EP
    gp.py cnn --m 500  [FILE ...]    the CNN kernel; EP follows, but is not timed

Both take the first m images, sigmas of 1 and the step likelihood, and use the
algorithms and number formats of core/gp. The files are gzipped IDX arrays of
images and labels, by default the shipped MNIST. It prints JSON.
"""
import argparse
import gzip
import json
import os
import pathlib
import time

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np  # noqa: E402  (reads the thread count as it loads)
from scipy.linalg import blas, lapack  # noqa: E402
from scipy.special import erfcx, log_ndtr  # noqa: E402

TOLERANCE, MEAN_STEPS = 2e-4, 6
BEND = np.polynomial.Chebyshev.interpolate(
    lambda u: 2 / np.pi * (np.sqrt(u * (2 - u)) - (1 - u) * np.arccos(1 - u)) / u**1.5, 6, [0, 1]
).convert(kind=np.polynomial.Polynomial, domain=[-1, 1]).coef.astype(np.float32)


def read(paths: list[pathlib.Path], m: int) -> tuple[np.ndarray, np.ndarray]:
    images: list[np.ndarray] = []
    labels: list[np.ndarray] = []
    for path in paths:
        data = gzip.open(path).read()
        while data:
            shape = np.frombuffer(data, ">u4", data[3], 4).astype(int)
            start, size = 4 + 4 * len(shape), shape.prod()
            (labels if len(shape) == 1 else images).append(np.frombuffer(data, np.uint8, size, start).reshape(shape))
            data = data[start + size:]
    return (np.concatenate(images)[:m] / 255).astype(np.float32), np.where(np.concatenate(labels)[:m] >= 5, 1.0, -1.0)


def dense_kernel(images: np.ndarray) -> np.ndarray:
    """The lower triangle, a band of rows at a time so that the temporaries stay in cache."""
    x = images.reshape(len(images), -1).astype(np.float64)
    k = blas.dsyrk(1 / x.shape[1], x.T, trans=1).T
    sd = np.sqrt(1 + k.diagonal())
    for top in range(0, len(k), 32):
        band = k[top:top + 32, :top + 32]
        scale = np.outer(sd[top:top + 32], sd[:top + 32])
        cos = np.minimum((band + 1) / scale, 1)
        band[:] = 1 + scale * (np.sqrt(1 - cos * cos) + np.arccos(-cos) * cos) / (2 * np.pi)
    return np.tril(k)


def window_sums(maps: np.ndarray, size: int) -> np.ndarray:
    """Maps are rows by columns by images, so that every slice is a long run of memory."""
    if size == 2:
        out = maps.copy()
        out[:-1] += maps[1:]
        out[:, :-1] += out[:, 1:]
        return out
    rows = maps[:-4] + maps[1:-3]
    for i in range(2, 5):
        rows += maps[i:len(maps) - 4 + i]
    out = rows[:, :-4] + rows[:, 1:-3]
    for i in range(2, 5):
        out += rows[:, i:rows.shape[1] - 4 + i]
    return out


def conv_kernel(images: np.ndarray, width: int = 48) -> np.ndarray:
    """Follows squared distances through the layers in float32, for one image against a block."""
    x = np.ascontiguousarray(images.transpose(1, 2, 0))
    v: np.ndarray = x.astype(np.float64) ** 2
    layers = []
    for size in (5, 2, 5, 2):
        v = 1 + window_sums(v, size)
        layers.append((size, np.sqrt(v).astype(np.float32), (v**-0.5).astype(np.float32)))
    variance = 1 + v.mean((0, 1))
    k = np.zeros((len(images), len(images)))
    for left in range(0, len(k), width):
        block = slice(left, left + width)
        y, others = x[..., block].copy(), [(sd[..., block].copy(), over[..., block].copy()) for _, sd, over in layers]
        for i in range(left, len(k)):
            d = np.square(y - x[..., i, None])
            for (size, sd, over), (sd_y, over_y) in zip(layers, others):
                d = window_sums(d, size)
                turn = sd_y - sd[..., i, None]
                np.abs(np.subtract(d, np.square(turn, out=turn), out=turn), out=turn)
                turn *= 0.5
                u = over_y * over[..., i, None]
                u *= turn
                p = u * BEND[6]
                for c in BEND[5:0:-1]:
                    p += c
                    p *= u
                p += BEND[0]
                p *= np.sqrt(u, out=u)
                p *= turn
                d -= p
            k[i, block] = (variance[i] + variance[block] - d.sum(0).sum(0, dtype=np.float64) / (len(d) * d.shape[1])) / 2
    return np.tril(k)


def truncated(z: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    ratio = np.sqrt(2 / np.pi) / erfcx(-z / np.sqrt(2))
    return ratio, z + ratio, 1 - ratio * (z + ratio)


def propagate(k: np.ndarray, y: np.ndarray) -> tuple[float, int]:
    """Parallel EP on the lower triangle k, as in core/gp/ep.go: 2m³/3 operations a sweep."""
    scale = y / np.sqrt(k.diagonal())
    k *= scale
    k *= scale[:, None]
    np.fill_diagonal(k, 0)
    b = np.abs(k)
    v = 1 - np.maximum(b.max(0), b.max(1)) ** 2
    v = np.maximum(v, max(np.sort(v)[len(v) // 2], 1e-10))
    tau, mean, step, last = 1 / v, np.sqrt(v), 1.0, np.inf

    def solve(x: np.ndarray) -> np.ndarray:
        return root * blas.dtrmv(inverse, blas.dtrmv(inverse, root * x, trans=1))

    def gap(alpha: np.ndarray, mean: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        ratio, _, variance = truncated((mean - alpha / tau - v * alpha) / sd)
        return (ratio - sd * alpha) * np.sqrt(1 + v * tau), variance * (1 + v * tau)

    def squares(length: float) -> float:
        return np.square(gap(alpha + length * response, mean + length * move)[0]).sum()

    for sweep in range(1, 201):
        root = np.sqrt(tau)
        np.multiply(k, root, out=b)
        b *= root[:, None]
        np.fill_diagonal(b, 1 + tau)
        factor, _ = lapack.dpotrf(b.T, clean=0, overwrite_a=1)
        pivot = factor.diagonal() ** 2
        np.fill_diagonal(b, 0)
        excess = tau - np.einsum("ij,ij->i", b, b)
        np.fill_diagonal(b, np.sqrt(pivot))
        inverse, _ = lapack.dtrtri(factor, overwrite_c=1)
        np.fill_diagonal(b, 0)
        below = np.einsum("ij,ij->j", b, b)
        np.fill_diagonal(b, pivot**-0.5)
        v = (excess / pivot - below) / ((1 / pivot + below) * tau)
        sd, alpha = np.sqrt(v), solve(mean)
        for _ in range(MEAN_STEPS):
            shift = gap(alpha, mean)[0]
            if shift @ shift < TOLERANCE / 10:
                break
            move = shift * np.sqrt(1 / v + tau) / tau
            response, length = solve(move), 1.0
            while length > 0.1 and squares(0.7 * length) < squares(length):
                length *= 0.7
            if not squares(length) < shift @ shift:
                break
            alpha, mean = alpha + length * response, mean + length * move
        shift, ratio = gap(alpha, mean)
        mismatch = (shift**2 + ratio - 1 - np.log(ratio)).sum() / 2
        h = mean - alpha / tau - v * alpha
        if mismatch < TOLERANCE:
            return (log_ndtr(h / sd) + (np.log1p(v * tau) - alpha * h - np.log(pivot)) / 2).sum(), sweep
        step, last = max(0.7 * step, 0.2) if mismatch > 0.7 * last else min(1.1 * step, 1), mismatch
        ratio, cut, variance = truncated(h / sd)
        kept, added = (1 - step) * tau, np.maximum(step * ratio * cut / (variance * v), 1e-40)
        tau, mean = kept + added, (kept * mean + added * (h + sd / cut)) / (kept + added)
    raise SystemExit("EP did not converge")


def main() -> None:
    shipped = pathlib.Path(__file__).resolve().parents[2] / "assets/data/mnist"
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("net", choices=["fc", "cnn"])
    parser.add_argument("--m", type=int, required=True)
    parser.add_argument("files", nargs="*")
    args = parser.parse_intermixed_args()
    images, y = read(args.files or sorted(shipped.glob("train-*.idx.gz")), args.m)

    start = time.perf_counter()
    k = dense_kernel(images) if args.net == "fc" else conv_kernel(images)
    kernel_seconds = time.perf_counter() - start
    log_pu, sweeps = propagate(k, y)
    seconds = time.perf_counter() - start if args.net == "fc" else kernel_seconds
    print(json.dumps({"seconds": seconds, "kernel_seconds": kernel_seconds, "log_pu": log_pu, "sweeps": sweeps}))


if __name__ == "__main__":
    main()
