"""Runs the named benchmarks, or all of them, and prints Markdown tables."""

import sys

import bench_gate

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (bench_gate.verdict, bench_gate.gate, bench_gate.million)
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join(BENCHMARKS)}")
    for name in names:
        BENCHMARKS[name]()
