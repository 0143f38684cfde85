"""The device's data: its tiles, wires, switches and delays."""
