"""The tuned cores stay within 5% of docs/results.json. After a change for the better, run `make compare`."""

import pytest

from slicecrypt.compare.measure import Method, with_areas, with_cycles
from slicecrypt.compare.regression import regressions, watched
from slicecrypt.compare.results import Results
from slicecrypt.dev import publish, which_core
from slicecrypt.rtl import catalogue
from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT


@pytest.mark.parametrize("core", [*filter(watched, catalogue.load().values())], ids=lambda core: core.name)
def test_luts_and_cycles_are_no_worse_than_the_committed_figures(core):
    committed = Results.read(ROOT / "docs" / "results.json")
    if tools.version("yosys") != tools.YOSYS_VERSION:
        pytest.skip(f"the committed figures are from Yosys {tools.YOSYS_VERSION}")
    method = Method(bare=True, estimate=True)
    now = with_cycles(with_areas(core, method, engine=False)[0], core, method)
    assert list(regressions(now, committed)) == []


@pytest.mark.slow  # it is quick, but any change to the RTL needs a long `make compare` to pass it
def test_the_readme_shows_what_the_commands_give():
    section = which_core.section(publish.saved_results(Method()))
    assert section.count("\n| ") == 1 + len(which_core.USES)  # the rule under the headings
    assert section in (ROOT / "README.md").read_text()


def test_the_readme_has_a_row_for_each_core_that_cores_recommends():
    assert which_core.USES.keys() == {core.name for core in catalogue.load().values() if core.recommended}
