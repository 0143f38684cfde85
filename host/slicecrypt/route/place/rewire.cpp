// Routes signal nets through the switch boxes by negotiated congestion (PathFinder), led by their slack.
// A connection that is too quick for hold is sent a longer way.
//
// It reads a problem that rewire.py writes, on stdin, and the nodes' file of switchboxes.py. It prints
// which end each sink takes, then the box and number of each closed switch. If it finds no legal route
// that meets hold, it prints nothing. Times are in ns.
#include <map>
#include <set>

#include "maze.h"

class Router {
  public:
    Router(const SwitchBoxes &die, const Guesses &guess)
        : maze(die, guess), sinks(read_sinks()), paths(sinks.size(), guess.connection), misses(sinks.size()) {
        vector<int> held;
        for (int &node : sized(held)) {
            read(node);
            maze.nodes[node].users = Maze::HELD;
        }
        for (size_t index = 0; index < sinks.size(); index++) nets[sinks[index].root].push_back(index);
    }

    // Wide rounds come first. Then the worst few sinks are mended, again and again, and only gains are kept.
    bool route() {
        paths.check_setup(1);
        maze.crowding = FIRST_CROWDING;
        if (!negotiate(FAR, FIRST_EAGER_PASSES, MOST_PASSES)) return false;
        double least = paths.lateness();
        vector<Sink> best = sinks;
        for (int round = 1; round < WIDE_ROUNDS + MENDING_ROUNDS; round++) {
            const float period = paths.check_setup(0);
            if (paths.fast_enough(period)) break;
            maze.crowding = 1;
            const float mended_slack = MENDED_SLACK_NS * (1 + round % MENDED_SLACK_STEPS);
            const bool legal = round < WIDE_ROUNDS ? negotiate(WIDE_SLACK * period, WIDE_EAGER_PASSES, MOST_PASSES)
                                                   : negotiate(mended_slack, 1, MOST_MENDING_PASSES);
            if (const double now = legal ? paths.lateness() : FAR; now < least) {
                least = now;
                best = sinks;
            } else {
                restore(best);
            }
        }
        return true;
    }

    void print() {
        for (const Sink &sink : sinks) std::printf("%d ", sink.end);
        std::puts("");
        for (const auto &[root, members] : nets)
            for (int node : maze.take_net(sinks, members))
                std::printf("%d %d\n", maze.nodes[node].hop.box, maze.nodes[node].hop.number);
    }

  private:
    static constexpr int WIDE_ROUNDS = 4, MENDING_ROUNDS = 24, MOST_PASSES = 200, MOST_MENDING_PASSES = 50;
    // In an eager pass, sinks with little slack are routed again, and not only those in another's way.
    static constexpr int FIRST_EAGER_PASSES = 2, WIDE_EAGER_PASSES = 10;
    static constexpr float WIDE_SLACK = 0.06f;  // of the period
    static constexpr float MENDED_SLACK_NS = 0.01f;
    static constexpr int MENDED_SLACK_STEPS = 8;
    static constexpr float FIRST_CROWDING = 0.3f, CROWDING_GROWTH = 1.4f, MOST_CROWDING = 1e4f;
    static constexpr float HISTORY_STEP = 0.8f;  // what a node costs more, for good, each time that it was shared
    static constexpr float FORGETTING = 0.1f;    // how fast a sink's urgency follows its slack
    static constexpr int FIRST_MARGIN = 3, PASSES_PER_MARGIN = 8, WHOLE_DIE = 999;  // in boxes
    // A search only guesses at loads. So a sink that is still too quick aims higher, and then has its net to itself.
    static constexpr float PADDING_NS = 0.004f;
    static constexpr int STUBBORN_MISSES = 3, MOST_PADDINGS = 10;

    Maze maze;
    vector<Sink> sinks;
    Paths paths;
    vector<int> misses;               // how often each sink was found too quick
    std::map<int, vector<int>> nets;  // the sinks of each root

    static vector<Sink> read_sinks() {
        vector<Sink> found;
        for (Sink &sink : sized(found)) {
            read(sink.root, sink.root_ohms);
            for (auto &[node, delay] : sized(sink.ends)) read(node, delay);
        }
        return found;
    }

    void lift(const vector<int> &members) {
        for (int node : maze.take_net(sinks, members)) maze.nodes[node].users--;
    }

