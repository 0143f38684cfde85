"""Running the open tools, from a netlist to a bitstream."""
