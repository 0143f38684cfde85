// Whether the output, and the pipeline behind it, can move. It is kept whole because the mapper otherwise
// spreads it over three levels of LUTs, between `m_ready` and some hundred clock enables.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_stall (
    input  wire offering,
    input  wire m_ready,
    input  wire reporting,
    output wire moves
);
    assign moves = !reporting && (!offering || m_ready);
endmodule

`default_nettype wire
