-- Nearly every name here is a keyword of Verilog.
package sizes is
  type kind is (tiny, large);
end package;

library ieee;
use ieee.std_logic_1164.all;
entity reg is
  port (clk, input : in std_logic; output : out std_logic);
end entity;
architecture rtl of reg is
begin
  output <= input when rising_edge(clk);
end architecture;

library ieee;
use ieee.std_logic_1164.all;
entity table is
  generic (small : natural := 1; size : work.sizes.kind := work.sizes.tiny);
  port (posedge, negedge : in std_logic; input : in std_logic_vector(small - 1 downto 0);
        output : out std_logic_vector(small - 1 downto 0); wire : out std_logic);
end entity;
architecture rtl of table is
  signal initial, assign : std_logic_vector(small - 1 downto 0) := (others => '1');
begin
  module : entity work.reg port map (posedge, input(0), wire);
  initial <= (others => '0') when negedge = '1' else input when rising_edge(posedge);
  assign <= initial when rising_edge(posedge);
  output <= assign;
end architecture;
