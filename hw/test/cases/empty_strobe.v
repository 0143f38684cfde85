// A 64-to-32-bit converter adds a write with no strobe to each store. It gets OKAY at any address.
module tb;
    `include "axil_master.vh"
    task store(input [11:0] address, input [31:0] data); reg [1:0] second; begin
        write(12'h0b4, 1, 4'hf);  // CLEAR
        write(address, data, 4'hf);
        write(address + 4, 0, 4'h0);
        second = response;
        read(12'h0c0);
        $display("store at %h: the empty half gets response %0d, ERROR %0d; right 0, 0", address, second, got[11:8]);
    end endtask
    initial begin
        cycles(4); aresetn <= 1; cycles(4);
        store(12'h0c8, 0);                                                  // PATH
        store(12'h080, 0); write(12'h084, 0, 4'hf); write(12'h088, 0, 4'hf); write(12'h08c, 0, 4'hf);
        store(12'h0b0, 0);                                                  // CONFIG
        store(12'h0d0, 0);                                                  // DATA_IN
        $finish;
    end
endmodule
