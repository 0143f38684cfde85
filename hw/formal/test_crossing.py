"""slicecrypt_axil_crossing loses and doubles no access, at any ratio of its clocks and with either reset."""

import re

import pytest
from subject import Subject, bind

from slicecrypt.rtl.design import Design
from slicecrypt.support.paths import RTL

TOP = "slicecrypt_axil_crossing"


@pytest.fixture
def crossing(tmp_path):
    """The prover has one clock. So each of the two becomes an enable, which is free in every cycle."""
    text = (RTL / "crossing" / f"{TOP}.v").read_text()
    text = re.sub(r"always @\(posedge (\w+)\)", r"always @(posedge tick) if (\1)", text)
    (tmp_path / f"{TOP}.v").write_text(text.replace("\n) (\n", "\n) (\n    input wire tick,\n"))
    return Subject(Design(TOP, (tmp_path / f"{TOP}.v",), {"ADDRESS_BITS": 2}), (bind(TOP, "crossing.vh"),))


def test_no_access_is_lost_or_doubled_at_any_ratio(crossing, holds):
    holds(crossing)


BUGS = {
    "no_address_is_doubled": ("request_sync[1] && !busy && !m_answer", "request_sync[1] && !busy"),
    "the_response_is_the_slaves": ("!s_request && !answer_sync[1] &&", "!s_request &&"),
    "no_response_unasked": ("answered && wanted && s_writes", "answered && s_writes"),
    "no_data_is_left": ("if (!request_sync[1]) m_data <= 32'd0;", "if (1'b0) m_data <= 32'd0;"),
    "each_access_ends_in_time": ("else if (!request_sync[1]) m_answer <= 1'b0;", ""),
}


@pytest.mark.parametrize("rule", BUGS)
def test_a_bug_in_the_crossing_is_caught(rule, crossing, goes_red):
    goes_red(crossing, (TOP, *BUGS[rule]), only=rule)