    void lay(const vector<int> &members) {
        for (int node : maze.take_net(sinks, members)) maze.nodes[node].users++;
        for (int index : members) {
            const auto &[node, after] = sinks[index].ends[sinks[index].end];
            paths.connections[index].delay = maze.nodes[node].arrival + after;
        }
    }

    bool is_stubborn(int index) const { return paths.connections[index].too_quick && misses[index] >= STUBBORN_MISSES; }

    // Those of a net's sinks that are in another net's way, are too quick, or have less than `slack`. Urgent first.
    vector<int> unsettled(const vector<int> &members, float slack) const {
        auto is_shared = [&](const Hop &hop) { return maze.nodes[hop.node].users > 1; };
        const bool all = std::any_of(members.begin(), members.end(), [&](int index) { return is_stubborn(index); });
        vector<int> found;
        for (int index : members) {
            const Connection &connection = paths.connections[index];
            const vector<Hop> &path = sinks[index].path;
            const bool ill_timed = connection.slack < slack || connection.too_quick;
            if (all || ill_timed || std::any_of(path.begin(), path.end(), is_shared)) found.push_back(index);
        }
        auto rank = [&](int index) { return std::pair{is_stubborn(index), paths.connections[index].urgency}; };
        std::stable_sort(found.begin(), found.end(), [&](int a, int b) { return rank(a) > rank(b); });
        return found;
    }

    bool connect(int index, int margin) {
        Connection wanted = paths.connections[index];
        if (wanted.has_least()) {
            for (float &ns : wanted.least) ns += PADDING_NS * std::min(misses[index], MOST_PADDINGS);
            if (maze.connect(sinks[index], wanted, margin)) return true;
            wanted.least = {};
        }
        return maze.connect(sinks[index], wanted, margin) || maze.connect(sinks[index], wanted, WHOLE_DIE);
    }

    bool reroute(const vector<int> &members, float slack, int margin) {
        const vector<int> again = unsettled(members, slack);
        if (again.empty()) return true;
        lift(members);
        for (int index : again) sinks[index].path.clear();
        maze.take_net(sinks, members);
        for (int index : again)
            if (!connect(index, margin)) {
                for (int node : maze.take_net(sinks, members)) maze.nodes[node].users++;
                return false;
            }
        lay(members);
        return true;
    }

    // Raises the price of each node that two nets want. Returns how many there are.
    int punish_sharing() {
        std::set<int> shared;
        for (const Sink &sink : sinks)
            for (const Hop &hop : sink.path)
                if (maze.nodes[hop.node].users > 1) shared.insert(hop.node);
        for (int node : shared) maze.nodes[node].history += HISTORY_STEP * (maze.nodes[node].users - 1);
        return shared.size();
    }

    // Routes the sinks with less than `slack` again, and then others until no node is shared and hold is met.
    bool negotiate(float slack, int eager_passes, int most_passes) {
        for (int pass = 0; pass < most_passes; pass++) {
            for (const auto &[root, members] : nets)
                if (!reroute(members, pass < eager_passes ? slack : -FAR, FIRST_MARGIN + pass / PASSES_PER_MARGIN))
                    return false;
            const int shared = punish_sharing();
            paths.check_setup(FORGETTING);
            const int too_quick = paths.check_hold();
            if (!shared && !too_quick) return true;
            for (size_t index = 0; index < sinks.size(); index++) misses[index] += paths.connections[index].too_quick;
            maze.crowding = std::min(maze.crowding * CROWDING_GROWTH, MOST_CROWDING);
        }
        return false;
    }

    void restore(const vector<Sink> &earlier) {
        for (const auto &[root, members] : nets) lift(members);
        sinks = earlier;
        for (const auto &[root, members] : nets) lay(members);
        for (Connection &connection : paths.connections) connection.too_quick = false;
    }
};

int main(int count, char **arguments) {
    if (count != 2) return failure("name the file of nodes");
    std::ios::sync_with_stdio(false);
    const SwitchBoxes die(arguments[1]);
    Guesses guess{};
    read(guess.connection, guess.last_hop, guess.leaving_box, guess.per_column, guess.per_row, guess.load);
    read(guess.fast_share, guess.slow_share);
    Router router(die, guess);
    if (!std::cin) return failure("the problem is cut short");
    if (router.route()) router.print();
}
