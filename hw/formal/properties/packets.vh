// Inside slicecrypt_packets. Cycle 0 is a reset, and the ports may do anything.
(* hierconn *) wire [FIFO_BITS-1:0] \finisher.pending , \finisher.needs.level ;
(* hierconn *) wire [FIFO_BITS-1:0] \finisher.needs.buffer.write_address , \finisher.needs.buffer.read_address ;
(* hierconn *) wire [FIFO_BITS-1:0] \finisher.masks.write_address , \finisher.masks.read_address ;
(* hierconn *) wire [FIFO_BITS-1:0] \finisher.sideband.write_address , \finisher.sideband.read_address ;
(* hierconn *) wire \finisher.needs.valid , \finisher.needs.skid_full , \finisher.needs.stored , \finisher.any_pending ;
(* hierconn *) wire \finisher.pop , \finisher.popped , \finisher.arrived , \finisher.closed , \finisher.sends ;
(* hierconn *) wire \finisher.tag_1 , \finisher.send_tag , \finisher.commit_1 , \finisher.commit_2 ;
(* hierconn *) wire [3:0] \queue.blocks , \queue.queue.write_address , \queue.queue.read_address ;
(* hierconn *) wire [3:0] \queue.committed.level ;
(* hierconn *) wire [4:0] \queue.statuses ;
(* hierconn *) wire \queue.popped , \queue.reported , \queue.any_block , \queue.status_queue.stored ;
(* hierconn *) wire \queue.committed.skid_full , \queue.committed.stored ;

reg on = 1'b0, settled = 1'b0, was_reset, withdrawn, was_scrubbing, after_tag;

always @(posedge clk) begin
    {settled, on} <= {on, 1'b1};
    was_reset <= rst;
    withdrawn <= cancel || wipe;
    was_scrubbing <= scrub;
    if (flush) after_tag <= 1'b0;
    else if (fire) after_tag <= op[OP_TAG];
end

always @* if (!on) assume (rst);

stream_rules #(.WIDTH(STREAM_WIDTH + STREAM_WIDTH / 8 + 10)) m_axis (
    .clk(clk), .rst(rst), .withdrawing(withdrawn), .valid(m_axis_tvalid), .ready(m_axis_tready),
    .payload({m_axis_tid, m_axis_tuser, m_axis_tlast, m_axis_tkeep, m_axis_tdata})
);

stream_rules #(.WIDTH(16)) m_status (
    .clk(clk), .rst(rst), .withdrawing(withdrawn), .valid(m_status_tvalid), .ready(m_status_tready),
    .payload({m_status_tid, m_status_tdata})
);

// The operations that leave the sideband FIFO may be any, but for what is proved of those that enter it.
always @* if (\finisher.tag_1 && \finisher.pop ) assume (!\finisher.sends );

wire [7:0] unreleased = \finisher.needs.level + \finisher.needs.valid + \finisher.needs.skid_full ;
wire [7:0] queued = \queue.blocks - \queue.popped ;
wire [7:0] committed = \queue.committed.level + out_valid + \queue.committed.skid_full ;
wire [7:0] to_queue = out_push + (\finisher.tag_1 && \finisher.send_tag );
wire [7:0] to_commit = \finisher.commit_1 + \finisher.commit_2 + commit + \finisher.closed ;
wire [FIFO_BITS-1:0] in_needs = \finisher.needs.buffer.write_address - \finisher.needs.buffer.read_address ;
wire [FIFO_BITS-1:0] in_masks = \finisher.masks.write_address - \finisher.masks.read_address ;
wire [FIFO_BITS-1:0] in_sideband = \finisher.sideband.write_address - \finisher.sideband.read_address ;
wire [3:0] in_queue = \queue.queue.write_address - \queue.queue.read_address ;

always @* begin
    if (on) begin
        lemma_open: assert (open == !flush);
        lemma_wipe_flushes: assert (!wiping || flush);
        closed_after_reset: assert (!(was_reset && (s_axis_tready || s_descriptor_tready || s_key_tready)));
        closed_while_wiping: assert (!(wiping && (s_axis_tready || s_descriptor_tready || s_key_tready)));
        silent_while_wiping: assert (!(wiping && (m_axis_tvalid || m_status_tvalid)));
    end
    if (settled) lemma_scrub_ends_first: assert (!was_scrubbing || flush);

    if (on && !flush) begin
        lemma_flags: assert ({\finisher.needs.stored , \finisher.any_pending , \queue.any_block ,
                              \queue.committed.stored , \queue.status_queue.stored }
                             == {|\finisher.needs.level , |\finisher.pending , |\queue.blocks ,
                                 |\queue.committed.level , |\queue.statuses });
        lemma_skid_buffers: assert ((\finisher.needs.valid || !\finisher.needs.skid_full )
                                    && (out_valid || !\queue.committed.skid_full ));
        lemma_each_operation_is_in_one_place:
            assert (\finisher.pending == unreleased + \finisher.pop + \finisher.popped );
        lemma_sideband_has_room: assert (\finisher.pending + issued + fire < 1 << FIFO_BITS);
        lemma_needs_ring: assert (in_needs == \finisher.needs.level );
        lemma_masks_ring: assert (in_masks == issued + unreleased + \finisher.pop );
        lemma_sideband_ring: assert (in_sideband + \finisher.arrived == unreleased);
        lemma_queue_has_room: assert (\queue.blocks + to_queue + \finisher.pop < 15);
        lemma_queue_ring: assert (in_queue == queued);
        lemma_only_a_queued_block_is_committed:
            assert (committed + to_commit <= queued + to_queue && committed + commit <= queued);
        lemma_statuses_have_room: assert (\queue.statuses + \queue.reported + queued + to_queue + \finisher.pop < 31);

        busy_while_offering: assert (busy || !m_axis_tvalid);
        tuser_only_with_tlast: assert (!(m_axis_tvalid && m_axis_tuser) || m_axis_tlast);
        lemma_operation: assert (op_valid ? next_ready == fire : next_ready && !fire);
        lemma_tag_ends_the_plan: assert (!(op_valid ? op[OP_TAG] : after_tag) || between_packets);
        if (after_tag && op_valid)
            nothing_is_sent_straight_after_a_tag: assert (op[OP_START] && !op[OP_FINAL] && !op[OP_OUTPUT]);
    end
end
