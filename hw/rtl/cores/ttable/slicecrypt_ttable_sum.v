// MixColumns and AddRoundKey from the T-tables' answers, for one column: one LUT a bit.
// Row r is 2 a[r] + 3 a[r+1] + a[r+2] + a[r+3]. In the last round `twice` is a[r] itself, and `mix` is low.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_ttable_sum (
    input  wire [31:0] once,
    input  wire [31:0] twice,
    input  wire [31:0] thrice,
    input  wire [31:0] key,
    input  wire        mix,
    output wire [31:0] y
);
    wire [31:0] other_rows = {thrice[23:0], thrice[31:24]} ^ {once[15:0], once[31:16]} ^ {once[7:0], once[31:8]};

    assign y = twice ^ key ^ (other_rows & {32{mix}});
endmodule

`default_nettype wire
