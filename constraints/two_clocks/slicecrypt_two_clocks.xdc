# The paths between the clocks of slicecrypt_axil_two_clocks, for Vivado. It names no clock, so it serves any design.
# What crosses stands still for two periods before it is read, and 3.5 ns is less than that at up to 570 MHz.
# Do not put the two clocks in asynchronous groups: that would override these limits.

set_max_delay -datapath_only 3.5 \
    -from [get_cells -hierarchical -regexp -filter {NAME =~ ".*axil_crossing/s_(request|writes|address|data|strobes)_reg.*"}] \
    -to [get_cells -hierarchical -regexp -filter {NAME =~ ".*axil_crossing/(request_sync|m_axil_[a-z]+)_reg.*"}]
set_max_delay -datapath_only 3.5 \
    -from [get_cells -hierarchical -regexp -filter {NAME =~ ".*axil_crossing/m_(answer|response|data)_reg.*"}] \
    -to [get_cells -hierarchical -regexp -filter {NAME =~ ".*axil_crossing/(answer_sync|s_axil_r[a-z]+)_reg.*"}]
set_max_delay -datapath_only 3.5 \
    -from [get_cells -hierarchical -regexp -filter {NAME =~ ".*irq_to_cross_reg.*"}] \
    -to [get_cells -hierarchical -regexp -filter {NAME =~ ".*irq_crossed_reg.*"}]
