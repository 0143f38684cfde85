"""From a bitstream's features back to a circuit, to time it and to simulate it."""
