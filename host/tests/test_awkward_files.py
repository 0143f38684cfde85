"""Reports and vector files that once were misread, skipped or refused."""

import re
import resource
from pathlib import Path

import made_up_reports as made_up
import pytest
from made_up_vectors import cases, facts_of, rsp_text

from slicecrypt import InputError, reports, vectors

CASES = Path(__file__).parent / "cases"
REPORTS, VECTORS = CASES / "reports", CASES / "vectors"


def combined(*names):
    return reports.combined({REPORTS / name: reports.read(REPORTS / name) for name in names})


@pytest.mark.parametrize(
    "texts",
    [
        (made_up.timing(), made_up.timing(wns=-1)),
        (made_up.timing(), made_up.timing(wns=-1).partition("Routed")[2]),
        (made_up.timing(), made_up.timing(wns=-1)[:150]),
        (made_up.utilization(), made_up.timing(wns=-1)),
        (made_up.ise_timing(), made_up.ise_timing(wns=-1)),
        (made_up.ise_map(), made_up.ise_timing(wns=-1)),
        ((REPORTS / "demo_csynth.rpt").read_text(),) * 2,
    ],
    ids=range(7),
)
def test_two_reports_in_one_file_are_refused(texts):
    with pytest.raises(InputError, match="holds 2 reports"):
        reports.parse("".join(texts))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("virtex5_map.mrp", {"bram36": 5, "slices": 120}),
        ("no_logic_map.mrp", {"slices": 0, "luts": 0, "ffs": 0}),
        ("several_dies_synth.rpt", {"slices": None, "luts": 700}),
        ("black_boxes.rpt", {"luts": 0, "black_boxes": ("demo_cipher_0",)}),
    ],
)
def test_a_report_gives_its_own_values(name, values):
    report = reports.read(REPORTS / name)
    assert {field: getattr(report, field) for field in values} == values


@pytest.mark.parametrize(
    "text",
    [
        re.sub(".*k BlockRAM used.*", "", (REPORTS / "virtex5_map.mrp").read_text()),
        made_up.ise_map().replace("RAMB16s", "RAMB99s"),
        re.sub(".*RAMB16s.*", "", made_up.ise_map(part="xc6slx45")),
        re.sub(".*Flip Flops.*", "", made_up.ise_map(part="xc6slx45")),
    ],
    ids=range(4),
)
def test_zero_is_no_default(text):
    with pytest.raises(InputError, match=r"block RAM|flip-flops"):
        reports.parse(text)


def test_black_boxes_are_said_not_to_be_counted(run_cli):
    assert re.search(
        rb"not counted +black boxes: demo_c", run_cli("reports", REPORTS / "black_boxes.rpt").stdout
    )


def test_the_reports_of_one_run_make_one_object():
    assert combined("several_dies_synth.rpt", "several_dies_placed.rpt")["slices"] == 150
    assert combined("demo_csynth.rpt", "csynth.xml") == combined("csynth.xml", "demo_csynth.rpt")
    assert (combined("demo_csynth.rpt", "csynth.xml")["interval"], combined("csynth.xml")["interval"]) == (
        20,
        21,
    )


@pytest.mark.parametrize("name", ["comment.rsp", "ECBMCT128.txt"])
def test_nists_forms_are_run(name):
    (vector,) = vectors.read(VECTORS / name)
    assert vectors.is_sound(vector)


@pytest.mark.parametrize(
    ("header", "name", "mode"),
    [
        ("", "seed_42_cbc.rsp", None),
        ("", "seed_cbc.rsp", None),
        ("", "sivel_cbc.rsp", None),
        ("", "monterey_cbc_mct.rsp", None),
        ("# not DES, and no GCM or Monte Carlo\n# AESVS MMT test data for CBC", "ofb.rsp", None),
        ("# unlike ECB, this has an IV", "cbc.rsp", None),
        ("# the IDEA is from our GCM tests", "a.rsp", "cbc"),
        ("# a counter-example", "xts.rsp", "cbc"),
    ],
)
def test_a_stray_word_overrules_nothing(header, name, mode):
    whole = cases("cbc")
    assert facts_of(vectors.parse(Path(name), rsp_text(whole, header), mode)) == [c.facts for c in whole]


def test_a_wrong_answer_is_not_skipped_for_a_stray_word():
    text = (VECTORS / "comment.rsp").read_text().replace("= 0336", "= 0000").replace("Sivel", "DES SIV")
    (vector,) = vectors.parse(Path("seed_cbc.rsp"), text)
    assert not vectors.is_sound(vector)


@pytest.mark.parametrize("name", ["mixed.txt", "cbc.vec", "aes.vec", "evp_aes.txt"])
@pytest.mark.parametrize("mode", [None, "cbc"])
def test_another_librarys_format_is_called_that(name, mode):
    with pytest.raises(InputError, match=r"(OpenSSL|Botan).*this format is not read"):
        vectors.read(VECTORS / name, mode)


def test_a_file_that_was_skipped_whole_is_named(run_cli, nist):
    skipped = [nist / "OFB" / "OFBMMT128.rsp", nist / "CBC" / "CBCMMT256.rsp"]
    done = run_cli("vectors", "--port", "sim://ttable32", VECTORS / "comment.rsp", *skipped)
    assert done.returncode == 0
    assert re.findall("skipped all of (.*?): ", done.stderr) == list(map(str, skipped))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "line", "size"),
    [(["reports"], "ab\n", 20), (["vectors", "--port", "sim://ttable32"], "A=1\n", 8)],
)
def test_a_file_of_short_lines_is_refused_in_little_memory(run_cli, tmp_path, command, line, size):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))

    (tmp_path / "lines").write_text(line * ((size << 20) // len(line)))
    done = run_cli(*command, tmp_path / "lines", preexec_fn=cap)
    assert (done.returncode, "lines" in done.stderr) == (2, True)
