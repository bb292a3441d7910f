#!/usr/bin/env python3
"""Times the game's renderer beside llvmpipe on the same scenes, and checks that the pictures agree."""

from __future__ import annotations

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from scenes import RECIPES, write_scene

PRODUCT = "cargo run --quiet --release -- bench --scene"
LEVELS = ["low", "medium", "high"]
PEER = [sys.executable, "-B", str(Path(__file__).with_name("llvmpipe.py"))]

# An independent scanline renderer stays within about 0.6, 0.1 % and 0.5 %; half resolution
# leaves 5 % to 19 % of the pixels off.
MAX_CELL_MEAN, MAX_CELLS_OFF, MAX_PIXELS_OFF = 1.5, 0.0015, 0.03


def pixels(path: Path) -> np.ndarray:
    return np.array(Image.open(path).convert("RGB"), np.int16)


def disagreement(ours: Path, theirs: Path) -> str | None:
    a, b = pixels(ours), pixels(theirs)
    if a.shape != b.shape:
        return f"{ours}: size {a.shape}, expected {b.shape}"
    rows, columns = a.shape[0] // 8, a.shape[1] // 8
    difference = (a - b)[: rows * 8, : columns * 8]
    cells = np.abs(difference.reshape(rows, 8, columns, 8, 3).mean((1, 3))).max(2)
    mean, cells_off = cells.mean(), (cells > 16).mean()
    pixels_off = (np.abs(difference).max(2) > 12).mean()
    if mean <= MAX_CELL_MEAN and cells_off <= MAX_CELLS_OFF and pixels_off <= MAX_PIXELS_OFF:
        return None
    return f"{ours}: cell mean {mean:.2f}, cells off {cells_off:.3%}, pixels off {pixels_off:.1%}"


def frame_times(command: list[str]) -> np.ndarray:
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return np.array(json.loads(output.splitlines()[-1])["frame_ms"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", nargs="+", choices=RECIPES, default=list(RECIPES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--threads", default="2")
    parser.add_argument("--filter", choices=["nearest", "bilinear"], default="nearest")
    parser.add_argument("--passes", type=int, default=2, help="times that the two sides alternate")
    parser.add_argument("--product", default=PRODUCT, help="command that draws a scene")
    parser.add_argument("--mean", type=float, default=0, help="least geometric mean ratio")
    parser.add_argument("--each", type=float, default=0, help="least ratio on any scene")
    parser.add_argument("--keep", type=Path, help="folder in which to keep scenes and pictures")
    parser.add_argument("--battle", action="store_true",
                        help="after duel, time the battle at each quality against llvmpipe's duel")
    args = parser.parse_args()

    ratios: list[float] = []
    faults: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.scenes:
            folder = (args.keep or Path(scratch)) / name
            scene = write_scene(name, args.seed, folder)
            timing = ["--size", args.size, "--threads", args.threads, "--rounds", "2"]
            common = [str(scene), "--filter", args.filter, *timing]
            sides = {"ours": shlex.split(args.product), "peer": PEER}
            times: dict[str, list[np.ndarray]] = {side: [] for side in sides}
            battles: dict[str, list[np.ndarray]] = {}
            for turn in range(args.passes):
                for side, command in sides.items():
                    out = [] if turn else ["--out", str(folder / side)]
                    times[side].append(frame_times(command + common + out))
                if args.battle and name == "duel":
                    bench = [word for word in sides["ours"] if word != "--scene"]
                    for level in LEVELS:
                        found = frame_times([*bench, *timing, "--quality", level])
                        battles.setdefault(level, []).append(found)
            ours, peer = (np.min(times[side], axis=0) for side in sides)
            pictures = [f"{i}.png" for i in range(len(peer))]
            checks = (disagreement(folder / "ours" / p, folder / "peer" / p) for p in pictures)
            faults += filter(None, checks)
            ratios.append(peer.sum() / ours.sum())
            print(f"{name:6} ours {ours.mean():7.2f} ms (worst {ours.max():7.2f})  "
                  f"llvmpipe {peer.mean():7.2f} ms  {ratios[-1]:5.2f}x", flush=True)
            for level, runs in battles.items():
                battle = np.min(runs, axis=0)
                print(f"{level:6} ours {battle.mean():7.2f} ms (worst {battle.max():7.2f})  "
                      f"{battle.mean() / peer.mean():.2f} of llvmpipe's duel "
                      f"(worst {battle.max() / peer.mean():.2f})", flush=True)

    mean = float(np.exp(np.log(ratios).mean()))
    for fault in faults:
        print(fault)
    print(f"{mean:.2f}x llvmpipe (least {min(ratios):.2f}x), {len(faults)} pictures disagree")
    return int(bool(faults) or mean < args.mean or min(ratios) < args.each)


if __name__ == "__main__":
    sys.exit(main())
