// Inside slicecrypt_sequencer: it is in one step, with the rest of the plan after it.
reg [1:0] age = 2'd0;

always @(posedge clk) age <= {age[0], 1'b1};

always @*
    if (age[1]) begin
        lemma_one_step: assert (step != 0 && (step & step - 1'b1) == 0 && running == !step[STEP_START]);
        if (running) begin
            lemma_later: assert ((later & (step << 1) - 1'b1) == 0);
            lemma_tag_is_last: assert (!(step[STEP_TAG] || later[STEP_TAG]) || later >> STEP_TAG + 1 == 0);
        end
    end
