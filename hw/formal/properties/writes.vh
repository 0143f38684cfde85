// Inside slicecrypt_axis: a write is refused, or it counts.
// Cycle 0 is a reset, and the ports may do anything. One bit of one word stands for all, and the solver picks
// the word. `key_given` is that bit of the core's `key_word`, and `key_asked` its `key_index`.
// `descriptor` is the engine's, which takes it with `descriptor_taken`.
`include "slicecrypt_registers.vh"

localparam [3:0] IV_WORD = 4'd8, CONFIG_WORD = 4'd12, COMMAND_WORD = 4'd13;

reg on = 1'b0;
reg [1:0] chosen;

always @(posedge aclk) begin
    on <= 1'b1;
    chosen <= chosen;
end

always @* if (!on) assume (!aresetn);

// The writes that await their verdict. Bit n is that of n cycles ago.
reg [4:1] sets, ivs, keys, configs, commands, wipes, values;
reg was_taken;
wire is_command = set_valid && set_address == COMMAND_WORD;

always @(posedge aclk) begin
    sets <= {sets[3:1], set_valid} & {4{aresetn}};
    ivs <= {ivs[3:1], set_valid && set_address == IV_WORD + chosen} & {4{aresetn}};
    keys <= {keys[3:1], set_valid && !set_address[3] && set_address[1:0] == chosen} & {4{aresetn}};
    configs <= {configs[3:1], set_valid && set_address == CONFIG_WORD} & {4{aresetn}};
    commands <= {commands[3:1], is_command} & {4{aresetn}};
    wipes <= {wipes[3:1], is_command && set_data[2]} & {4{aresetn}};
    was_taken <= descriptor_taken;
    values <= {values[3:1], set_data[3]};
end

// What the last write of each kind that was not refused has left, until something may rightly change it.
reg iv_known, iv_value, key_known, key_value, config_known, config_value;
reg chain_asked, key_was_asked, was_quiet;

wire quiet = sets == 0;
wire counts = !set_refused;

always @(posedge aclk) begin
    if (ivs[4]) {iv_known, iv_value} <= {counts, values[4]};
    if (keys[4]) {key_known, key_value} <= {counts, values[4]};
    if (configs[4]) {config_known, config_value} <= {counts, values[4]};
    if (!aresetn || wipes[4]) {iv_known, key_known, config_known} <= 3'b000;
    if (descriptor_taken || was_taken) iv_known <= 1'b0;
    chain_asked <= chain_address == chosen;
    key_was_asked <= key_asked[1:0] == chosen;
    was_quiet <= quiet;
end

always @*
    if (on) begin
        each_write_is_answered: assert (set_done == sets[4]);
        a_command_is_never_refused: assert (!(commands[4] && set_refused));
        if (quiet && was_quiet) begin
            if (iv_known && chain_asked) an_iv_word_counts: assert (chain_word[3] == iv_value);
            if (iv_known && descriptor_taken) begin
                the_engine_gets_a_new_iv: assert (descriptor[DESCRIPTOR_IV+32*chosen+3] == iv_value && !descriptor[DESCRIPTOR_KEEP_IV]);
                all_three_are_known: cover (key_known && config_known);
            end
            if (key_known && key_was_asked && ready) a_key_word_counts: assert (key_given == key_value);
            if (config_known) a_configuration_counts: assert (configuration[3] == config_value);
            a_key_is_in_use: cover (key_known && key_was_asked && ready);
        end
    end
