"""A setting is refused or it counts, in every cycle round every wipe, abort, reset and key setup."""

import pytest
from stand_ins import any_core
from subject import Edit, Subject, bind, cut

from slicecrypt.rtl.shell import around

TOP, SETTINGS, MESSAGES = "slicecrypt_axis", "slicecrypt_settings", "slicecrypt_messages"
STEPS = 10  # from a key word's write to the core's port
CORE = "messages.engine.core"
INNER_PORTS = rf"""
    (* hierconn *) wire [31:0] \{CORE}.core_key ;
    (* hierconn *) wire [4:0] \{CORE}.key_index ;
    wire key_given = \{CORE}.core_key [27];
    wire [4:0] key_asked = \{CORE}.key_index ;
    (* hierconn *) wire [287:0] \messages.descriptor ;
    (* hierconn *) wire \messages.started ;
    wire [287:0] descriptor = \messages.descriptor ;
    wire descriptor_taken = \messages.started ;
endmodule"""


READ = "assign row[ROW-1-32*n-:32] = words[read_row];"
WATCHED = "(* keep *) wire [3:0] watched = {words[3][27], words[2][27], words[1][27], words[0][27]};"


def stream_engine():
    edits = (
        Edit(TOP, "endmodule", INNER_PORTS),
        Edit("slicecrypt_key_store", READ, f"{READ} {WATCHED}"),
        bind(TOP, "writes.vh"),
        bind(TOP, "writes_lemmas.vh"),
    )
    cuts = (
        cut("*slicecrypt_packets*", "results"),
        cut("*slicecrypt_sequencer*", "*_blocks"),
    )
    # test_engine_rules.py proves that the engine keeps the core's rules.
    return Subject(around(any_core("ttable32"), TOP), edits, cuts, assumed="*.cipher.*")


def test_a_write_is_refused_or_it_counts(holds):
    holds(stream_engine(), steps=STEPS)


BUGS = {
    # A write straight after WIPE is taken, and then erased.
    "a_configuration_counts": (SETTINGS, "wire open = !busy && !wipe;", "wire open = !busy;"),
    "an_iv_word_counts": (MESSAGES, "iv_write && word[1:0] == n[1:0]", "iv_write && word[1:0] == 0"),
    "the_engine_gets_a_new_iv": (MESSAGES, "!in_packet && !iv_new;", "!in_packet;"),
    "a_command_is_never_refused": (SETTINGS, ": setting && !open ?", ": (setting || to_command) && !open ?"),
}


@pytest.mark.parametrize(
    "rule",
    [pytest.param(rule, marks=[] if rule == "a_configuration_counts" else pytest.mark.slow) for rule in BUGS],
)
def test_a_lost_write_is_caught(rule, goes_red):
    goes_red(stream_engine(), BUGS[rule], only=rule)
