// Inside slicecrypt_messages, whose packet engine has been cut out: what is assumed of that engine.
reg on = 1'b0, withdrawn;

always @(posedge clk) begin
    on <= 1'b1;
    withdrawn <= ends || wipe;
end

// These two are proved of it.
stream_rules #(.WIDTH(WIDTH + WIDTH / 8 + 1)) engine_ports (
    .clk(clk), .rst(rst), .withdrawing(withdrawn), .valid(m_valid), .ready(m_ready), .payload({m_last, m_keep, m_data})
);

always @* if (on) assume (!m_valid || engine_busy && !engine_wiping);

// These are only tested. It starts nothing unasked, and gives no more of a packet once it has given its status.
reg may_be_busy, may_be_wiping, may_send;

always @(posedge clk) begin
    may_be_busy <= !rst && (engine_busy || s_valid && s_ready || started);
    may_be_wiping <= !rst && (engine_wiping || wipe);
    may_send <= !rst && !ends && !finished && (may_send || started);
end

always @*
    if (on) begin
        assume (!engine_busy || may_be_busy);
        assume (!engine_wiping || may_be_wiping);
        assume (!m_valid || busy && may_send);
    end
