// GCM's field, modulo x^128 + x^7 + x^2 + x + 1. Bit n is the coefficient of x^n. Include this inside a module.
/* verilator lint_off VARHIDDEN */

// To and from a block with its first byte at the bottom. That byte's top bit is the coefficient of x^0.
function [127:0] coefficients(input [127:0] value);
    reg [127:0] nibbles, pairs;
    begin
        nibbles = value << 4 & {16{8'hf0}} | value >> 4 & {16{8'h0f}};
        pairs = nibbles << 2 & {16{8'hcc}} | nibbles >> 2 & {16{8'h33}};
        coefficients = pairs << 1 & {16{8'haa}} | pairs >> 1 & {16{8'h55}};
    end
endfunction

function [127:0] reduce(input [255:0] value);
    reg [134:0] folded;
    reg [127:0] rest;
    begin
        folded = {7'd0, value[255:128]};
        folded = folded ^ folded << 1 ^ folded << 2 ^ folded << 7;
        rest = {121'd0, folded[134:128]};
        reduce = value[127:0] ^ folded[127:0] ^ rest ^ rest << 1 ^ rest << 2 ^ rest << 7;
    end
endfunction

function [127:0] square(input [127:0] value);
    reg [255:0] spread;
    integer n;
    begin
        for (n = 0; n < 128; n = n + 1) spread[2*n+:2] = {1'b0, value[n]};
        square = reduce(spread);
    end
endfunction

function [127:0] times_x_to_the(input [127:0] value, input integer power);
    times_x_to_the = reduce({128'd0, value} << power);
endfunction
/* verilator lint_on VARHIDDEN */
