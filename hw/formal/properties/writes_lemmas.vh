// Inside slicecrypt_axis, after writes.vh: where the engine keeps what was written, and why nothing disturbs it.
`include "slicecrypt_operations.vh"

(* hierconn *) wire [127:0] \messages.iv , \messages.chain ;
(* hierconn *) wire [3:0] \messages.engine.core.store.many_rows.lane[0].watched ;
(* hierconn *) wire [OP_BITS-1:0] \messages.engine.op ;
(* hierconn *) wire \messages.iv_new , \messages.engine.op_valid , \messages.engine.flush ;
(* hierconn *) wire \messages.engine.collector.valid , \messages.engine.collector.gathered , \messages.engine.chain_due ;
(* hierconn *) wire \messages.ends , \messages.iv_taken , \messages.engine.collector.ended ;
(* hierconn *) wire \messages.engine.quiet , \messages.engine.in_packet , \messages.engine.plan_ready ;
(* hierconn *) wire \messages.engine.decoder.served ;
(* hierconn *) wire \messages.engine.s_key_tready , \messages.key_valid ;

wire [OP_BITS-1:0] op = \messages.engine.op ;
wire ends = \messages.ends , iv_taken = \messages.iv_taken ;
reg [3:1] keys_stored, ivs_stored;  // the cycles since such a write was answered
reg [2:0] age = 3'd0;

always @(posedge aclk) begin
    age <= {age[1:0], 1'b1};
    keys_stored <= {keys_stored[2:1], keys[4]};
    ivs_stored <= {ivs_stored[2:1], ivs[4]};
end

always @*
    if (age[2]) begin
        if (wipes == 0 && (iv_known || key_known)) lemma_no_wipe: assert (!wiping);
        if (wipes == 0 && key_known && keys == 0 && keys_stored == 0)
            lemma_key: assert (\messages.engine.core.store.many_rows.lane[0].watched [chosen] == key_value);

        // The settings and the key slot agree on the key, so the engine refuses no descriptor.
        if (\messages.key_valid ) lemma_key_is_taken: assert (\messages.engine.s_key_tready || !aresetn);
        if (\messages.engine.plan_ready && !\messages.engine.flush && !ends)
            lemma_served: assert (\messages.engine.decoder.served );

        if (wipes == 0 && iv_known && ivs == 0) begin
            lemma_iv: assert (\messages.iv [32*chosen+3] == iv_value);
            if (ivs_stored == 0)
                lemma_no_data: assert (!\messages.engine.collector.valid && !\messages.engine.collector.gathered
                                       && !\messages.engine.collector.ended && !\messages.engine.chain_due
                                       && \messages.engine.quiet && !\messages.engine.in_packet
                                       && !(\messages.engine.op_valid && op[OP_TAKES]));
            if (\messages.engine.op_valid && !\messages.engine.flush && !ends) begin
                lemma_only_a_new_iv_turns: assert (!op[OP_TURN] || op[OP_NEXT_EXTRA] && \messages.iv_new && !iv_taken);
                lemma_a_new_iv_is_loaded: assert (!op[OP_RELEASES] || !\messages.iv_new || op[OP_TURN]);
            end
            lemma_chain: assert (\messages.iv_new || \messages.chain [32*chosen+3] == iv_value);
        end
    end
