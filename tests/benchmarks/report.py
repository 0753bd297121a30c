"""Timing side by side, and printing tables."""

from statistics import median
from time import perf_counter


def table(title, headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    print(
        f"### {title}\n", *(f"| {' | '.join(map(str, line))} |" for line in lines), "", sep="\n", flush=True
    )


def milliseconds(work):
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def side_by_side(works, rounds=30, seconds=3.0):
    """Each one's median time. They take turns, so that a busy moment on the machine slows all alike."""
    times, deadline = {name: [] for name in works}, perf_counter() + seconds
    for turn in range(rounds):
        for name, work in works.items():
            times[name].append(milliseconds(work))
        if turn >= 2 and perf_counter() > deadline:
            break
    return {name: median(taken) for name, taken in times.items()}


def verdict(value, goal, at_least=False, unit="x"):
    is_met = value >= goal if at_least else value <= goal
    return [
        f"{value:.3g}{unit}",
        f"{'at least' if at_least else 'at most'} {goal}{unit}",
        "yes" if is_met else "**no**",
    ]
