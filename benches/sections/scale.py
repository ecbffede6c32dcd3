"""How the time and memory of each command grow with its input."""

import csv
import random
import re
import subprocess
import time
from pathlib import Path

from harness import corpora, pehra
from harness.effort import Effort
from harness.paths import work_file
from harness.tables import Table, quantity

CORPUS = "indo-hatespeech"
FLAGGED = "hate,extreme"
POLL_SECONDS = 0.005
PIPELINE = """
data = { drop = { near_duplicates = true } }
[pipeline]
clean = ["lowercase", "punctuation"]
features = [{ kind = "words", longest = 2, min_posts = 2 }, { kind = "stylistic", weight = 0.3 }]
learner = { kind = "sgd" }
"""


def measure(effort: Effort) -> list[Table]:
    splits = [corpora.split(CORPUS, name) for name in ("train", "validation", "test")]
    rows = [row for split in splits for row in zip(split.texts, split.labels, strict=True)]
    rows = rows[:: effort.pick(1, 50)]
    model, recipe = work_file("scratch/scale.pehra"), work_file("scratch/scale.toml")
    recipe.write_text(PIPELINE)
    training = ["train", "--flag", FLAGGED, "--out", model]
    classifying = ["classify", "--format", "csv", "--input"]
    jobs = [
        ("`train`, a pipeline", [*training, "--config", recipe], len(rows)),
        ("`train`, the SVM", training, len(rows)),
        ("`eval`, that SVM", ["eval", "--model", model], len(rows)),
        (
            "`classify`, that SVM",
            ["classify", "--model", model, *classifying[1:]],
            effort.pick(100_000, 1000),
        ),
        ("`classify`, the default model", classifying, effort.pick(1500, 20)),
    ]
    table = []
    for name, arguments, posts in jobs:
        costs = [cost(*arguments, spliced(rows, count)) for count in (posts, 10 * posts)]
        times, peaks = zip(*costs, strict=True)
        cells = [quantity(it, "s") for it in times] + [quantity(it, "MB") for it in peaks]
        table.append([name, f"{posts:,}", *cells])
    columns = ["Command", "Posts", "Time", "At 10×", "Peak memory", "At 10×"]
    note = (
        f"One run each, on all cores. Indo-HateSpeech, the largest corpus, has {len(rows):,} rows. "
        "Each post here joins halves of two of them, so that few are copies. The pipeline drops "
        "near-duplicates and fits SGD to word n-grams and stylistic measures."
    )
    return [Table(columns, table, note)]


def spliced(rows: list[tuple[str, str]], count: int) -> Path:
    path, rng = work_file("scratch/scale.csv"), random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label"])
        for _ in range(count):
            (text, label), (other, _) = rng.choices(rows, k=2)
            first, second = text.split(), other.split()
            words = first[: len(first) // 2 + 1] + second[len(second) // 2 :]
            writer.writerow([" ".join(words), label])
    return path


def cost(*arguments: pehra.Argument) -> tuple[float, float]:
    """Seconds and megabytes. `wait4` would count this interpreter's memory as the command's."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(pehra.command(*arguments), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            if found := re.search(r"VmHWM:\s*(\d+)", status):
                peak = 1024 * int(found[1])
            time.sleep(POLL_SECONDS)
    if process.returncode != 0:
        raise SystemExit(f"{' '.join(process.args)} failed")
    return time.perf_counter() - start, peak / 1e6
