// Routes signal nets through the switch boxes by negotiated congestion (PathFinder), led by their slack.
//
// It reads a problem that rewire.py writes, on stdin, and the nodes' file of switchboxes.py. It prints
// which end each sink takes, then the box and number of each closed switch. If it finds no legal route,
// it prints nothing. Times are in ns.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <map>
#include <queue>

#include "input.h"
using std::vector;

const int NONE = -1, HELD = 1 << 20;
const float FAR = 1e9f, NS_PER_OHM_FF = 1e-6f, OUTPUT_OHMS = 1500;
const int WIDE_ROUNDS = 4, MENDING_ROUNDS = 24, MOST_PASSES = 200;
const float SOFTNESS_NS = 0.02f;
const float GREED = 1.6f;            // how much the search overrates the way still to go
const float SHARPNESS = 6;           // how fast a sink's urgency falls as its slack grows
const float CROWDING_GROWTH = 1.4f;  // of the price of a shared node, in each pass
const float HISTORY_STEP = 0.8f;     // what a node costs more, for good, each time that it was shared

struct Box { int kind, x, y; };
struct Switch { int driven, read; float ns, ohms, load; };
struct Hop { int node, box, number; };  // a node, and the switch that drives it
struct Node {
    float ohms, load, history = 1;
    int users = 0, first_tap = 0;
    // Of the net in hand, and of the search in hand. Each is valid while its stamp is the current one.
    int tree_stamp = 0, search_stamp = 0, parent;
    float arrival, fed, cost;
    Hop hop;
};
struct Sink {
    int root, end = NONE;
    vector<std::pair<int, float>> ends;
    vector<Hop> path;  // from the root, which is not in it
    float delay = 0.3f, urgency = 0, slack = 0;
};
struct Signal { float start, arrival, required; vector<int> links; };
struct Link { int signal, sink; float ns, setup; vector<std::pair<int, float>> through; };

int stride, stamp;
float floor_ns, crowding;
vector<Box> boxes;
vector<Switch> switches[2];
vector<vector<int>> reading[2];  // the switches that read each wire of a box
vector<int> node_of, taps;       // a tap is a wire of a box, as an index into node_of, that some switch reads
vector<int> box_of;              // a box that each node touches
vector<Node> nodes;
vector<Sink> sinks;
vector<Signal> signals;  // each after all that it depends on
vector<Link> links;
std::map<int, vector<int>> nets;  // the sinks of each root

// Times the design, and sets each sink's slack and urgency. Returns the period.
float analyse(float forgetting) {
    auto delay = [](const Link &link) { return link.ns + (link.sink == NONE ? 0 : sinks[link.sink].delay); };
    float period = floor_ns;
    for (Signal &signal : signals) signal.arrival = signal.start;
    for (Signal &signal : signals)
        for (int index : signal.links) {
            float at_pin = signal.arrival + delay(links[index]);
            period = std::max(period, at_pin + links[index].setup);
            for (auto [next, ns] : links[index].through)
                signals[next].arrival = std::max(signals[next].arrival, at_pin + ns);
        }
    for (Sink &sink : sinks) sink.slack = period;
    for (auto signal = signals.rbegin(); signal != signals.rend(); ++signal) {
        signal->required = FAR;
        for (int index : signal->links) {
            const Link &link = links[index];
            float required = period - link.setup;
            for (auto [next, ns] : link.through) required = std::min(required, signals[next].required - ns);
            required -= delay(link);
            signal->required = std::min(signal->required, required);
            if (link.sink != NONE) sinks[link.sink].slack = std::min(sinks[link.sink].slack, required - signal->arrival);
        }
    }
    for (Sink &sink : sinks) {
        float now = 0.97f * std::pow(1 - sink.slack / period, SHARPNESS);
        sink.urgency = std::max(now, sink.urgency + forgetting * (now - sink.urgency));
    }
    return period;
}

const Switch &switch_of(const Hop &hop) { return switches[boxes[hop.box].kind][hop.number]; }

float hop_ns(const Switch &closed, const Node &node, float fed) {
    return closed.ns + (closed.ohms + node.ohms / 2) * (node.load + fed) * NS_PER_OHM_FF;
}

// The nodes of the paths that a net's sinks have now, each after its parent, with their times.
vector<int> grow_tree(int root) {
    vector<int> tree{root};
    nodes[root].tree_stamp = ++stamp, nodes[root].fed = 0;
    for (int index : nets[root]) {
        int parent = root;
        for (const Hop &hop : sinks[index].path) {
            Node &node = nodes[hop.node];
            if (node.tree_stamp != stamp) {
                node.tree_stamp = stamp, node.parent = parent, node.hop = hop, node.fed = 0;
                nodes[parent].fed += switch_of(hop).load;
                tree.push_back(hop.node);
            }
            parent = hop.node;
        }
    }
    nodes[root].arrival = OUTPUT_OHMS * nodes[root].fed * NS_PER_OHM_FF;
    for (size_t n = 1; n < tree.size(); n++) {
        Node &node = nodes[tree[n]];
        node.arrival = nodes[node.parent].arrival + hop_ns(switch_of(node.hop), node, node.fed);
    }
    return tree;
}

