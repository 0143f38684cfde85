// Inside slicecrypt_packets: refused packets change no state. Cycle 0 is a reset, and the ports may do anything.
//
// `calm` holds from a cycle in which no operation is on its way to the issue stage, and no result on its way to
// the chaining value, until a packet is accepted or the engine is flushed. Any number are refused meanwhile.
(* hierconn *) wire \verdict.broken ;

reg on = 1'b0, calm, was_calm, was_broken;
reg [1:0] settled;
reg [127:0] last_chain;

wire accepts = plan_ready && between_packets && plan_refusal == RESULT_OK;
wire at_rest = between_packets && !planned_valid && !op_valid && !chain_due && !flush && !erase;
wire stays = !accepts && !rst && !cancel && !wipe && !wiping && !flush;

always @(posedge clk) begin
    on <= 1'b1;
    settled <= {settled[0], at_rest && stays} & {2{stays}};
    calm <= stays && (calm || &settled);
    was_calm <= calm && !rst;
    was_broken <= \verdict.broken ;
    last_chain <= chain;
end

always @* begin
    if (!on) assume (rst);
    if (on && !flush)
        assume (!key_granted || op_valid && op[OP_KEY]);  // of the core, which is cut out: core_ports.vh proves it
    if (on && was_calm) begin
        a_refusal_changes_no_chaining_value: assert (chain == last_chain);
        a_refusal_leaves_it_usable: assert (\verdict.broken == was_broken);
    end
    // So nothing reaches the core, a hash or GCM's lengths either.
    if (on && calm && op_valid) begin
        a_refused_operation_does_nothing: assert ((op & USED & ~(1 << OP_WORDS)) == 0);
        a_refused_packet_has_data: cover (op[OP_TAKES] && op[OP_CODE+:4] != RESULT_OK);
    end
end
