#!/usr/bin/env python3
"""Times cuFFT's exact, periodic Poisson solve through PyTorch, as a floor for a projection.

Usage: cufft.py [CELLS]...    It prints one JSON object for each size.
"""

import json
import math
import statistics
import sys

try:
    import torch
except ImportError:
    sys.exit("cufft.py: this needs PyTorch, with CUDA")

BATCHES = 7
CALLS = 20


def time_solve(cells: int) -> float:
    """The median milliseconds of one solve, replayed from a CUDA graph."""
    source = torch.randn(cells, cells, device="cuda")
    along = 2 * torch.cos(2 * math.pi * torch.arange(cells, device="cuda") / cells) - 2
    eigenvalues = along[:, None] + along[None, : cells // 2 + 1]
    eigenvalues[0, 0] = math.inf
    inverse = 1 / eigenvalues

    def solve() -> None:
        torch.fft.irfft2(torch.fft.rfft2(source) * inverse, s=(cells, cells))

    solve()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        solve()

    times: list[float] = []
    for _ in range(BATCHES):
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        start.record()
        for _ in range(CALLS):
            graph.replay()
        end.record()
        end.synchronize()
        times.append(start.elapsed_time(end) / CALLS)
    return statistics.median(times)


def main() -> None:
    if not torch.cuda.is_available():
        sys.exit("cufft.py: PyTorch finds no CUDA device")
    for word in sys.argv[1:] or ["4096", "8192"]:
        if not word.isdigit() or int(word) < 2:
            sys.exit(f"cufft.py: '{word}' is not a number of cells")
        print(json.dumps({"subject": "cufft", "size": word, "ms": round(time_solve(int(word)), 4)}))


if __name__ == "__main__":
    main()
