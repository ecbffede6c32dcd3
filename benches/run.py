"""Measures Pehra beside its peers, and rewrites the tables in docs/performance.md."""

import argparse
import importlib
import os
import sys
import time

from harness import results
from harness.effort import Effort

SECTIONS = [
    "default-model",
    "svm-accuracy",
    "svm-speed",
    "learners",
    "scale",
    "native",
    "browser",
    "extension",
    "finetune",
    "quantization",
]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)} [default: all]")
    parser.add_argument("--quick", action="store_true", help="try a tiny run, and keep nothing")
    parser.add_argument("--rounds", type=int, help="how often to repeat each timing")
    parser.add_argument("--page-only", action="store_true", help="write out the saved results")
    arguments = parser.parse_args()
    if unknown := sorted(set(arguments.sections) - set(SECTIONS)):
        parser.error(f"no section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}")
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    if arguments.page_only:
        results.rewrite_page()
        return
    # These would hold the peers to a slower kernel. Libraries read them as they load, which is
    # why a section is imported only below.
    for name in ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]:
        os.environ.pop(name, None)
    os.environ.update(TOKENIZERS_PARALLELISM="false", ORT_DISABLE_TELEMETRY="1")
    effort = Effort(arguments.quick, arguments.rounds)
    for section in arguments.sections or SECTIONS:
        print(f"Measuring {section}", file=sys.stderr)
        start = time.perf_counter()
        tables = importlib.import_module(f"sections.{section.replace('-', '_')}").measure(effort)
        print(*(table.markdown() for table in tables), sep="\n\n", end="\n\n", flush=True)
        print(f"{section} took {time.perf_counter() - start:.0f} s", file=sys.stderr)
        if not effort.quick:
            results.save(section, tables)
            results.rewrite_page()


if __name__ == "__main__":
    main()
