// Inside slicecrypt_lean_engine: its counts agree with those of the core's stand-in, also after an abort.
(* hierconn *) wire [3:0] \core.use_any.cipher.in_word , \core.use_any.cipher.out_word ;
(* hierconn *) wire [$clog2(CORE_IN_FLIGHT+1)-1:0] \core.use_any.cipher.owed ;
(* hierconn *) wire \settings.supported ;

reg on = 1'b0;

always @(posedge clk) on <= 1'b1;

wire [3:0] in_word = restart ? 4'd0 : \core.use_any.cipher.in_word ;
wire [3:0] out_word = restart ? 4'd0 : \core.use_any.cipher.out_word ;
wire [2:0] owed = restart ? 3'd0 : \core.use_any.cipher.owed ;
// In blocks, from the oldest that has not been read.
wire [2:0] oldest = words_out[4:2];
wire [2:0] to_answered = answered - oldest, to_fed = fed[2:0] - oldest;
wire [2:0] to_written = erasing ? 3'd4 : words_in[4:2] - oldest;

always @*
    if (on && !aborted) begin
        lemma_feeds_in_step: assert (in_word == (state == FEED ? index : 0));
        lemma_answers_in_step: assert (out_word == answer_address[INDEX_BITS-1:0]);
        lemma_blocks_inside: assert ({1'b0, to_fed} + (in_word != 0) == {1'b0, to_answered} + owed + (out_word != 0));
        lemma_blocks_in_order: assert (to_answered <= to_fed && to_fed <= to_written && to_written <= 4);
        lemma_feeds_a_block: assert (state != FEED || to_fed != to_written);
        lemma_feeds_when_keyed: assert (state != FEED || keyed);
        lemma_counts_after_a_block: assert (state != COUNT || !erasing && to_fed != 0);
        lemma_puts_with_room: assert (!put || !erasing && to_written != 4);
        lemma_sets_while_empty: assert (!(key_due || iv_due) || !erasing && words_in == words_out);
        lemma_erases_alone: assert (!erasing || {words_in, words_out, configuration, \settings.supported } == 0);
    end
