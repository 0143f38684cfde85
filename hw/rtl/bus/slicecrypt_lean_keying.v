// The lean engine's key setup, and its wipe.
//
// A wipe is three passes, each a core reset, a key setup at the largest size, and zero blocks. The first
// lasts until the memories hold only zeros. The other two are what the core interface asks for, once in
// each direction.
`default_nettype none

module slicecrypt_lean_keying #(
    parameter [0:0] DECRYPTS  = 1'b1,
    parameter [2:0] KEY_SIZES = 3'b001
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       changed,       // the core's key setup, and any blocks in it, are void
    input  wire       wipe,
    input  wire       configured,
    input  wire       want_decrypt,
    input  wire [1:0] want_size,
    input  wire       pass_over,     // the wipe's blocks have all been through the core
    output wire       erasing,
    // The core
    output wire       restart,
    output wire       rekey,
    output wire       decrypt,
    output wire [1:0] key_size,
    input  wire       in_ready,
    output wire       keyed
);
    localparam [1:0] RESET  = 2'd0;
    localparam [1:0] REKEY  = 2'd1;
    localparam [1:0] EXPAND = 2'd2;
    localparam [1:0] KEYED  = 2'd3;
    localparam [1:0] LARGEST = KEY_SIZES[2] ? 2'd2 : {1'b0, KEY_SIZES[1]};

    reg [1:0] state;
    reg [2:0] passes;  // a bit for each that is left of a wipe, the present one included
    reg settled;       // `configured` shows the last change

    assign erasing = passes[0];
    assign restart = state == RESET;
    assign rekey = state == REKEY;
    assign keyed = state == KEYED;
    assign decrypt = DECRYPTS && (erasing ? passes[1] : want_decrypt);
    assign key_size = erasing || KEY_SIZES == 3'b001 ? LARGEST : want_size;

    always @(posedge clk) begin
        settled <= !changed;

        if (rst) passes <= 3'b000;
        else if (wipe && !erasing) passes <= 3'b111;
        else if (pass_over) passes <= passes >> 1;

        if (rst || (changed || wipe) && !erasing) begin
            state <= RESET;
        end else begin
            case (state)
                RESET:  if (erasing || configured && settled) state <= REKEY;
                REKEY:  state <= EXPAND;
                EXPAND: if (in_ready) state <= KEYED;
                KEYED:  if (pass_over) state <= RESET;
            endcase
        end
    end
endmodule

`default_nettype wire
