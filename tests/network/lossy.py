#!/usr/bin/env python3
"""lossy.py TAP_A TAP_B DELAY_MS LOSS_PERCENT SECONDS: a slow, lossy cable between two new taps.

Delay and loss apply each way; ARP is never lost. It ends by itself.
"""

import collections
import contextlib
import fcntl
import os
import random
import select
import struct
import sys
import time

TUNSETIFF = 0x400454CA
TAP_WITHOUT_HEADER = 0x1002
ARP = b"\x08\x06"


def open_tap(name: str) -> int:
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH", name.encode(), TAP_WITHOUT_HEADER))
    return tap


def carry(one: int, other: int, delay: float, loss: float, seconds: float) -> None:
    end = time.monotonic() + seconds
    rng = random.Random(1)
    queue: collections.deque[tuple[float, int, bytes]] = collections.deque()
    while (now := time.monotonic()) < end:
        while queue and queue[0][0] <= now:
            _, tap, frame = queue.popleft()
            with contextlib.suppress(OSError):  # That end is down.
                os.write(tap, frame)
        for tap in select.select([one, other], [], [], queue[0][0] - now if queue else 1)[0]:
            frame = os.read(tap, 65536)
            if frame[12:14] == ARP or rng.random() >= loss:
                queue.append((time.monotonic() + delay, other if tap == one else one, frame))


if __name__ == "__main__":
    delay_ms, loss_percent, seconds = map(float, sys.argv[3:6])
    carry(open_tap(sys.argv[1]), open_tap(sys.argv[2]), delay_ms / 1000, loss_percent / 100, seconds)