// A* from the tree to one of the sink's ends, at most `margin` boxes astray. It adds the way to the tree, whose stamp is `tree_stamp`.
bool connect(Sink &sink, vector<int> &tree, int tree_stamp, int margin) {
    const Box &start = boxes[box_of[sink.root]], &goal = boxes[box_of[sink.ends[0].first]];
    const int span_x = std::abs(start.x - goal.x) + 2 * margin, span_y = std::abs(start.y - goal.y) + 2 * margin;
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, vector<Entry>, std::greater<Entry>> queue;
    const int search = ++stamp;
    const float urgency = sink.urgency;
    float nearest_end = FAR;
    for (auto [node, ns] : sink.ends) nearest_end = std::min(nearest_end, ns);
    auto visit = [&](int number, float cost) {
        Node &node = nodes[number];
        float ahead = FAR;
        for (int tap = node.first_tap; tap < nodes[number + 1].first_tap; tap++) {
            const Box &box = boxes[taps[tap] / stride];
            int dx = std::abs(box.x - goal.x), dy = std::abs(box.y - goal.y);
            if (dx + std::abs(box.x - start.x) > span_x || dy + std::abs(box.y - start.y) > span_y) continue;
            ahead = std::min(ahead, 0.13f + (dx + dy ? 0.08f : 0) + 0.045f * dx + 0.028f * dy);
        }
        ahead = GREED * ahead + urgency * nearest_end;
        for (auto [end, ns] : sink.ends)
            if (end == number) ahead = urgency * ns;
        if (ahead >= FAR) return false;
        node.search_stamp = search, node.cost = cost;
        queue.push({cost + ahead, number});
        return true;
    };
    for (int number : tree) visit(number, urgency * nodes[number].arrival);
    while (!queue.empty()) {
        const int number = queue.top().second;
        queue.pop();
        Node &node = nodes[number];
        for (size_t end = 0; end < sink.ends.size(); end++) {
            if (sink.ends[end].first != number) continue;
            sink.end = end;
            for (int at = number; at != sink.root; at = nodes[at].parent) sink.path.push_back(nodes[at].hop);
            std::reverse(sink.path.begin(), sink.path.end());
            for (const Hop &hop : sink.path)
                if (nodes[hop.node].tree_stamp != tree_stamp) nodes[hop.node].tree_stamp = tree_stamp, tree.push_back(hop.node);
            return true;
        }
        if (node.search_stamp != search) continue;
        node.search_stamp = -search;  // done with
        for (int tap = node.first_tap; tap < nodes[number + 1].first_tap; tap++) {
            const int box = taps[tap] / stride, kind = boxes[box].kind;
            for (int index : reading[kind][taps[tap] % stride]) {
                const Switch &closed = switches[kind][index];
                const int next_number = node_of[box * stride + closed.driven];
                Node &next = nodes[next_number];
                if (next.tree_stamp == tree_stamp || next.search_stamp == -search || next.users >= HELD) continue;
                const float ns = hop_ns(closed, next, 8);
                const float price = 0.14f * next.history * (1 + crowding * next.users);
                const float cost = node.cost + urgency * ns + (1 - urgency) * price;
                if ((next.search_stamp != search || cost < next.cost) && visit(next_number, cost))
                    next.parent = number, next.hop = {next_number, box, index}, next.arrival = node.arrival + ns;
            }
        }
    }
    return false;
}

// Routes those of a net's sinks again that are in another net's way or have less than `slack`.
bool reroute(int root, float slack, int margin) {
    vector<int> again;
    for (int index : nets[root]) {
        const Sink &sink = sinks[index];
        auto shared = [](const Hop &hop) { return nodes[hop.node].users > 1; };
        if (sink.slack < slack || std::any_of(sink.path.begin(), sink.path.end(), shared)) again.push_back(index);
    }
    if (again.empty()) return true;
    for (int number : grow_tree(root)) nodes[number].users -= number != root;
    for (int index : again) sinks[index].path.clear();
    std::stable_sort(again.begin(), again.end(), [](int a, int b) { return sinks[a].urgency > sinks[b].urgency; });
    vector<int> tree = grow_tree(root);
    const int tree_stamp = stamp;
    for (int index : again)
        if (!connect(sinks[index], tree, tree_stamp, margin) && !connect(sinks[index], tree, tree_stamp, 999)) return false;
    for (int number : grow_tree(root)) nodes[number].users += number != root;
    for (int index : nets[root]) {
        auto [end, ns] = sinks[index].ends[sinks[index].end];
        sinks[index].delay = nodes[end].arrival + ns;
    }
    return true;
}

// Raises the price of each node that two nets want. Returns how many times that was.
int punish_sharing() {
    int shared = 0;
    stamp++;
    for (const Sink &sink : sinks)
        for (const Hop &hop : sink.path)
            if (Node &node = nodes[hop.node]; node.users > 1 && node.search_stamp != stamp)
                node.search_stamp = stamp, node.history += HISTORY_STEP * (node.users - 1), shared++;
    return shared;
}

