"""A setting is refused or it counts, in every cycle round every wipe, abort, reset and key setup."""

from stand_ins import any_core
from subject import Edit, Subject, bind

from slicecrypt.rtl.shell import around

TOP = "slicecrypt_axis"
CORE = "messages.engine.core"
KEY_PORT = rf"""
    (* hierconn *) wire [31:0] \{CORE}.core_key ;
    (* hierconn *) wire [4:0] \{CORE}.key_index ;
    wire key_given = \{CORE}.core_key [27];
    wire [4:0] key_asked = \{CORE}.key_index ;
endmodule"""


def stream_engine():
    design = around(any_core("ttable32"), TOP)
    return Subject(design, (Edit(TOP, "endmodule", KEY_PORT), bind(TOP, "writes.vh")))


def test_a_write_is_refused_or_it_counts(holds):
    holds(stream_engine())
