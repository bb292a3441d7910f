#!/usr/bin/env python3
"""Measures how near a filter comes to llvmpipe's picture at 16 times the pixels, and its speed."""

from __future__ import annotations

import argparse
import math
import shlex
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from compare import PEER, PRODUCT, frame_times, pixels
from scenes import write_scene

WIDTH, HEIGHT, SUPERSAMPLING = 1920, 1080, 4


def squared_error(ours: Path, supersampled: Path) -> float:
    truth = np.array(Image.open(supersampled).reduce(SUPERSAMPLING), float)
    return float(np.square(pixels(ours) - truth).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--product", default=PRODUCT, help="command that draws a scene")
    parser.add_argument("--filters", nargs="+", default=["nearest", "bilinear", "best"])
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        scene = str(write_scene("duel", args.seed, folder))
        large = f"{WIDTH * SUPERSAMPLING}x{HEIGHT * SUPERSAMPLING}"
        truth = folder / "truth"
        untimed = ["--rounds", "0", "--filter", "bilinear", "--out", str(truth)]
        frame_times([*PEER, scene, "--size", large, *untimed])
        timed = [scene, "--size", f"{WIDTH}x{HEIGHT}", "--threads", "2", "--rounds", "4"]
        peer = frame_times([*PEER, *timed])
        for name in args.filters:
            out = folder / name
            command = [*shlex.split(args.product), *timed, "--filter", name, "--out", str(out)]
            ratio = peer.sum() / frame_times(command).sum()
            error = np.mean([squared_error(out / path.name, path) for path in truth.iterdir()])
            decibels = 10 * math.log10(255**2 / error)
            print(f"{name:8} {decibels:.1f} dB, at {ratio:.1f}x the speed of unfiltered llvmpipe")


if __name__ == "__main__":
    main()
