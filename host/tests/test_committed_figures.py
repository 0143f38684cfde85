"""The tuned cores stay within 5% of docs/results.json. After a change for the better, run `make compare`."""

import pytest

from slicecrypt.compare.measure import Method, measure
from slicecrypt.compare.regression import regressions, watched
from slicecrypt.compare.results import Results
from slicecrypt.rtl import catalogue
from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT


@pytest.mark.parametrize(
    "core",
    [
        pytest.param(core, id=core.name, marks=[pytest.mark.slow] if core.name == "stream128_long" else [])
        for core in filter(watched, catalogue.load().values())
    ],
)
def test_luts_and_cycles_are_no_worse_than_the_committed_figures(core):
    committed = Results.read(ROOT / "docs" / "results.json")
    if tools.version("yosys") != tools.YOSYS_VERSION:
        pytest.skip(f"the committed figures are from Yosys {tools.YOSYS_VERSION}")
    assert list(regressions(measure(core, Method(bare=True)), committed)) == []
