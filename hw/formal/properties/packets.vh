// Inside slicecrypt_packets. Cycle 0 is a reset, and the ports may do anything.
reg on = 1'b0, was_reset, withdrawn;
reg frame_begun;  // a beat without tlast has gone
reg frame_cut;    // and then came a cancel or a wipe

wire beat_goes = m_axis_tvalid && m_axis_tready;
wire begun = beat_goes ? !m_axis_tlast : frame_begun;

always @(posedge clk) begin
    on <= 1'b1;
    was_reset <= rst;
    withdrawn <= (cancel || wipe) && !frame_cut;
    frame_begun <= !rst && begun;
    frame_cut <= !rst && begun && (frame_cut || cancel || wipe);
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

wire any_ready = s_axis_tready || s_descriptor_tready || s_key_tready;

always @* begin
    closed_in_reset: assert (!(rst && any_ready));
    if (on) begin
        closed_after_reset: assert (!(was_reset && any_ready));
        closed_while_wiping: assert (!(wiping && any_ready));
        silent_while_wiping: assert (!(wiping && (m_axis_tvalid && !frame_cut || m_status_tvalid)));
        busy_while_offering: assert (busy || !m_axis_tvalid);
        tuser_only_with_tlast: assert (!(m_axis_tvalid && m_axis_tuser) || m_axis_tlast);
        if (frame_cut && m_axis_tvalid) begin
            a_cut_frame_ends_as_bad: assert (m_axis_tlast && m_axis_tuser && m_axis_tkeep == 0);
            a_frame_is_cut: cover (m_axis_tready);
        end
    end
end
