set_property -dict {PACKAGE_PIN L17 IOSTANDARD LVCMOS33} [get_ports oscillator]
set_property -dict {PACKAGE_PIN A18 IOSTANDARD LVCMOS33} [get_ports button]
set_property -dict {PACKAGE_PIN J17 IOSTANDARD LVCMOS33} [get_ports uart_rx]
set_property -dict {PACKAGE_PIN J18 IOSTANDARD LVCMOS33} [get_ports uart_tx]
set_property -dict {PACKAGE_PIN A17 IOSTANDARD LVCMOS33} [get_ports {led[0]}]
set_property -dict {PACKAGE_PIN C16 IOSTANDARD LVCMOS33} [get_ports {led[1]}]

create_clock -name oscillator -period 83.333 [get_ports oscillator]
set_false_path -from [get_ports {button uart_rx}]
set_false_path -to [get_ports {uart_tx led[*]}]

set_property CFGBVS VCCO [current_design]
set_property CONFIG_VOLTAGE 3.3 [current_design]
