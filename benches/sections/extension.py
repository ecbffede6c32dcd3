"""The packed extension in Chromium, on long feeds, as www/tests/extension/bench measures it."""

import json
import subprocess

from harness.browsers import CHROMIUM
from harness.effort import Effort
from harness.machine import program_version
from harness.paths import ROOT
from harness.tables import Table, quantity, with_outcome
from harness.timing import Figures, medians

FEEDS = {"endless": "Endless feed", "whole": "All in one document"}
# Each figure's title and unit, then its limit and its goal.
FIGURES = {
    "warm": ("First screen judged, model loaded", "ms", 500, 150),
    "cold": ("First screen judged, background stopped", "ms", 2000, 700),
    "longestTask": ("Longest task on the page's thread", "ms", 50, None),
    "memory": ("Memory at the last post", "MB", 200, 100),
    "growth": ("Growth over the second half", "MB", None, None),
}


def measure(effort: Effort) -> list[Table]:
    posts, rounds = effort.pick(2000, 200), effort.rounds(3)
    figures = medians({"extension": lambda: run_once(posts)}, rounds)["extension"]
    rows = []
    for key, (title, unit, *limits) in FIGURES.items():
        values = [figures[f"{feed} {key}"] for feed in FEEDS]
        outcomes = [
            with_outcome(f"{limit:,} {unit}", max(values) <= limit) if limit else ""
            for limit in limits
        ]
        rows.append([title, *(quantity(value, unit) for value in values), *outcomes])
    note = f"Chromium {program_version(CHROMIUM.program)}, {posts:,} posts. Rounds: {rounds}."
    return [Table(["Extension", *FEEDS.values(), "Limit", "Goal"], rows, note)]


def run_once(posts: int) -> Figures:
    command = ["npm", "run", "--silent", "bench:extension", "--", str(posts)]
    by_feed = json.loads(subprocess.check_output(command, cwd=ROOT / "www"))
    return {f"{feed} {key}": by_feed[feed][key] for feed in FEEDS for key in FIGURES}
