// Inside slicecrypt_axis, after writes.vh: where the engine keeps what was written, and why nothing disturbs it.
`include "slicecrypt_steps.vh"

(* hierconn *) wire [127:0] \messages.iv ;
(* hierconn *) wire [OP_BITS-1:0] \messages.engine.op ;
(* hierconn *) wire [3:0] \messages.engine.core.store.many_rows.lane[0].watched ;
(* hierconn *) wire [1:0] \messages.engine.issue.state ;
(* hierconn *) wire \messages.iv_new , \messages.engine.holding , \messages.engine.drained , \messages.engine.flush ;
(* hierconn *) wire \messages.engine.op_valid , \messages.engine.fire , \messages.engine.next_ready ;
(* hierconn *) wire \messages.engine.in_valid , \messages.engine.between_packets , \messages.engine.sequencer.padded ;

wire [OP_BITS-1:0] op = \messages.engine.op ;
wire op_valid = \messages.engine.op_valid , fire = \messages.engine.fire ;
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

        if (!\messages.engine.flush ) begin
            lemma_padded: assert (\messages.engine.between_packets || \messages.engine.sequencer.padded );
            lemma_in_step: assert (\messages.engine.issue.state == 0);
            lemma_operation: assert (op_valid ? \messages.engine.next_ready == fire : \messages.engine.next_ready && !fire);
            if (op_valid) begin
                lemma_unchecked: assert (!op[OP_CHECKED]);
                lemma_only_data_moves_the_chain: assert (op[OP_INPUT] || !op[OP_CHAIN_WRITE] && !op[OP_ANSWERED]);
                lemma_only_a_start_loads: assert (!op[OP_CHAIN_LOAD] || op[OP_START] && op[OP_CHAIN_SOURCE+:3] == CHAIN_IV);
                if (op[OP_START]) lemma_start: assert (op[OP_NEEDS_CHAIN] && !op[OP_FEEDBACK]);
                if (op[OP_START] && \messages.iv_new && ivs == 0 && iv_known)
                    lemma_a_new_iv_is_loaded: assert (op[OP_CHAIN_LOAD]);
            end
            if (fire && op[OP_INPUT]) lemma_data_is_there: assert (\messages.engine.in_valid );
        end

        if (wipes == 0 && iv_known && ivs == 0) begin
            lemma_iv: assert (\messages.iv [32*chosen+3] == iv_value && chain[32*chosen+3] == iv_value);
            if (ivs_stored == 0) lemma_no_data: assert (!\messages.engine.holding && \messages.engine.drained );
        end
    end
