"""Placing and rewiring by the part's true delays."""
