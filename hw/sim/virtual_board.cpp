// slicecrypt_board under Verilator, behind a model of a USB serial adapter. It drives only the clocks,
// the reset and the UART pins, and knows nothing of frames.
//
// Time passes only while a request on stdin is being served, so a run is the same on any machine.
// A request is a letter and a 64-bit number; slicecrypt/sim/port.py is the other end.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "Vboard.h"
#include "Vboard__Syms.h"
#include "verilated.h"

namespace {

constexpr uint64_t CYCLE = 1 << 16;  // times are in 65,536ths of a cycle of `clk`

// A design with one clock may lack the port.
template <class Design>
auto set_engine_clock(Design& design, bool level, int) -> decltype(void(design.engine_clk)) {
    design.engine_clk = level;
}
template <class Design>
void set_engine_clock(Design&, bool, long) {}

class Adapter {
   public:
    uint64_t now = 0;  // cycles
    uint64_t bit_time = 4 * CYCLE;
    uint64_t engine_half_period = 0;  // 0 leaves `engine_clk` still
    uint64_t delay = 0;     // cycles for which a received byte is held back
    uint64_t patience = 0;  // cycles of a still line after which `receive` gives up
    std::deque<uint8_t> to_send;

    explicit Adapter(VerilatedContext* context) : board(context) {}

    void reset(uint64_t cycles) {
        board.reset = 1;
        wait(cycles);
        board.reset = 0;
    }

    void wait(uint64_t cycles) {
        while (cycles--) tick();
    }

    void send_break(uint64_t cycles) {
        while (bits_left || !to_send.empty()) tick();
        held_low = true;
        wait(cycles);
        held_low = false;
        wait(2 * bit_time / CYCLE);
    }

    // Runs until `most` bytes are there, or some are and no more follow at once, or all is still.
    std::vector<uint8_t> receive(uint64_t most) {
        std::vector<uint8_t> bytes;
        const uint64_t gap = std::max<uint64_t>(30 * bit_time / CYCLE, 256);  // a core may pause a quick line
        uint64_t latest = still_since = now;
        while (bytes.size() < most) {
            if (!received.empty() && received.front().due <= now) {
                bytes.push_back(received.front().value);
                received.pop_front();
                latest = now;
            } else if (bytes.empty() ? received.empty() && now - still_since > patience : now - latest > gap) {
                break;
            } else {
                tick();
            }
        }
        return bytes;
    }

    void discard_received() { received.clear(); }

    // Every register and memory, as Verilator lays them out. The wipe test compares these.
    std::vector<uint8_t> snapshot() const {
        const auto* state = reinterpret_cast<const uint8_t*>(board.rootp->vlSymsp);
        return {state, state + sizeof(Vboard__Syms)};
    }

   private:
    struct Byte {
        uint8_t value;
        uint64_t due;
    };

    void tick() {
        board.uart_rx = next_level() && !held_low;
        half_cycle(false);
        half_cycle(true);
        ++now;
        listen(board.uart_tx);
        if (bits_left || listening) still_since = now;
    }

    // The edges of `engine_clk` that come first, and then one of `clk`.
    void half_cycle(bool level) {
        for (engine_phase += CYCLE / 2; engine_half_period && engine_phase >= engine_half_period;) {
            engine_phase -= engine_half_period;
            set_engine_clock(board, engine_level = !engine_level, 0);
            if (engine_phase) board.eval();  // or the two clocks' edges fall together
        }
        if (!engine_half_period) engine_phase = 0;
        board.clk = level;
        board.eval();
    }

    bool next_level() {
        if (bits_left && now * CYCLE >= bit_end) {
            shifter >>= 1;
            if (--bits_left) bit_end += bit_time;
        }
        if (!bits_left && !to_send.empty()) {
            shifter = 0x200 | to_send.front() << 1;
            to_send.pop_front();
            bits_left = 10;
            bit_end = (now * CYCLE < bit_end + CYCLE ? bit_end : now * CYCLE) + bit_time;
        }
        return !bits_left || (shifter & 1);
    }

    void listen(bool level) {
        if (!listening && last_level && !level) {
            listening = true;
            heard = heard_bits = 0;
            next_sample = now * CYCLE + bit_time / 2 - CYCLE / 2;
        }
        last_level = level;
        if (!listening || now * CYCLE < next_sample) return;
        next_sample += bit_time;
        heard |= level << heard_bits++;
        if (heard & 1) listening = false;  // a glitch, not a start bit
        if (heard_bits == 10) {
            listening = false;
            received.push_back({static_cast<uint8_t>(heard >> 1), now + delay});
        }
    }

    Vboard board;
    std::deque<Byte> received;
    uint64_t still_since = 0, bit_end = 0, next_sample = 0, engine_phase = 0;
    unsigned shifter = 0, bits_left = 0, heard = 0, heard_bits = 0;
    bool held_low = false, listening = false, last_level = false, engine_level = false;
};

// On stderr, as a user's core may $display.
void answer(const std::vector<uint8_t>& bytes, const Adapter& adapter) {
    const uint64_t header[] = {bytes.size(), adapter.now};
    fwrite(header, sizeof header, 1, stderr);
    fwrite(bytes.data(), 1, bytes.size(), stderr);
    fflush(stderr);
}

}  // namespace

int main() {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
#endif
    VerilatedContext context;
    Adapter adapter(&context);
    adapter.wait(16);  // the board's own power-on reset
    adapter.discard_received();

    uint64_t number;
    for (int letter; (letter = getchar()) != EOF && fread(&number, sizeof number, 1, stdin) == 1;) {
        switch (letter) {
            case 'W':
                while (number--) adapter.to_send.push_back(getchar());
                break;
            case 'R': answer(adapter.receive(number), adapter); break;
            case 'S': answer(adapter.snapshot(), adapter); break;
            case 'T': adapter.bit_time = number; break;
            case 'E': adapter.engine_half_period = number; break;
            case 'D': adapter.delay = number; break;
            case 'P': adapter.patience = number; break;
            case 'B': adapter.send_break(number); break;
            case 'X': adapter.reset(number); break;
            case 'I': adapter.wait(number); break;
            case 'O': adapter.to_send.clear(); break;
            default: return 2;
        }
    }
}
