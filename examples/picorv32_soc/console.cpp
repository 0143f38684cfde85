// Clocks the SoC, and is the console behind its output port.
#include <cstdio>

#include "Vsoc.h"

int main() {
    enum { CHARACTER, NUMBER, EXIT };
    Vsoc soc;
    for (long cycle = 0; cycle < 20'000'000; ++cycle) {
        soc.resetn = cycle >= 8;
        soc.clk = 0;
        soc.eval();
        soc.clk = 1;
        soc.eval();
        if (!soc.resetn) continue;
        if (soc.trap || soc.bus_error) return puts(soc.trap ? "the CPU trapped" : "an access got SLVERR"), 1;
        if (soc.out_valid && soc.out_address == CHARACTER) putchar(soc.out_data);
        if (soc.out_valid && soc.out_address == NUMBER) printf("%6u", soc.out_data);
        if (soc.out_valid && soc.out_address == EXIT) return soc.out_data != 0;
    }
    return puts("the firmware did not finish"), 1;
}
