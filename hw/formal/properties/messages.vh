// Inside slicecrypt_messages, whose packet engine has been cut out: what is assumed of that engine's outputs.
// No assumption names an output of slicecrypt_messages itself.
reg on = 1'b0, withdrawn;
reg may_be_busy, may_be_wiping;
reg has_packet;  // a descriptor with a length has been taken, and the last status has not come
reg has_data;    // an endless message has had a beat, and the engine has been busy ever since

wire takes_beat = s_valid && s_open && engine_ready;

always @(posedge clk) begin
    on <= 1'b1;
    withdrawn <= ends || wipe;
    may_be_busy <= !rst && (engine_busy || takes_beat || offering);
    may_be_wiping <= !rst && (engine_wiping || wipe);
    has_packet <= !rst && !ends && !finished && (has_packet || started && in_packet);
    has_data <= !rst && !ends && !in_packet && (takes_beat || has_data && engine_busy);
end

// These two are proved of it.
stream_rules #(.WIDTH(WIDTH + WIDTH / 8 + 1)) engine_ports (
    .clk(clk), .rst(rst), .withdrawing(withdrawn), .valid(m_valid), .ready(m_ready), .payload({m_last, m_keep, m_data})
);

always @* if (on) assume (!m_valid || engine_busy && !engine_wiping);

// These are only tested. It starts nothing unasked, sends nothing unasked, and gives a status after its last beat.
always @*
    if (on) begin
        assume (!engine_busy || may_be_busy);
        assume (!engine_wiping || may_be_wiping);
        assume (!m_valid || (has_packet || has_data) && !status_valid);
    end
