// Inside slicecrypt_packets. Cycle 0 is a reset, and the ports may do anything.
(* hierconn *) wire [DEPTH_BITS:0] \finisher.turns.level ;

reg [2:0] age = 3'd0;

always @(posedge clk) age <= {age[1:0], 1'b1};

always @* begin
    if (!age[0]) assume (rst);
    if (age[0] && !flush)
        assume (!key_granted || op_valid && op[OP_KEY]);  // of the core, which is cut out: core_ports.vh proves it
    if (age[2] && !flush) begin
        the_finisher_has_room: assert (\finisher.turns.level + to_finisher <= 1 << DEPTH_BITS);
        an_operation_is_finished: cover (result_valid && result_op[OP_CORE]);
    end
end
