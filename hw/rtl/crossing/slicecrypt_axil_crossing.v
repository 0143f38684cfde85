// Carries AXI4-Lite accesses between two unrelated clocks, one at a time, by a four-phase handshake.
//
//   s_aclk:  s_request, with s_address, s_data ...  ->  two flip-flops  ->  m_aclk: makes the access
//   s_aclk:  gives the response  <-  two flip-flops  <-  m_aclk: m_answer, with m_response and m_data
//
// Those registers stand still while the other side reads them, and the data is zeroed afterwards.
// The handshake is never reset, so either side may be reset alone, for as little as one cycle:
//   - an access that s_aresetn cuts off is made whole or not at all, and its response is dropped;
//   - one that m_aresetn cuts off, or that comes during it, is answered with SLVERR.
// The files in constraints/two_clocks find these registers by name, in an instance named axil_crossing.
`default_nettype none

module slicecrypt_axil_crossing #(
    parameter ADDRESS_BITS = 12
) (
    input  wire                    s_aclk,
    input  wire                    s_aresetn,
    input  wire [ADDRESS_BITS-1:0] s_axil_awaddr,
    input  wire                    s_axil_awvalid,
    output wire                    s_axil_awready,
    input  wire [            31:0] s_axil_wdata,
    input  wire [             3:0] s_axil_wstrb,
    input  wire                    s_axil_wvalid,
    output wire                    s_axil_wready,
    output wire [             1:0] s_axil_bresp,
    output reg                     s_axil_bvalid,
    input  wire                    s_axil_bready,
    input  wire [ADDRESS_BITS-1:0] s_axil_araddr,
    input  wire                    s_axil_arvalid,
    output wire                    s_axil_arready,
    output reg  [            31:0] s_axil_rdata,
    output reg  [             1:0] s_axil_rresp,
    output reg                     s_axil_rvalid,
    input  wire                    s_axil_rready,

    input  wire                    m_aclk,
    input  wire                    m_aresetn,
    output reg  [ADDRESS_BITS-1:0] m_axil_awaddr,
    output reg                     m_axil_awvalid,
    input  wire                    m_axil_awready,
    output reg  [            31:0] m_axil_wdata,
    output reg  [             3:0] m_axil_wstrb,
    output reg                     m_axil_wvalid,
    input  wire                    m_axil_wready,
    input  wire [             1:0] m_axil_bresp,
    input  wire                    m_axil_bvalid,
    output wire                    m_axil_bready,
    output wire [ADDRESS_BITS-1:0] m_axil_araddr,
    output reg                     m_axil_arvalid,
    input  wire                    m_axil_arready,
    input  wire [            31:0] m_axil_rdata,
    input  wire [             1:0] m_axil_rresp,
    input  wire                    m_axil_rvalid,
    output wire                    m_axil_rready
);
    localparam [1:0] SLVERR = 2'b10;

    // What crosses. Each is named for the side that drives it.
    reg s_request, s_writes;
    reg [ADDRESS_BITS-1:0] s_address;
    reg [31:0] s_data, m_data;
    reg [3:0] s_strobes;
    reg m_answer;
    reg [1:0] m_response;

    (* ASYNC_REG = "TRUE", SHREG_EXTRACT = "NO" *) reg [1:0] request_sync;
    (* ASYNC_REG = "TRUE", SHREG_EXTRACT = "NO" *) reg [1:0] answer_sync;

    initial {s_request, s_writes, request_sync, m_answer, answer_sync} = 7'd0;

    always @(posedge m_aclk) request_sync <= {request_sync[0], s_request};
    always @(posedge s_aclk) answer_sync <= {answer_sync[0], m_answer};

    // ---- The slave side

    reg taking;  // READY, for the one cycle after the request was copied
    reg wanted;  // no reset has come since then

    wire responding = s_axil_bvalid || s_axil_rvalid;
    wire idle = !s_request && !answer_sync[1] && !responding;
    wire answered = s_request && answer_sync[1];
    // Writes and reads take turns when both wait.
    wire write_next = s_axil_awvalid && s_axil_wvalid && !(s_axil_arvalid && s_writes);
    wire starting = s_aresetn && idle && (write_next || s_axil_arvalid);

    assign s_axil_awready = s_aresetn && taking && s_writes;
    assign s_axil_wready = s_axil_awready;
    assign s_axil_arready = s_aresetn && taking && !s_writes;
    assign s_axil_bresp = s_axil_rresp;

    always @(posedge s_aclk) begin
        taking <= starting;
        if (starting) begin
            s_request <= 1'b1;
            s_writes <= write_next;
            s_address <= write_next ? s_axil_awaddr : s_axil_araddr;
            s_strobes <= s_axil_wstrb;
        end else if (answered) s_request <= 1'b0;

        if (starting && write_next) s_data <= s_axil_wdata;
        else if (!s_request) s_data <= 32'd0;

        if (answered) s_axil_rresp <= m_response;

        if (!s_aresetn || !answered && !s_axil_rvalid) s_axil_rdata <= 32'd0;
        else if (answered) s_axil_rdata <= wanted ? m_data : 32'd0;
    end

    always @(posedge s_aclk)
        if (!s_aresetn) begin
            wanted <= 1'b0;
            s_axil_bvalid <= 1'b0;
            s_axil_rvalid <= 1'b0;
        end else begin
            if (starting) wanted <= 1'b1;
            s_axil_bvalid <= answered && wanted && s_writes || s_axil_bvalid && !s_axil_bready;
            s_axil_rvalid <= answered && wanted && !s_writes || s_axil_rvalid && !s_axil_rready;
        end

    // ---- The master side

    reg busy;  // the access has been offered, and its response has not come

    initial busy = 1'b0;

    wire asked = request_sync[1] && !busy && !m_answer;
    wire finished = busy && (m_axil_bvalid || m_axil_rvalid);
    wire cut_off = !m_aresetn && (asked || busy);

    assign m_axil_araddr = m_axil_awaddr;
    assign m_axil_bready = busy;
    assign m_axil_rready = busy;

    always @(posedge m_aclk) begin
        if (finished || cut_off) m_answer <= 1'b1;
        else if (!request_sync[1]) m_answer <= 1'b0;

        if (cut_off) m_response <= SLVERR;
        else if (finished) m_response <= m_axil_rvalid ? m_axil_rresp : m_axil_bresp;

        if (!request_sync[1]) m_data <= 32'd0;
        else if (busy && m_axil_rvalid && m_aresetn) m_data <= m_axil_rdata;

        if (asked) begin
            m_axil_awaddr <= s_address;
            m_axil_wstrb <= s_strobes;
        end

        if (!m_aresetn || !asked && !busy) m_axil_wdata <= 32'd0;
        else if (asked) m_axil_wdata <= s_data;
    end

    always @(posedge m_aclk)
        if (!m_aresetn) begin
            busy <= 1'b0;
            m_axil_awvalid <= 1'b0;
            m_axil_wvalid <= 1'b0;
            m_axil_arvalid <= 1'b0;
        end else begin
            busy <= asked || busy && !finished;
            m_axil_awvalid <= asked && s_writes || m_axil_awvalid && !m_axil_awready;
            m_axil_wvalid <= asked && s_writes || m_axil_wvalid && !m_axil_wready;
            m_axil_arvalid <= asked && !s_writes || m_axil_arvalid && !m_axil_arready;
        end
endmodule

`default_nettype wire
