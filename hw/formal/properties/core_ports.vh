// Inside slicecrypt_packets, around slicecrypt_any_core, which asserts the rules of a core's ports.
// Cycle 0 is a reset, and the ports may do anything.
reg on = 1'b0;

always @(posedge clk) on <= 1'b1;

always @* begin
    if (!on) assume (rst);
    if (on && !flush) only_a_key_that_is_wanted_is_granted: assert (!key_granted || op_valid && op[OP_KEY]);
    if (on && open) a_block_is_answered: cover (answer_valid && core_working);
end
