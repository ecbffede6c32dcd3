"""The encoders in a page, against onnxruntime-web's int8, and the shipped models alone."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

from harness import encoders, node, posts
from harness.browsers import CHROMIUM, FIREFOX, Browser
from harness.effort import Effort
from harness.encoders import BITS, MBERT, MINILM, Encoder
from harness.machine import program_version
from harness.paths import ROOT
from harness.tables import Table, Target, compare, comparison_columns, quantity
from harness.timing import medians
from peers import onnx_int8

SPEED, LOADING = Target(1.3, 2), Target(2, 5)
# Each figure's title, unit and target.
FIGURES = {
    "short": ("short post", "ms", SPEED),
    "long": ("512-token post", "ms", SPEED),
    "firstVerdict": ("fetch to first verdict", "ms", LOADING),
    "memory": ("peak memory", "MB", LOADING),
    "download": ("download", "MB", None),
}
# Short and long posts: about a second of work in each case.
POST_COUNTS = {MBERT: (10, 1), MINILM: (24, 2)}
SHIPPED_POST_COUNTS = {"svm.pehra": (900, 40), "mbert.pehra": (24, 2)}
WARM_UP_POSTS = 3


def measure(effort: Effort) -> list[Table]:
    node.install_peers()
    browsers = [browser for browser in [CHROMIUM, FIREFOX] if is_installed(browser)]
    compared = [
        compare_encoder(browser, encoder, effort)
        for browser in browsers
        for encoder in encoders.to_measure(effort)
    ]
    return [*compared, shipped_models(browsers, effort)]


def is_installed(browser: Browser) -> bool:
    if browser.program is None:
        print(f"{browser.name} is not installed, so it is left out", file=sys.stderr)
    return browser.program is not None


def choose_posts(counts: tuple[int, int], encoder: Encoder, effort: Effort) -> dict[str, Any]:
    short_count, long_count = effort.pick(counts, (2, 1))
    first, *rest = posts.short_hindi(1 + WARM_UP_POSTS + short_count)
    return {
        "first": first,
        "warmUp": rest[:WARM_UP_POSTS],
        "short": rest[WARM_UP_POSTS:],
        "long": posts.long_hindi(long_count, encoder.tokenizer()),
    }


def peer_files(encoder: Encoder) -> dict[str, Path]:
    return {"/model": onnx_int8.model_file(encoder)} | {
        f"/{name}": encoder.checkpoint_file(name)
        for name in ["tokenizer.json", "tokenizer_config.json"]
    }


def compare_encoder(browser: Browser, encoder: Encoder, effort: Effort) -> Table:
    job, rounds = choose_posts(POST_COUNTS[encoder], encoder, effort), effort.rounds(3)
    peer = peer_files(encoder)
    sides = {"onnxruntime": partial(browser.measure, job | {"engine": "onnxruntime"}, peer)}
    for bits in BITS:
        files = {"/model": encoder.quantized_model(bits)}
        sides[bits] = partial(browser.measure, job | {"engine": "pehra"}, files)
    figures = medians(sides, rounds)
    rows = [
        compare(
            f"{bits}-bit, {title}",
            unit,
            figures["onnxruntime"][key],
            figures[bits][key],
            target if browser is CHROMIUM else None,
        )
        for bits in BITS
        for key, (title, unit, target) in FIGURES.items()
    ]
    columns = [
        f"{encoder.name} in {browser.name}",
        *comparison_columns("onnxruntime-web, int8")[1:],
    ]
    note = (
        f"{browser.name} {program_version(browser.program)}, {node.library('onnxruntime-web')}, "
        f"{node.library('@huggingface/tokenizers')}. {len(job['short'])} short posts of "
        f"{posts.mean_tokens(job['short'], encoder.tokenizer())} tokens on average. Pehra's "
        f"vocabulary is smaller than the peer's. Rounds: {rounds}."
    )
    return Table(columns, rows, note)


def shipped_models(browsers: list[Browser], effort: Effort) -> Table:
    sides, rounds = {}, effort.rounds(1)
    for name, counts in SHIPPED_POST_COUNTS.items():
        if (model := ROOT / "models" / name).exists():
            job = choose_posts(counts, MBERT, effort) | {"engine": "pehra"}
            for browser in browsers:
                sides[f"`{name}` in {browser.name}"] = partial(
                    browser.measure, job, {"/model": model}
                )
    rows = [
        [name, *(quantity(figures[key], unit) for key, (_, unit, _) in FIGURES.items())]
        for name, figures in medians(sides, rounds).items()
    ]
    columns = ["Shipped model", *(title.capitalize() for title, _, _ in FIGURES.values())]
    return Table(columns, rows, f"The shipped models have no peer. Rounds: {rounds}.")