// Routes the sinks with less than `slack` again, and then those in their way until no node is shared.
bool negotiate(float slack, int eager_passes, int most_passes) {
    for (int pass = 0; pass < most_passes; pass++, crowding = std::min(crowding * CROWDING_GROWTH, 1e4f)) {
        for (const auto &net : nets)
            if (!reroute(net.first, pass < eager_passes ? slack : -FAR, 3 + pass / 8)) return false;
        const int shared = punish_sharing();
        analyse(0.1f);
        if (!shared) return true;
    }
    return false;
}

// A soft maximum of the paths, so that mending one of several equally late ones counts as progress.
double lateness() {
    const float period = analyse(0);
    double sum = 0;
    for (const Sink &sink : sinks) sum += std::exp(-sink.slack / SOFTNESS_NS);
    return period + SOFTNESS_NS * std::log(sum);
}

void restore(const vector<Sink> &earlier) {
    for (const auto &net : nets)
        for (int number : grow_tree(net.first)) nodes[number].users = 0;
    for (size_t n = 0; n < sinks.size(); n++)
        sinks[n].path = earlier[n].path, sinks[n].end = earlier[n].end, sinks[n].delay = earlier[n].delay;
    for (const auto &net : nets)
        for (int number : grow_tree(net.first)) nodes[number].users += number != net.first;
}

// Wide rounds come first. Then the worst few sinks are mended, again and again, and only gains are kept.
bool route_all() {
    vector<Sink> best;
    double least = FAR;
    float period = analyse(1);
    for (int round = 0; round < WIDE_ROUNDS + MENDING_ROUNDS && (best.empty() || period > floor_ns); round++) {
        crowding = round ? 1 : 0.3f;
        const bool legal = round == 0            ? negotiate(FAR, 2, MOST_PASSES)
                           : round < WIDE_ROUNDS ? negotiate(0.06f * period, 10, MOST_PASSES)
                                                 : negotiate(0.01f * (1 + round % 8), 1, MOST_PASSES / 4);
        if (!legal && best.empty()) return false;
        if (const double now = legal ? lateness() : FAR; now < least) least = now, best = sinks;
        else restore(best);
        period = analyse(0);
    }
    return true;
}

void read_graph(const char *path) {
    read(stride);
    for (Box &box : sized(boxes)) read(box.kind, box.x, box.y);
    for (int kind = 0; kind < 2; kind++) {
        reading[kind].resize(stride);
        for (Switch &entry : sized(switches[kind])) {
            read(entry.driven, entry.read, entry.ns, entry.ohms, entry.load);
            reading[kind][entry.read].push_back(&entry - switches[kind].data());
        }
    }
    std::ifstream file(path, std::ios::binary);
    node_of.resize(boxes.size() * stride);
    file.read(reinterpret_cast<char *>(node_of.data()), node_of.size() * sizeof(int));
    nodes.resize(*std::max_element(node_of.begin(), node_of.end()) + 2);
    for (Node &node : nodes) file.read(reinterpret_cast<char *>(&node.ohms), 2 * sizeof(float));
    auto is_tap = [](size_t wire) { return !reading[boxes[wire / stride].kind][wire % stride].empty(); };
    for (size_t wire = 0; wire < node_of.size(); wire++)
        if (is_tap(wire)) nodes[node_of[wire]].first_tap++;
    for (size_t number = 1; number < nodes.size(); number++) nodes[number].first_tap += nodes[number - 1].first_tap;
    taps.resize(nodes.back().first_tap);
    for (size_t wire = 0; wire < node_of.size(); wire++)
        if (is_tap(wire)) taps[--nodes[node_of[wire]].first_tap] = wire;
}

void read_design() {
    vector<int> held;
    for (int &number : sized(held)) read(number), nodes[number].users = HELD;
    for (Sink &sink : sized(sinks)) {
        read(sink.root);
        for (auto &[node, ns] : sized(sink.ends)) read(node, ns);
        nets[sink.root].push_back(&sink - sinks.data());
    }
    for (Signal &signal : sized(signals)) read(signal.start);
    for (Link &link : sized(links)) {
        read(link.signal, link.sink, link.ns, link.setup);
        for (auto &[signal, ns] : sized(link.through)) read(signal, ns);
        signals[link.signal].links.push_back(&link - links.data());
    }
}

int main(int, char **arguments) {
    std::ios::sync_with_stdio(false);
    read(floor_ns);
    read_graph(arguments[1]);
    read_design();
    if (!std::cin) return std::puts("error: the problem is cut short"), 1;
    box_of.resize(nodes.size());
    for (size_t wire = 0; wire < node_of.size(); wire++)
        if (node_of[wire] != NONE) box_of[node_of[wire]] = wire / stride;

    if (!route_all()) return 0;
    for (const Sink &sink : sinks) std::printf("%d ", sink.end);
    std::puts("");
    for (const auto &net : nets)
        for (int number : grow_tree(net.first))
            if (number != net.first) std::printf("%d %d\n", nodes[number].hop.box, nodes[number].hop.number);
}
