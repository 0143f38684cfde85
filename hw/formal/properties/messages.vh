// Inside slicecrypt_messages, whose packet engine has been cut out: what is assumed of that engine.
reg on = 1'b0, withdrawn;

always @(posedge clk) begin
    on <= 1'b1;
    withdrawn <= ends || wipe;
end

// This is proved of it.
stream_rules #(.WIDTH(WIDTH + WIDTH / 8 + 1)) engine_ports (
    .clk(clk), .rst(rst), .withdrawing(withdrawn), .valid(m_valid), .ready(m_ready), .payload({m_last, m_keep, m_data})
);

// This is only tested: it gives nothing that was not asked for.
always @* if (on) assume (busy || !m_valid);
