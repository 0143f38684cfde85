// ECB, CBC and CTR on an AXI4-Stream, with settings in place of descriptors: one message, in any number of
// packets, on slicecrypt_packets. docs/integration.md has its ports.
`default_nettype none

module slicecrypt_axis #(
    parameter CORE         = "ttable32",
    parameter STREAM_WIDTH = 32           // 32, 64 or 128
) (
    input  wire                      aclk,
    input  wire                      aresetn,

    input  wire [  STREAM_WIDTH-1:0] s_axis_tdata,
    input  wire [STREAM_WIDTH/8-1:0] s_axis_tkeep,
    input  wire                      s_axis_tlast,
    input  wire                      s_axis_tvalid,
    output wire                      s_axis_tready,

    output wire [  STREAM_WIDTH-1:0] m_axis_tdata,
    output wire [STREAM_WIDTH/8-1:0] m_axis_tkeep,
    output wire                      m_axis_tlast,
    output wire                      m_axis_tvalid,
    input  wire                      m_axis_tready,

    input  wire                      set_valid,
    input  wire [               3:0] set_address,    // 0 to 7 key, 8 to 11 IV, 12 CONFIG, 13 COMMAND
    input  wire [              31:0] set_data,
    output reg                       set_done,       // four cycles after set_valid
    output reg                       set_refused,    // with set_done

    output wire                      configured,     // all settings are loaded
    output wire                      ready,          // and key setup is done
    output wire                      busy,
    output wire                      wiping,
    output reg  [               3:0] error,
    output wire [               5:0] configuration,
    input  wire [               1:0] chain_address,
    output wire [              31:0] chain_word,     // a cycle later, while not busy; in the IV's form
    output wire                      core_keying,    // high for as many cycles as key setup takes
    output wire                      core_working    // the same for the latency of a lone block
);
    wire [3:0] refusal, fault;
    wire judged, clear;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_messages #(.CORE(CORE), .WIDTH(STREAM_WIDTH)) messages (
        .clk(aclk), .rst(!aresetn),
        .s_data(s_axis_tdata), .s_keep(s_axis_tkeep), .s_last(s_axis_tlast),
        .s_valid(s_axis_tvalid), .s_ready(s_axis_tready), .s_open(), .holding(1'b0),
        .m_data(m_axis_tdata), .m_keep(m_axis_tkeep), .m_last(m_axis_tlast),
        .m_valid(m_axis_tvalid), .m_ready(m_axis_tready),
        .set_valid(set_valid), .set_address({1'b0, set_address}), .set_data(set_data),
        .judged(judged), .refusal(refusal), .clear(clear), .aborted(), .configuration(configuration), .configured(configured),
        .has_iv(), .ready(ready), .busy(busy), .wiping(wiping), .fault(fault),
        .packet_mode(), .awaits_data(), .fields(288'd0), .number(16'd0), .send(1'b0), .another(1'b0), .benchmark(1'b0),
        .sent(), .finished(), .result(),
        .word_address(chain_address), .chain_word(chain_word), .hash_word(),
        .core_keying(core_keying), .core_working(core_working)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    always @(posedge aclk) begin
        set_done <= aresetn && judged;
        set_refused <= aresetn && refusal != 4'd0;

        if (!aresetn || clear) error <= 4'd0;
        else if (error == 4'd0) error <= refusal != 4'd0 ? refusal : fault;
    end
endmodule

`default_nettype wire
