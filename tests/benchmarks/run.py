"""Runs the named benchmarks, or all of them, and prints Markdown tables."""

import sys

from bench_adapters import adapters
from bench_engine import engine
from bench_gate import gate, million, verdict
from bench_ink import ink
from bench_proof import games, patches, proof
from bench_releases import releases
from bench_start import package, start
from bench_text import text
from bench_workflow import workflow

BENCHMARKS = {
    each.__name__: each
    for each in (
        start,
        package,
        verdict,
        gate,
        million,
        engine,
        adapters,
        releases,
        proof,
        games,
        patches,
        text,
        workflow,
        ink,
    )
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join(BENCHMARKS)}")
    for name in names:
        BENCHMARKS[name]()
