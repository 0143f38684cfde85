"""Designs: the catalogue, their sources, the HDL front ends and the shell around a core."""
