#!/usr/bin/python3
"""Counts the rulings of `dacey gate`, with its default settings, on the programs in gate/.

    gate-accuracy.py DACEY LOG [SECONDS [ROW...]]

Each program is gated against itself and against a slower variant, on two CPUs that are idle or
shared with eight bursty processes. Each gate adds a line to LOG, and a later call goes on from
there, so the half hour that it all takes can be cut into pieces of SECONDS. A ROW such as "Java
itself idle" keeps to the rows whose names have those words. It prints the table of all of LOG.
"""
import json
import multiprocessing
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

PROGRAMS = Path(__file__).resolve().parent / "gate"
BURSTY_PROCESSES = 8
LONGEST_BURST = 0.2  # seconds; a process works, and then rests, for a random time up to this


class Row(NamedTuple):
    program: str
    candidate: str
    machine: str
    gates: int
    source: str
    workload: str  # flags for `dacey gen open`
    constants: dict[str, int]  # of both programs
    change: dict[str, int]  # of the candidate
    at_once: int  # gates; two if each needs only one CPU
    metric: str = "auto"

    def name(self) -> str:
        return f"{self.program} {self.candidate} {self.machine}"


def plan() -> list[Row]:
    """The slower variants are meant to take 9% more, with their start-up."""
    programs: list[tuple[str, int, str, str, dict[str, int], int, int]] = [
        ("C", 100, "search.c", "--cases 28", {}, 109, 2),
        ("short", 10, "search.c", "--cases 2 --size 14", {}, 115, 2),
        ("memory-bound", 4, "search.c", "--cases 4", {"TABLE_BITS": 23}, 117, 2),
        ("Python", 4, "search.py", "--cases 1 --size 10", {}, 127, 2),
        ("Java", 2, "Search.java", "--cases 30", {}, 125, 1)]
    rows = []
    for machine in "idle", "loaded":
        for program, gates, source, workload, constants, searches, at_once in programs:
            for candidate, change in ("itself", constants), ("slower", {"SEARCHES": searches}):
                rows.append(Row(program, candidate, machine, gates, source, workload, constants,
                                change, at_once))
        rows += [row._replace(program="Java (cpu)", metric="cpu", at_once=2) for row in rows[-2:]]
        rows.append(Row("C", "stalling", machine, 4, "search.c", "--cases 4", {},
                        {"STALL_MS": 200}, 2))
    return rows


def write_variant(source: str, constants: dict[str, int], folder: Path) -> Path:
    text = (PROGRAMS / source).read_text()
    for name, value in constants.items():
        text, count = re.subn(rf"\b{name} = \d+", f"{name} = {value}", text)
        assert count == 1, name
    folder.mkdir()
    (folder / source).write_text(text)
    return folder / source


def work_in_bursts(seed: int) -> None:
    chance = random.Random(seed)
    while True:
        end = time.monotonic() + chance.uniform(0, LONGEST_BURST)
        while time.monotonic() < end:
            pass
        time.sleep(chance.uniform(0, LONGEST_BURST))


def gate(dacey: str, row: Row, seed: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        cases = Path(scratch, "cases.in")
        cases.write_bytes(subprocess.check_output([dacey, "gen", "open", *row.workload.split()]))
        base = write_variant(row.source, row.constants, Path(scratch, "old"))
        candidate = write_variant(row.source, row.constants | row.change, Path(scratch, "new"))
        started = time.monotonic()
        done = subprocess.run(
            [dacey, "gate", str(cases), "--base-program", str(base), "--candidate-program",
             str(candidate), "--metric", row.metric, "--seed", str(seed), "--json", "-"],
            capture_output=True, text=True, check=False)
        seconds = time.monotonic() - started
    if done.returncode not in (0, 1) or "ratio" not in json.loads(done.stdout)["results"][0]:
        sys.exit(f"{row.name()}: {done.stdout}{done.stderr}")
    result: dict[str, Any] = json.loads(done.stdout)["results"][0]
    return result | {"row": row.name(), "seed": seed, "seconds": seconds}


def read_log(log: Path, row: Row) -> list[dict[str, Any]]:
    gates = [json.loads(line) for line in log.read_text().splitlines()]
    return [gate for gate in gates if gate["row"] == row.name()]


def measure(dacey: str, row: Row, log: Path, deadline: float) -> None:
    def log_gate(seed: int) -> None:
        if time.monotonic() < deadline:
            line = json.dumps(gate(dacey, row, seed))
            with log.open("a") as file:
                file.write(line + "\n")

    seeds = set(range(row.gates)) - {gate["seed"] for gate in read_log(log, row)}
    is_loaded = bool(seeds) and row.machine == "loaded" and time.monotonic() < deadline
    load = [multiprocessing.Process(target=work_in_bursts, args=(random.getrandbits(32),))
            for _ in range(BURSTY_PROCESSES * is_loaded)]
    try:
        for process in load:
            process.start()
        with ThreadPoolExecutor(row.at_once) as pool:
            list(pool.map(log_gate, sorted(seeds)))
    finally:
        for process in load:
            process.terminate()


def print_table(rows: list[Row], log: Path) -> None:
    print("| program | candidate | machine | a run | change in total | in CPU time | pass "
          "| inconclusive | regression | a gate | the longest |")
    print("|---|---|---|--:|--:|--:|--:|--:|--:|--:|--:|")
    for row in rows:
        gates = read_log(log, row)
        if not gates:
            continue
        run_ms, total, seconds = (statistics.median(gate[key] for gate in gates)
                                  for key in ("base_ns", "total_ratio", "seconds"))
        counts = [sum(value in (gate["metric"], gate["status"]) for gate in gates)
                  for value in ("cpu", "pass", "inconclusive", "regression")]
        print("|", " | ".join([
            row.program, row.candidate, row.machine, f"{run_ms / 1e6:.1f} ms", f"{total - 1:+.1%}",
            *map(str, counts), f"{seconds:.1f} s",
            f"{max(gate['seconds'] for gate in gates):.1f} s"]), "|")


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    log = Path(sys.argv[2])
    log.touch()
    deadline = time.monotonic() + float(sys.argv[3] if len(sys.argv) > 3 else "inf")
    wanted = [set(words.split()) for words in sys.argv[4:] or [""]]
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    for row in plan():
        if any(words <= set(row.name().split()) for words in wanted):
            measure(sys.argv[1], row, log, deadline)
    print_table(plan(), log)


if __name__ == "__main__":
    main()
