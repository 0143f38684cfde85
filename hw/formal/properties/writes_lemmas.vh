// Inside slicecrypt_axis, after writes.vh: where what was written is kept.
(* hierconn *) wire [127:0] \messages.iv ;
(* hierconn *) wire \messages.iv_new , \messages.iv_taken ;
(* hierconn *) wire [3:0] \messages.engine.core.store.many_rows.lane[0].watched ;

reg [3:1] keys_stored;  // the cycles since such a write was answered
reg [2:0] age = 3'd0;

always @(posedge aclk) begin
    age <= {age[1:0], 1'b1};
    keys_stored <= {keys_stored[2:1], keys[4]};
end

always @*
    if (age[2] && wipes == 0) begin
        if (iv_known || key_known) lemma_no_wipe: assert (!wiping);
        if (key_known && keys == 0 && keys_stored == 0)
            lemma_key: assert (\messages.engine.core.store.many_rows.lane[0].watched [chosen] == key_value);
        if (iv_known && ivs == 0)
            lemma_iv: assert (\messages.iv [32*chosen+3] == iv_value && \messages.iv_new && !\messages.iv_taken );
    end
