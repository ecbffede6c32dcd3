"""Macro-F1 and speed of the classical learners and their peers, on the same features."""

import json
import os
import statistics
import subprocess
import sys
import time
import warnings
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.datasets import dump_svmlight_file
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.preprocessing import LabelEncoder

from harness import corpora, json_lines
from harness.effort import Effort
from harness.machine import library
from harness.paths import ROOT, work_file
from harness.tables import Table, Target, compare, with_outcome
from peers import sklearn_learners
from peers.sklearn_learners import Learner, Matrix

KINDS = [
    "linear_svm", "kernel_svm", "logistic", "ridge", "perceptron", "sgd", "passive_aggressive",
    "multinomial_bayes", "bernoulli_bayes", "neighbours", "centroid", "tree", "forest", "boosting",
    "mlp", "vote",
]  # fmt: skip
SEEDED = {"linear_svm", "perceptron", "sgd", "passive_aggressive", "tree", "forest", "mlp"}
VOTERS = ["logistic", "bernoulli_bayes", "kernel_svm"]
LARGEST_LOSS = 0.015
SPEED = Target(floor=1, goal=3)
# As wide as word vectors, and as an encoder's states.
DENSE_COLUMNS = [100, 768]
WARM_UP_ROWS = 50
# scikit-learn's MLP updates every weight in every step, so its full 200 epochs would take minutes.
SPARSE_EPOCHS, DENSE_EPOCHS = 20, 200

# The seconds that fitting and predicting took, and the predictions.
Run = tuple[float, list[int]]


@dataclass(frozen=True)
class Split:
    rows: Matrix
    truths: np.ndarray
    path: Path


def measure(effort: Effort) -> list[Table]:
    train, test = corpora.train_and_test("bd-shs")
    step = effort.pick(1, 15)
    labels = LabelEncoder().fit(train.labels)
    truths = [labels.transform(split.labels[::step]) for split in (train, test)]
    # The default pattern, \w+, would split Indic words at their vowel signs.
    words = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), min_df=2, dtype=np.float32)
    sparse = [words.fit_transform(train.texts[::step]), words.transform(test.texts[::step])]
    sparse = [rows.sorted_indices() for rows in sparse]
    seeds = list(range(effort.rounds(5)))
    tables = [table("TF-IDF of word 1–2-grams", *written(sparse, truths), SPARSE_EPOCHS, seeds)]
    for columns in DENSE_COLUMNS:
        svd = TruncatedSVD(min(columns, *sparse[0].shape), random_state=0).fit(sparse[0])
        dense = [np.ascontiguousarray(svd.transform(rows)) for rows in sparse]
        tables.append(table("The SVD of that TF-IDF", *written(dense, truths), DENSE_EPOCHS, seeds))
    return tables


def written(matrices: list[Matrix], truths: list[np.ndarray]) -> list[Split]:
    paths = [work_file(f"scratch/{name}.svmlight") for name in ("train", "test")]
    splits = [Split(*parts) for parts in zip(matrices, truths, paths, strict=True)]
    for split in splits:
        dump_svmlight_file(split.rows, split.truths, str(split.path))
    return splits


def table(features: str, train: Split, test: Split, epochs: int, seeds: list[int]) -> Table:
    columns = ["Learner", "Peer's F1", "Pehra's F1", "F1 floor"]
    columns += ["Peer's time", "Pehra's time", "Ratio", "Floor", "Goal"]
    settings = {"mlp": {"epochs": epochs}, "vote": {"members": [{"kind": kind} for kind in VOTERS]}}
    rows = [compare_on({"kind": k, **settings.get(k, {})}, train, test, seeds) for k in KINDS]
    note = (
        f"{features}: {train.rows.shape[1]:,} columns, {len(train.truths):,} BD-SHS posts to fit "
        f"and {len(test.truths):,} to predict. Mean macro-F1 and median time for both steps, over "
        f"{len(seeds)} seeds where the seed matters. The MLP has at most {epochs} epochs. The peer "
        f"is {library('scikit-learn')}, and for boosting {library('xgboost-cpu')}."
    )
    return Table(columns, rows, note)


def compare_on(learner: Learner, train: Split, test: Split, seeds: list[int]) -> list[str]:
    kind = learner["kind"]
    print(f"  {kind}", file=sys.stderr)
    seeds = seeds if kind in SEEDED else seeds[:1]
    peer_f1, peer_time = summary(peer_runs(learner, train, test, seeds), test)
    our_f1, our_time = summary(pehra_runs(learner, train, test, seeds), test)
    name, *speed = compare(f"`{kind}`", "ms", peer_time, our_time, SPEED)
    floor = with_outcome(f"-{LARGEST_LOSS}", our_f1 >= peer_f1 - LARGEST_LOSS)
    return [name, f"{peer_f1:.3f}", f"{our_f1:.3f}", floor, *speed]


def summary(runs: list[Run], test: Split) -> tuple[float, float]:
    """The mean macro-F1 and the median milliseconds."""
    scores = [f1_score(test.truths, predicted, average="macro") for _, predicted in runs]
    return statistics.mean(scores), 1000 * statistics.median(seconds for seconds, _ in runs)


def peer_runs(learner: Learner, train: Split, test: Split, seeds: list[int]) -> list[Run]:
    def run(seed: int, rows: Matrix, truths: np.ndarray, queries: Matrix) -> Run:
        start = time.perf_counter()
        predicted = sklearn_learners.build(learner, seed).fit(rows, truths).predict(queries)
        return time.perf_counter() - start, predicted.tolist()

    with warnings.catch_warnings():
        # About epochs running out, and about constant columns among the few rows below.
        warnings.simplefilter("ignore")
        # Starts the peer's threads and processes before the clock.
        few = slice(None, None, len(train.truths) // WARM_UP_ROWS)
        run(0, train.rows[few], train.truths[few], test.rows[few])
        return [run(seed, train.rows, train.truths, test.rows) for seed in seeds]


def pehra_runs(learner: Learner, train: Split, test: Split, seeds: list[int]) -> list[Run]:
    lines = output_of(program(), train.path, test.path, json.dumps(learner), *map(str, seeds))
    return [(run["seconds"], run["predictions"]) for run in json_lines.parse(lines)]


@cache
def program() -> str:
    """Builds benches/learners.rs, unless PEHRA_LEARNERS_BIN names a build of it."""
    if given := os.environ.get("PEHRA_LEARNERS_BIN"):
        return given
    build = ["cargo", "bench", "--bench", "learners", "--no-run", "--message-format", "json"]
    built = (message for message in json_lines.parse(output_of(*build)) if "executable" in message)
    return next(m["executable"] for m in built if m["target"]["kind"] == ["bench"])


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
