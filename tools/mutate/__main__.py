"""Report the share of planted faults that the pages catch, and that the whole suite catches."""

import argparse
import json
import os
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tools.mutate import mutants, subtle
from tools.mutate.runner import PAGES, STORED, TESTS, catches, survey
from tools.run_page import pages

RESULTS = Path("_build/mutants.json")
REASONS = Path(__file__).with_name("survivors.toml")
UNRELATED = {
    "test_packaging.py",
    "test_plots.py",
    "test_explorers.py",
    "test_checks.py",
    "test_editions.py",
}


def share(caught: int, total: int) -> str:
    return f"{caught} of {total} ({caught / total:.1%})"


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=400, help="the size of the sample")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--resume", action="store_true", help="skip what the pages caught last time"
    )
    options = parser.parse_args()
    sample, planted = mutants.sample(options.count, options.seed), subtle.faults()
    results: dict[str, str] = json.loads(RESULTS.read_text("utf-8")) if options.resume else {}
    RESULTS.parent.mkdir(exist_ok=True)
    files = [*Path("tests").glob("test_*.py"), *Path("tests/inference").glob("test_*.py")]
    files = [Path("partbook"), *(path for path in files if path.name not in UNRELATED)]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        page_jobs = list(pool.map(partial(survey, PAGES), pages([])))
        test_jobs = list(pool.map(partial(survey, TESTS), files))

        def judge(mutant: mutants.Mutant) -> str:
            if results.get(mutant.name) == "pages" or catches(PAGES, page_jobs, mutant):
                return "pages"
            if mutant in sample and catches(TESTS, test_jobs, mutant):
                return "tests"
            if mutant in sample and catches(STORED, page_jobs, mutant):
                return "nbval"
            return "survived"

        outcomes = {}
        for mutant, outcome in zip(
            sample + planted, pool.map(judge, sample + planted), strict=True
        ):
            outcomes[mutant] = outcome
            print(
                f"{outcome:9}{'formula' if mutant.formula else 'other':8}{mutant.name}", flush=True
            )
            RESULTS.write_text(
                json.dumps(results | {m.name: o for m, o in outcomes.items()}), "utf-8"
            )

    reasons = tomllib.loads(REASONS.read_text("utf-8"))
    survivors = [mutant.name for mutant in sample if outcomes[mutant] == "survived"]
    for name in survivors:
        print(f"\nSurvivor: {name}\n    {reasons.get(name, 'NO REASON IS RECORDED')}")
    formulas = [mutant for mutant in sample if mutant.formula]
    print()
    for title, group in [
        ("formulas and samplers", formulas),
        ("all", sample),
        ("subtle faults", planted),
    ]:
        caught = sum(outcomes[mutant] == "pages" for mutant in group)
        print(f"Caught by the pages alone, {title}: {share(caught, len(group))}")
    print(f"Caught by the whole suite, all: {share(len(sample) - len(survivors), len(sample))}")
    missed = any(outcomes[mutant] != "pages" for mutant in planted)
    return missed or any(name not in reasons for name in survivors)


if __name__ == "__main__":
    sys.exit(main())
