// Inside slicecrypt_axil_crossing, whose two clocks have become enables of `tick` that may come in any order.
// Either reset may come at any time. The master and the slave keep to AXI4-Lite, and may do anything else.
localparam PATIENCE = 12;  // rounds of both clocks, beside those that the slave takes

// The data bits are alike, so the two outer ones stand for all.
wire [ADDRESS_BITS+5:0] s_write = {s_axil_awaddr, s_axil_wstrb, s_axil_wdata[31], s_axil_wdata[0]};
wire [ADDRESS_BITS+5:0] m_write = {m_axil_awaddr, m_axil_wstrb, m_axil_wdata[31], m_axil_wdata[0]};
wire [1:0] s_word = {s_axil_rdata[31], s_axil_rdata[0]}, m_word = {m_axil_rdata[31], m_axil_rdata[0]};

// ---- The master

reg write_stalled = 0, read_stalled = 0, write_due = 0, read_due = 0, b_stalled = 0, r_stalled = 0;
reg [ADDRESS_BITS+5:0] stalled_write;
reg [ADDRESS_BITS-1:0] stalled_address;
reg s_was_reset = 0;

wire write_offered = s_axil_awvalid && s_axil_wvalid;

always @(posedge tick)
    if (s_aclk) begin
        s_was_reset <= s_was_reset || !s_aresetn;
        write_stalled <= s_aresetn && write_offered && !s_axil_awready;
        read_stalled <= s_aresetn && s_axil_arvalid && !s_axil_arready;
        {stalled_write, stalled_address} <= {s_write, s_axil_araddr};
        write_due <= s_aresetn && (s_axil_awready || write_due && !(s_axil_bvalid && s_axil_bready));
        read_due <= s_aresetn && (s_axil_arready || read_due && !(s_axil_rvalid && s_axil_rready));
        b_stalled <= s_aresetn && s_axil_bvalid && !s_axil_bready;
        r_stalled <= s_aresetn && s_axil_rvalid && !s_axil_rready;
    end

always @* begin
    if (!s_was_reset) assume (!s_aresetn);
    if (s_aresetn && write_stalled) assume (write_offered && s_write == stalled_write);
    if (s_aresetn && read_stalled) assume (s_axil_arvalid && s_axil_araddr == stalled_address);
end

// ---- The slave

reg has_address = 0, has_data = 0, has_read = 0, m_was_reset = 0;

wire aw_taken = m_aclk && m_aresetn && m_axil_awvalid && m_axil_awready;
wire w_taken = m_aclk && m_aresetn && m_axil_wvalid && m_axil_wready;
wire ar_taken = m_aclk && m_aresetn && m_axil_arvalid && m_axil_arready;
wire b_taken = m_aclk && m_aresetn && m_axil_bvalid && m_axil_bready;
wire r_taken = m_aclk && m_aresetn && m_axil_rvalid && m_axil_rready;

always @(posedge tick)
    if (m_aclk) begin
        m_was_reset <= m_was_reset || !m_aresetn;
        has_address <= m_aresetn && !b_taken && (has_address || aw_taken);
        has_data <= m_aresetn && !b_taken && (has_data || w_taken);
        has_read <= m_aresetn && !r_taken && (has_read || ar_taken);
    end

always @* begin
    if (!m_was_reset) assume (!m_aresetn);
    if (m_axil_bvalid) assume (has_address && has_data);
    if (m_axil_rvalid) assume (has_read);
end

// ---- The latest access: what was asked, what reached the slave, and what that answered

reg writes = 0, sent_address = 0, sent_data = 0, served = 0, cut = 0;
reg [ADDRESS_BITS+5:0] asked_write;
reg [ADDRESS_BITS-1:0] asked_address;
reg [1:0] response, word;
reg [3:0] rounds = 0;  // in which both clocks have ticked, while it waited for the crossing
reg s_ticked = 0, m_ticked = 0;

wire round_ends = (s_ticked || s_aclk) && (m_ticked || m_aclk);
wire slave_has_it = m_axil_awvalid || m_axil_wvalid || m_axil_arvalid || has_address || has_data || has_read;

always @(posedge tick) begin
    if (aw_taken || ar_taken) sent_address <= 1;
    if (w_taken) sent_data <= 1;
    if (b_taken) {served, response} <= {1'b1, m_axil_bresp};
    if (r_taken) {served, response, word} <= {1'b1, m_axil_rresp, m_word};
    if (m_aclk && !m_aresetn) cut <= 1;
    {s_ticked, m_ticked} <= round_ends ? 2'b00 : {s_ticked || s_aclk, m_ticked || m_aclk};
    if (round_ends && !slave_has_it && !idle && !responding) rounds <= rounds + 1;
    if (s_aclk && starting) begin
        {writes, asked_write, asked_address} <= {write_next, s_write, s_axil_araddr};
        {sent_address, sent_data, served, cut, rounds} <= 0;
    end
end

always @*
    if (s_was_reset && m_was_reset) begin
        if (s_axil_awready) takes_the_write_that_it_copied: assert (write_offered && writes && s_write == asked_write);
        if (s_axil_arready) takes_the_read_that_it_copied: assert (!writes && s_axil_araddr == asked_address);
        if (s_axil_awready || s_axil_arready) takes_one_at_a_time: assert (s_aresetn && !write_due && !read_due);

        if (aw_taken || ar_taken) no_address_is_doubled: assert (!sent_address);
        if (w_taken) no_data_is_doubled: assert (!sent_data);
        if (m_axil_awvalid || m_axil_wvalid) the_write_is_the_one_asked: assert (writes && m_write == asked_write);
        if (m_axil_arvalid) the_read_is_the_one_asked: assert (!writes && m_axil_araddr == asked_address);

        no_response_unasked: assert ((!s_axil_bvalid || write_due) && (!s_axil_rvalid || read_due));
        a_response_stays: assert ((!b_stalled || s_axil_bvalid) && (!r_stalled || s_axil_rvalid));
        if (responding) only_a_reset_loses_an_access: assert (served || cut);
        if (responding) the_response_is_the_slaves: assert (s_axil_rresp == (served ? response : SLVERR));
        if (s_axil_rvalid && served) the_word_is_the_slaves: assert (s_word == word);
        if (write_due || read_due) no_response_is_lost: assert (s_request || responding);
        each_access_ends_in_time: assert (rounds <= PATIENCE);

        if (idle && rounds != 0) no_data_is_left: assert (!m_axil_wdata[0] && !m_data[0] && !s_data[0]);

        a_write_is_served: cover (s_axil_bvalid && served);
        a_read_is_served: cover (s_axil_rvalid && served && s_word != 0);
        a_reset_cuts_an_access: cover (s_axil_bvalid && sent_address && !served);
        an_abandoned_access_is_made: cover (w_taken && !write_due && !s_aresetn);
    end
