// An AXI4-Lite slave port, as one write request and one read request that each stay up until answered.
// AW and W are taken apart, so they may come in either order. The two directions are independent.
`default_nettype none

module slicecrypt_axil_port (
    input  wire        clk,
    input  wire        rst,

    input  wire [11:2] awaddr,
    input  wire        awvalid,
    output wire        awready,
    input  wire [31:0] wdata,
    input  wire [ 3:0] wstrb,
    input  wire        wvalid,
    output wire        wready,
    output wire [ 1:0] bresp,
    output reg         bvalid,
    input  wire        bready,
    input  wire [11:2] araddr,
    input  wire        arvalid,
    output wire        arready,
    output reg  [31:0] rdata,
    output wire [ 1:0] rresp,
    output reg         rvalid,
    input  wire        rready,

    output wire        writing,
    output reg  [ 6:0] write_address,
    output reg         write_beyond,   // the address is past the last register
    output reg  [31:0] write_data,
    output reg  [ 3:0] write_strobes,
    input  wire        write_done,     // only while `writing`
    input  wire        write_refused,
    output wire        reading,
    output reg  [ 6:0] read_address,
    output reg         read_beyond,
    input  wire [31:0] read_data,
    input  wire        read_done,      // only while `reading`
    input  wire        read_refused
);
    reg aw_free, w_free, ar_free, write_error, read_error;

    // A master may leave reset first. What it asks for must wait, as nothing would answer it.
    assign {awready, wready, arready} = {aw_free, w_free, ar_free} & {3{!rst}};
    assign writing = ~aw_free & ~w_free & ~bvalid;
    assign reading = ~ar_free & ~rvalid;
    assign bresp = {write_error, 1'b0};
    assign rresp = {read_error, 1'b0};

    always @(posedge clk) begin
        if (aw_free) {write_beyond, write_address} <= {|awaddr[11:9], awaddr[8:2]};
        if (w_free) {write_strobes, write_data} <= {wstrb, wdata};
        if (ar_free) {read_beyond, read_address} <= {|araddr[11:9], araddr[8:2]};
        if (!bvalid) write_error <= write_done & write_refused;
        if (!rvalid) read_error <= read_done & read_refused;
        // Zero between reads, so that no data lingers here after a wipe.
        if (!rvalid) rdata <= reading && !read_refused ? read_data : 32'd0;
    end

    // Each channel is a one-place buffer. A request channel is ready again once its response has been taken.
    always @(posedge clk)
        if (rst || bvalid && bready) begin
            aw_free <= 1'b1;
            w_free <= 1'b1;
            bvalid <= 1'b0;
        end else begin
            if (awvalid) aw_free <= 1'b0;
            if (wvalid) w_free <= 1'b0;
            if (write_done) bvalid <= 1'b1;
        end

    always @(posedge clk)
        if (rst || rvalid && rready) begin
            ar_free <= 1'b1;
            rvalid <= 1'b0;
        end else begin
            if (arvalid) ar_free <= 1'b0;
            if (read_done) rvalid <= 1'b1;
        end
endmodule

`default_nettype wire
