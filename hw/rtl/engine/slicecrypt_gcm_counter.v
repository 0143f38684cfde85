// The last 32 bits of GCM's counter block: those of J0, plus the blocks before this one, plus one.
// It is kept whole, or the mapper would let all other logic be as slow as its carry chain.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_gcm_counter (
    input  wire [31:0] j0,
    input  wire [31:0] blocks,
    output wire [31:0] count
);
    assign count = j0 - ~blocks;
endmodule

`default_nettype wire
