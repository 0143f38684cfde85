// Constant functions and byte order. Include this inside a module.
/* verilator lint_off VARHIDDEN */
function integer log2_up(input integer n);
    for (log2_up = 0; 1 << log2_up < n; log2_up = log2_up + 1) begin
    end
endfunction

// A stream has a block's first byte at the bottom, and FIPS 197 has it on top.
function [127:0] swap_bytes(input [127:0] block);
    swap_bytes = {
        block[7:0], block[15:8], block[23:16], block[31:24], block[39:32], block[47:40], block[55:48],
        block[63:56], block[71:64], block[79:72], block[87:80], block[95:88], block[103:96], block[111:104],
        block[119:112], block[127:120]
    };
endfunction

function [31:0] swap_word(input [31:0] word);
    swap_word = {word[7:0], word[15:8], word[23:16], word[31:24]};
endfunction

// `test ? yes : no` in gates. From a multiplexer with a constant, synthesis would make a flip-flop's reset, and
// a flip-flop whose reset or enable no other shares takes a slice to itself.
function [3:0] either(input test, input [3:0] yes, input [3:0] no);
    either = yes & {4{test}} | no & {4{!test}};
endfunction

// `tkeep` of a whole block, from the number of its last beat and that beat's `tkeep`.
function [15:0] kept_bytes(input integer beat_bytes, input [1:0] last_beat, input [15:0] last_keep);
    kept_bytes = ~(16'hffff << beat_bytes * last_beat) | last_keep << beat_bytes * last_beat;
endfunction
/* verilator lint_on VARHIDDEN */
