// Plays a script into slicecrypt_packets, and prints what comes out. packet_bench.py writes and reads both.
// Arguments: the script, a seed, and the percent chances that the source and the sink pause.
//
// Keys, descriptors and commands go in the script's order. Beats go in their own, as early as they can.
//   K slot word last data    D descriptor    B data keep last
//   S n: wait until n statuses have come and all earlier beats are in    C: cancel    W: wipe, and wait
//   P n: pause for n cycles    M file: save the model's memory    X: print `chain` and `hash`
//   Z: wait until `busy` is low    R: reset for one cycle
// It also prints whatever the output's data shows while there is no beat.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "Vpackets.h"
#include "Vpackets__Syms.h"

namespace {

using Line = std::vector<std::string>;

constexpr long PATIENCE = 200000;  // cycles without a transfer
Vpackets dut;
std::mt19937 rng;

template <class Port> void put(Port& port, const std::string& hex) {
    auto* bytes = reinterpret_cast<unsigned char*>(&port);
    std::memset(bytes, 0, sizeof port);
    for (size_t i = 0; i < hex.size() / 2; i++) bytes[i] = std::stoi(hex.substr(2 * i, 2), nullptr, 16);
}

template <class Port> void print(const Port& port) {
    for (size_t i = 0; i < sizeof port; i++) std::printf("%02x", reinterpret_cast<const unsigned char*>(&port)[i]);
}

// Pauses come singly and in runs.
struct Pauses {
    unsigned percent;
    int left = 0;
    bool paused = false;

    bool operator()() {
        static const int RUNS[] = {1, 1, 1, 2, 3, 7, 40};
        if (left == 0) left = RUNS[rng() % 7], paused = rng() % 100 < percent;
        left--;
        return paused;
    }
};

void edge() {
    dut.aclk = 1;
    dut.eval();
    dut.aclk = 0;
}

}  // namespace

int main(int, char** argv) {
    rng.seed(std::atoi(argv[2]));
    const unsigned source = std::atoi(argv[3]), sink = std::atoi(argv[4]);
    Pauses command_pauses{source}, beat_pauses{source}, sink_pauses{sink}, status_pauses{sink};
    std::deque<Line> commands, beats;
    std::ifstream script(argv[1]);
    for (std::string text, word; std::getline(script, text);) {
        Line line;
        for (std::istringstream words(text); words >> word;) line.push_back(word);
        if (line[0] != "B") commands.push_back(line);
        if (line[0] == "B" || line[0] == "S") beats.push_back(line);
    }

    dut.eval(), edge();  // one cycle of reset
    auto shown = dut.m_axis_tdata;
    long statuses = 0, pause = 0, progress = 0;
    for (long cycle = 0; !commands.empty(); cycle++) {
        if (cycle - progress > PATIENCE) return std::printf("stuck at %s\n", commands[0][0].c_str()), 0;
        dut.cancel = dut.wipe = 0;
        dut.aresetn = 1;
        const Line command = commands[0];
        const bool offering = dut.s_key_tvalid || dut.s_descriptor_tvalid;
        if (pause > 0) {
            pause--;
        } else if (!offering && !dut.wiping && !command_pauses()) {
            const char kind = command[0][0];
            if (kind == 'K') {
                dut.s_key_tdest = std::stoi(command[1]);
                dut.s_key_tuser = std::stoi(command[2]);
                dut.s_key_tlast = std::stoi(command[3]);
                put(dut.s_key_tdata, command[4]);
                dut.s_key_tvalid = 1;
            } else if (kind == 'D') {
                put(dut.s_descriptor_tdata, command[1]);
                dut.s_descriptor_tvalid = 1;
            } else if (kind == 'S') {
                if (statuses >= std::stol(command[1]) && beats[0][0] == "S") commands.pop_front(), beats.pop_front();
            } else if (kind == 'Z') {
                if (!dut.busy) commands.pop_front();
            } else {
                dut.aresetn = kind != 'R';
                dut.cancel = kind == 'C';
                dut.wipe = kind == 'W';
                if (kind == 'P') pause = std::stol(command[1]);
                if (kind == 'X') std::printf("X "), print(dut.chain), std::printf(" "), print(dut.hash), std::puts("");
                if (kind == 'M')
                    std::ofstream(command[1], std::ios::binary)
                        .write(reinterpret_cast<const char*>(dut.rootp->vlSymsp), sizeof *dut.rootp->vlSymsp);
                commands.pop_front();
            }
        }
        if (!dut.s_axis_tvalid && !beats.empty() && beats[0][0] == "B" && !beat_pauses()) {
            put(dut.s_axis_tdata, beats[0][1]);
            dut.s_axis_tkeep = std::stoi(beats[0][2]);
            dut.s_axis_tlast = std::stoi(beats[0][3]);
            dut.s_axis_tvalid = 1;
        }
        dut.m_axis_tready = !sink_pauses();
        dut.m_status_tready = !status_pauses();
        dut.eval();

        const bool key = dut.s_key_tvalid && dut.s_key_tready;
        const bool descriptor = dut.s_descriptor_tvalid && dut.s_descriptor_tready;
        const bool beat = dut.s_axis_tvalid && dut.s_axis_tready;
        if (dut.m_axis_tvalid && dut.m_axis_tready) {
            std::printf("B "), print(dut.m_axis_tdata);
            std::printf(" %d %d %d %d\n", dut.m_axis_tkeep, dut.m_axis_tlast, dut.m_axis_tuser, dut.m_axis_tid);
        }
        if (!dut.m_axis_tvalid && dut.m_axis_tdata != shown) std::printf("I "), print(dut.m_axis_tdata), std::puts("");
        if (!dut.m_axis_tvalid) shown = dut.m_axis_tdata;
        if (dut.m_status_tvalid && dut.m_status_tready)
            statuses++, std::printf("S %d %d %ld\n", dut.m_status_tdata, dut.m_status_tid, cycle);
        edge();

        // A port that offers nothing shows nothing, so that the saved memory has no secret of the harness's.
        if (key) dut.s_key_tvalid = dut.s_key_tdata = 0;
        if (descriptor) dut.s_descriptor_tvalid = 0, put(dut.s_descriptor_tdata, "");
        if (beat) dut.s_axis_tvalid = 0, put(dut.s_axis_tdata, ""), beats.pop_front();
        if (key || descriptor) commands.pop_front();
        if (key || descriptor || beat) progress = cycle;
    }
}
