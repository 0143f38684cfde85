// Inside slicecrypt_axil. Cycle 0 is a reset, and the master may do anything.
localparam PATIENCE = 1 << `WATCHDOG_BITS, SETTING = 15;  // cycles that the slowest of each may take

(* hierconn *) wire \file.gave_up ;
(* hierconn *) wire [`WATCHDOG_BITS-1:0] \file.watchdog.state ;

reg on = 1'b0;

always @(posedge clk) on <= 1'b1;
always @* if (!on) assume (rst);

// Requests taken and not yet answered, and how long the slave has had each.
reg [1:0] addresses, words, reads;
reg [`WATCHDOG_BITS:0] write_age, read_age;
reg to_command, stops;

wire aw_taken = s_axil_awvalid & s_axil_awready, w_taken = s_axil_wvalid & s_axil_wready;
wire b_taken = s_axil_bvalid & s_axil_bready, r_taken = s_axil_rvalid & s_axil_rready;
wire write_due = addresses != 0 && words != 0 && !s_axil_bvalid, read_due = reads != 0 && !s_axil_rvalid;

always @(posedge clk) begin
    addresses <= rst ? 2'd0 : addresses + aw_taken - b_taken;
    words <= rst ? 2'd0 : words + w_taken - b_taken;
    reads <= rst ? 2'd0 : reads + (s_axil_arvalid & s_axil_arready) - r_taken;
    write_age <= write_due && !rst ? write_age + 1'b1 : 0;
    read_age <= read_due && !rst ? read_age + 1'b1 : 0;
    if (aw_taken) to_command <= s_axil_awaddr[11:2] == REG_COMMAND;
    if (w_taken) stops <= s_axil_wstrb[0] & (s_axil_wdata[COMMAND_ABORT] | s_axil_wdata[COMMAND_WIPE]);
end

stream_rules #(.WIDTH(2)) b (
    .clk(clk), .rst(rst), .withdrawing(1'b0), .valid(s_axil_bvalid), .ready(s_axil_bready), .payload(s_axil_bresp)
);

stream_rules #(.WIDTH(34)) r (
    .clk(clk), .rst(rst), .withdrawing(1'b0), .valid(s_axil_rvalid), .ready(s_axil_rready),
    .payload({s_axil_rresp, s_axil_rdata})
);

generate
    if (STREAM) begin : stream
        stream_rules #(.WIDTH(STREAM_WIDTH + STREAM_WIDTH / 8 + 1)) m_axis (
            .clk(clk), .rst(rst), .withdrawing(write_due & to_command & stops),
            .valid(m_axis_tvalid), .ready(m_axis_tready), .payload({m_axis_tlast, m_axis_tkeep, m_axis_tdata})
        );
    end else begin : no_stream
        always @* stream_is_silent: assert (!m_axis_tvalid && !s_axis_tready);
    end
endgenerate

// The watchdog runs while a write or a read waits, and starts again when neither does.
reg waited;

always @(posedge clk) waited <= put || get;

wire [`WATCHDOG_BITS:0] patience_spent = \file.gave_up ? PATIENCE : waited ? \file.watchdog.state + 1 : 0;

always @*
    if (on) begin
        no_write_response_unasked: assert (!s_axil_bvalid || addresses != 0 && words != 0);
        no_read_response_unasked: assert (!s_axil_rvalid || reads != 0);
        takes_one_request_at_a_time: assert (addresses <= 1 && words <= 1 && reads <= 1);
        takes_a_request_when_free: assert ({s_axil_awready, s_axil_wready, s_axil_arready}
                                           == ({addresses == 0, words == 0, reads == 0} & {3{!rst}}));
        answers_okay_or_slverr: assert (!s_axil_bresp[0] && !s_axil_rresp[0]);
        each_write_is_answered: assert (write_age <= PATIENCE + 8);
        each_read_is_answered: assert (read_age <= PATIENCE + 8);

        lemma_serves_a_request: assert ((!put || writing) && (!get || reading));
        lemma_write_waits: assert (write_age <= SETTING || put || write_done || s_axil_bvalid);
        lemma_read_waits: assert (read_age <= 3 || get || read_done || s_axil_rvalid);
        if (put || get) lemma_watchdog: assert (!(&\file.watchdog.state ) || \file.gave_up );
        if (put) lemma_write_age: assert (write_age <= 3 + patience_spent);
        if (get) lemma_read_age: assert (read_age <= 2 + patience_spent);

        a_write_is_done: cover (b_taken && s_axil_bresp == 0 && to_command);
        a_write_is_refused: cover (b_taken && s_axil_bresp != 0);
        a_read_is_done: cover (r_taken && s_axil_rresp == 0);
        a_read_is_refused: cover (r_taken && s_axil_rresp != 0);
        data_comes_before_its_address: cover (aw_taken && words != 0);
    end

`ifdef LEAN
(* hierconn *) wire \lean.engine.key_due , \lean.engine.iv_due ;
(* hierconn *) wire [1:0] \lean.engine.setting ;
(* hierconn *) wire [2:0] \file.write_state ;

localparam WRITE_SETTING = 3;

wire lean_sets = \lean.engine.setting != 0 || \lean.engine.key_due || \lean.engine.iv_due ;

always @* if (on) lemma_sets_in_its_write: assert (lean_sets == (\file.write_state == WRITE_SETTING));
`endif

generate
    if (DATA_REGISTERS && PATIENCE < 100) begin : short_watchdog
        always @*
            if (on) begin
                a_write_times_out: cover (write_age >= PATIENCE && s_axil_bvalid && s_axil_bresp != 0);
                a_read_times_out: cover (read_age >= PATIENCE && s_axil_rvalid && s_axil_rresp != 0);
            end
    end
endgenerate
