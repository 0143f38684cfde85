// Inside slicecrypt_keyed_core, around slicecrypt_any_core: the wiper, key setup and the feeder agree with the core.
(* hierconn *) wire [2:0] \wiper.state ;
(* hierconn *) wire [1:0] \setup.state ;
(* hierconn *) wire [log2_up(CORE_IN_FLIGHT+2)-1:0] \feeder.blocks.count ;
(* hierconn *) wire [(WIDTH == 128 ? 1 : log2_up(128 / WIDTH))-1:0] \feeder.words_in , \feeder.words_out ;
(* hierconn *) wire \feeder.in_core , \feeder.feeds_back , \feeder.capturing , \feeder.first_in , \feeder.first_out ;
(* hierconn *) wire \feeder.offered ;
(* hierconn *) wire [$clog2(CORE_IN_FLIGHT+1)-1:0] \core.one_slot.core.use_any.cipher.owed ;
(* hierconn *) wire [3:0] \core.one_slot.core.use_any.cipher.in_word , \core.one_slot.core.use_any.cipher.out_word ;
(* hierconn *) wire \core.one_slot.core.use_any.cipher.keying ;

reg [1:0] age = 2'd0;

always @(posedge clk) age <= {age[0], 1'b1};

always @* begin
    if (age[0]) begin
        lemma_wiper: assert (\wiper.state != 7 && wiping == (\wiper.state != 0) && erasing == (\wiper.state == 1));
        lemma_scrub: assert (!scrub || \wiper.state >= 5);
        lemma_push: assert (!wiper_push || \wiper.state == 3);
    end
    if (age[1]) begin
        lemma_blocks: assert (\feeder.blocks.count == \core.one_slot.core.use_any.cipher.owed
                              && \feeder.in_core == (\feeder.blocks.count != 0));
        if (WIDTH < 128) lemma_words: assert (\feeder.words_in == \core.one_slot.core.use_any.cipher.in_word
                                              && \feeder.words_out == \core.one_slot.core.use_any.cipher.out_word );
        lemma_offer: assert (\feeder.first_in || \feeder.offered );
        lemma_feedback: assert ((!\feeder.feeds_back || \feeder.in_core ) && !(\feeder.capturing && \feeder.first_out ));
        lemma_setup: assert (setting_up == (\setup.state != 0) && (!core_rekey || \setup.state == 3));
        lemma_keying: assert (\core.one_slot.core.use_any.cipher.keying == keying);
        lemma_empty_in_setup: assert (!setting_up || !\feeder.in_core && \feeder.first_in && \feeder.first_out );
    end
end
