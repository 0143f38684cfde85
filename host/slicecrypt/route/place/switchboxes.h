// The die's general routing, as switchboxes.py writes it. A node is one piece of metal.
#pragma once
#include <fstream>

#include "paths.h"

struct Box {
    int kind, x, y;
};
struct Switch {
    int driven, read;  // wires of its box
    Times delay;
    float ohms, load;  // loads are in fF
};
struct Metal {
    float ohms, load;
};
struct Hop {  // a node, and the switch that drives it
    int node, box, number;
};

class SwitchBoxes {
  public:
    static constexpr int KINDS = 2;

    vector<Box> boxes;
    vector<Metal> metal;  // of each node
    float ns_per_ohm_ff = 0;

    explicit SwitchBoxes(const char *nodes_path) {
        read(ns_per_ohm_ff, stride);
        for (Box &box : sized(boxes)) read(box.kind, box.x, box.y);
        for (int kind = 0; kind < KINDS; kind++) {
            reading[kind].resize(stride);
            for (Switch &entry : sized(switches[kind])) {
                read(entry.driven, entry.read, entry.delay, entry.ohms, entry.load);
                reading[kind][entry.read].push_back(&entry - switches[kind].data());
            }
        }
        read_nodes(nodes_path);
        index_taps();
    }

    const Switch &switch_of(const Hop &hop) const { return switches[boxes[hop.box].kind][hop.number]; }

    // One that the node touches.
    const Box &box_of(int node) const { return boxes[some_box[node]]; }

    // `fed` is the load of the switches that the hop's node feeds.
    Times delay(const Hop &hop, float fed) const {
        const Switch &closed = switch_of(hop);
        const Metal &wire = metal[hop.node];
        return closed.delay + (closed.ohms + wire.ohms / 2) * (wire.load + fed) * ns_per_ohm_ff;
    }

    // Each box in which a switch reads the node.
    template <class Visit> void for_boxes(int node, Visit visit) const {
        for (int tap = first_tap[node]; tap < first_tap[node + 1]; tap++) visit(boxes[taps[tap].box]);
    }

    // Each hop that can follow the node.
    template <class Visit> void for_hops(int node, Visit visit) const {
        for (int tap = first_tap[node]; tap < first_tap[node + 1]; tap++) {
            const auto [box, wire] = taps[tap];
            const int kind = boxes[box].kind;
            for (int number : reading[kind][wire])
                visit(Hop{node_of[box * stride + switches[kind][number].driven], box, number});
        }
    }

  private:
    struct Tap {  // a wire that some switch reads
        int box, wire;
    };

    int stride = 0;  // wires in a box
    vector<Switch> switches[KINDS];
    vector<vector<int>> reading[KINDS];  // the switches that read each wire of a box
    vector<int> node_of;                 // by box * stride + wire
    vector<int> some_box, first_tap;     // of each node
    vector<Tap> taps;

    void read_nodes(const char *path) {
        std::ifstream file(path, std::ios::binary);
        node_of.resize(boxes.size() * stride);
        file.read(reinterpret_cast<char *>(node_of.data()), node_of.size() * sizeof(int));
        metal.resize(*std::max_element(node_of.begin(), node_of.end()) + 1);
        file.read(reinterpret_cast<char *>(metal.data()), metal.size() * sizeof(Metal));
    }

    template <class Visit> void for_taps(Visit visit) const {
        for (int box = 0; box < int(boxes.size()); box++)
            for (int wire = 0; wire < stride; wire++)
                if (!reading[boxes[box].kind][wire].empty()) visit(node_of[box * stride + wire], Tap{box, wire});
    }

    void index_taps() {
        first_tap.resize(metal.size() + 1);
        for_taps([&](int node, Tap) { first_tap[node]++; });
        for (size_t node = 1; node < first_tap.size(); node++) first_tap[node] += first_tap[node - 1];
        taps.resize(first_tap.back());
        for_taps([&](int node, Tap tap) { taps[--first_tap[node]] = tap; });
        some_box.resize(metal.size());
        for (size_t wire = 0; wire < node_of.size(); wire++)
            if (node_of[wire] != NONE) some_box[node_of[wire]] = wire / stride;
    }
};
