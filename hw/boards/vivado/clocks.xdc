# The link's clock and the engines' come from one MMCM, but only handshakes cross between them. So a path
# from one to the other need only settle within a period of the clock that ends it.
set link [get_clocks -of_objects [get_pins -hierarchical -filter {NAME =~ *link_buffer/O}]]
set engine [get_clocks -of_objects [get_pins -hierarchical -filter {NAME =~ *engine_buffer/O}]]
set_max_delay -datapath_only -from $link -to $engine [get_property PERIOD $engine]
set_max_delay -datapath_only -from $engine -to $link [get_property PERIOD $link]
