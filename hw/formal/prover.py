"""Unbounded proofs of a subject's assertions, and traces to its covers, with ABC.

If any assertion can fail, one fails first. So each may assume that all held in every earlier cycle.
Induction takes those that it can, which is how sums and pointers are proved, and PDR takes the rest.
"""

import itertools
import json
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from aig import TO_GATES, Graph, Model
from subject import Subject

from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest

SECONDS = (1, 3, 10, 60, 300)  #: for each try at PDR
SEARCH_SECONDS = 900
DEEPEST = 200  #: the most cycles in a search for a trace
_METHOD = digest(*(Path(__file__).with_name(f"{n}.py").read_bytes() for n in ("aig", "prover", "subject")))


class Refuted(AssertionError):
    """An assertion fails in a trace from the initial state."""


class Undecided(AssertionError):
    """There is neither a proof nor a trace, or a cover was not reached."""


@dataclass(frozen=True)
class Proof:
    by_induction: list[str]
    by_pdr: list[str]
    covers: dict[str, int]  #: the first cycle that reaches each


def prove(subject: Subject, *, steps: int = 5, only: str = "*") -> Proof:
    """Prove the assertions for all time, and reach every cover. `steps` is the depth of the induction.

    With a pattern in `only`, the other assertions are neither proved nor assumed. That is for one that
    is thought to fail, so a plain search for a trace goes deeper before PDR starts.
    """

    def build(folder: Path) -> dict[str, Any]:
        netlist = subject.netlist(TO_GATES)
        netlist.cells = [c for c in netlist.cells if c.type != "$assert" or fnmatch(c.name, only)]
        model = Model(netlist)
        if not (model.asserts and model.covers):
            raise Undecided(f"{netlist.top} needs an assertion and a cover")
        inductive = _inductive(folder, Model(netlist, any_state=True), steps)
        rest = [name for name in model.asserts if name not in inductive]
        broken = {name: model.both(model.legal, holds ^ 1) for name, holds in model.asserts.items()}
        base = steps if only == "*" else max(steps, 50)
        if failed := _search(folder, model, broken, base) or _pdr(folder, model, rest):
            return {"failed": failed}
        goals = {name: model.both(model.legal, holds) for name, holds in model.covers.items()}
        reached = _search(folder, model, goals, DEEPEST)
        if missed := goals.keys() - reached.keys():
            raise Undecided(f"no trace of {DEEPEST} cycles reaches {', '.join(sorted(missed))}")
        return {"by_induction": inductive, "by_pdr": rest, "covers": reached}

    verdict = remembered(subject, build, _METHOD, str(steps), only)
    if "failed" in verdict:
        raise Refuted(", ".join(f"{name} fails in cycle {n}" for name, n in verdict["failed"].items()))
    return Proof(**verdict)


def remembered(subject: Subject, build: Callable[[Path], Any], *settings: str) -> Any:
    """What `build` gives, from the cache if neither the subject nor the settings have changed."""

    def save(folder: Path) -> None:
        (folder / "verdict.json").write_text(json.dumps(build(folder)), encoding="utf-8")

    folder = cached("proof", digest(subject.fingerprint(), *settings), save)
    return json.loads((folder / "verdict.json").read_bytes())


def _inductive(folder: Path, model: Model, steps: int) -> list[str]:
    """The assertions that hold after any `steps` cycles in which all held, from any state."""
    due = model.first_cycle
    for _ in range(steps):
        due = model.latch(due)
    given = model.all([due, model.legal, model.so_far(model.all(model.asserts.values()))])
    broken = {name: model.both(given, _fails_first(model, name)) for name in model.asserts}
    failed = _search(folder, model, broken, steps + 1)
    return [name for name in broken if name not in failed]


def _fails_first(model: Model, name: str) -> int:
    """Within one cycle, the lemmas come before the other assertions."""
    lemmas = (
        [] if "lemma_" in name else [holds for other, holds in model.asserts.items() if "lemma_" in other]
    )
    return model.all([model.asserts[name] ^ 1, *lemmas])


def _pdr(folder: Path, model: Model, names: list[str]) -> dict[str, int]:
    """Nothing if these assertions always hold, or else one that fails, with the cycle.

    Some need the others assumed, and some are far quicker without, so the two ways take turns.
    """
    # To assume an assertion about a payload would only drag the datapath in.
    earlier = model.so_far(model.all(holds for name, holds in model.asserts.items() if "payload" not in name))
    unsettled = list(names)
    for seconds, helped in itertools.product(SECONDS, (False, True)):
        for name in list(unsettled):
            fails = model.both(earlier, _fails_first(model, name)) if helped else model.asserts[name] ^ 1
            log = _abc(folder, model, [model.both(model.legal, fails)], f"pdr -T {seconds}")
            if found := re.search(r"was asserted in frame (\d+)", log):
                return {name: int(found[1])}
            if "Property proved" in log:
                unsettled.remove(name)
    if unsettled:
        raise Undecided(f"PDR did not settle {', '.join(unsettled)} in {SECONDS[-1]} seconds")
    return {}


def _search(folder: Path, graph: Graph, goals: Mapping[str, int], cycles: int) -> dict[str, int]:
    """The goals that are true in some trace of this length, each with the first such cycle."""
    began = time.monotonic()
    log = _abc(folder, graph, list(goals.values()), f"bmc3 -g -a -x -F {cycles} -T {SEARCH_SECONDS}")
    names = list(goals)
    hits = re.findall(r"Output +(\d+) was (?:trivially )?asserted in frame +(\d+)", log)
    reached = {names[int(output)]: int(cycle) for output, cycle in hits}
    # A goal that is not listed counts as impossible, so ABC must have finished, and must agree.
    summaries = (
        f"All {len(reached)} outputs are found to be SAT",
        f"SAT ({len(reached)} out of {len(goals)}) after {cycles} frames",
        *(() if reached else (f"No output asserted in {cycles} frames", "Explored all reachable states")),
    )
    if time.monotonic() - began >= SEARCH_SECONDS or not any(summary in log for summary in summaries):
        raise Undecided(f"the search for {', '.join(names)} stopped early: {log.splitlines()[-1]}")
    return reached


def _abc(folder: Path, graph: Graph, outputs: list[int], command: str) -> str:
    query = folder / "query.aig"
    query.write_bytes(graph.aiger(outputs))
    log = tools.run(["yosys-abc", "-s", "-c", f"read {query.name}; {command}"], cwd=folder).stdout
    query.unlink()
    return log
