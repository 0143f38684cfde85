// Finds the cheapest way from a net's tree to one sink, by A*, at the prices that congestion has set.
#pragma once
#include <queue>

#include "switchboxes.h"

struct Sink {
    int root;         // the node at which its net enters the switch boxes
    float root_ohms;  // through which that is charged
    vector<std::pair<int, Times>> ends;  // the nodes at which it may leave them, and the delay after each
    int end = NONE;                      // the one that it takes
    vector<Hop> path;                    // from the root, which is not in it
};

// delays.Guesses, which says what each is.
struct Guesses {
    float connection, last_hop, leaving_box, per_column, per_row, load, fast_share, slow_share;
};

class Maze {
  public:
    static constexpr int HELD = 1 << 20;  // the users of a node that a clock or a constant has

    struct Node {
        int users = 0;
        float history = 1;  // its price, which rises for good each time that it is shared
        // Of the net in hand, and of the search in hand. Each is valid while its stamp is the current one.
        int tree_stamp = 0, search_stamp = 0;
        float cost, rank, fed;
        int parent;
        Times arrival;
        Hop hop;
    };

    vector<Node> nodes;
    float crowding = 0;  // the price of sharing a node

    Maze(const SwitchBoxes &die, const Guesses &guess) : nodes(die.metal.size()), die(die), guess(guess) {}

    // Takes in hand the net of these sinks, with the paths that they have now. Returns its nodes but the root.
    const vector<int> &take_net(const vector<Sink> &sinks, const vector<int> &members) {
        const Sink &first = sinks[members[0]];
        tree_stamp = ++stamp;
        tree.clear();
        Node &root = nodes[first.root];
        root.tree_stamp = tree_stamp;
        root.fed = 0;
        for (int index : members) {
            int parent = first.root;
            for (const Hop &hop : sinks[index].path) {
                join_tree(hop, parent);
                parent = hop.node;
            }
        }
        root.arrival = Times{} + first.root_ohms * root.fed * die.ns_per_ohm_ff;
        for (int number : tree) {
            Node &node = nodes[number];
            node.arrival = nodes[node.parent].arrival + die.delay(node.hop, node.fed);
        }
        return tree;
    }

    // Gives the sink a path, at most `margin` boxes astray, and adds that to the net in hand.
    bool connect(Sink &sink, const Connection &wanted, int margin) {
        Search search = begin(sink, wanted, margin);
        auto start_at = [&](int number) {
            const Times arrival = nodes[number].arrival;
            offer(search, number, wanted.urgency * arrival.late, arrival);
        };
        start_at(sink.root);
        std::for_each(tree.begin(), tree.end(), start_at);
        while (!search.queue.empty()) {
            const int number = search.queue.top().second;
            search.queue.pop();
            if (const int end = end_at(sink, number); end != NONE) {
                finish(sink, end);
                return true;
            }
            if (nodes[number].search_stamp == search.stamp) expand(search, number);
        }
        return false;
    }

  private:
    static constexpr float GREED = 1.6f;        // how much the search overrates the way still to go
    static constexpr float NODE_PRICE = 0.14f;  // in ns
    static constexpr float HASTE_PRICE = 2.5f;  // of each ns by which a path would be too quick for hold

    using Entry = std::pair<float, int>;
    struct Search {
        const Sink &sink;
        const Connection &wanted;
        const Box &start, &goal;
        int span_x, span_y;
        int stamp;  // a node that is done with has its negative
        Times quickest_end, slowest_end;
        std::priority_queue<Entry, vector<Entry>, std::greater<Entry>> queue;
    };

    const SwitchBoxes &die;
    const Guesses guess;
    vector<int> tree;  // each node after its parent
    int stamp = 0, tree_stamp = 0;

    static int end_at(const Sink &sink, int node) {
        for (size_t end = 0; end < sink.ends.size(); end++)
            if (sink.ends[end].first == node) return end;
        return NONE;
    }

    void join_tree(const Hop &hop, int parent) {
        Node &node = nodes[hop.node];
        if (node.tree_stamp == tree_stamp) return;
        node.tree_stamp = tree_stamp;
        node.parent = parent;
        node.hop = hop;
        node.fed = 0;
        nodes[parent].fed += die.switch_of(hop).load;
        tree.push_back(hop.node);
    }

    Search begin(const Sink &sink, const Connection &wanted, int margin) {
        const Box &start = die.box_of(sink.root), &goal = die.box_of(sink.ends[0].first);
        const int span_x = std::abs(start.x - goal.x) + 2 * margin, span_y = std::abs(start.y - goal.y) + 2 * margin;
        auto sooner = [](const auto &a, const auto &b) { return a.second.late < b.second.late; };
        const auto [quickest, slowest] = std::minmax_element(sink.ends.begin(), sink.ends.end(), sooner);
        return {sink, wanted, start, goal, span_x, span_y, ++stamp, quickest->second, slowest->second, {}};
    }

    // About the least delay from a node to the goal's box, or FAR for a node that is out of bounds.
    float way_to_go(const Search &search, int node) const {
        float least = FAR;
        die.for_boxes(node, [&](const Box &box) {
            const int dx = std::abs(box.x - search.goal.x), dy = std::abs(box.y - search.goal.y);
            if (dx + std::abs(box.x - search.start.x) > search.span_x) return;
            if (dy + std::abs(box.y - search.start.y) > search.span_y) return;
            const float across = dx + dy ? guess.leaving_box + guess.per_column * dx + guess.per_row * dy : 0;
            least = std::min(least, guess.last_hop + across);
        });
        return least;
    }

    // The late delay that a path would need on top of `total`, to meet hold.
    float haste(const Connection &wanted, const Times &total) const {
        return std::max((wanted.least[FAST] - total.early[FAST]) / guess.fast_share,
                        (wanted.least[SLOW] - total.early[SLOW]) / guess.slow_share);
    }

    // Queues a node, unless it is out of bounds or was reached in a better way. Returns whether it did.
    bool offer(Search &search, int number, float cost, const Times &arrival) {
        const Connection &wanted = search.wanted;
        float rank = cost;
        if (const int end = end_at(search.sink, number); end != NONE) {
            const Times &after = search.sink.ends[end].second;
            if (haste(wanted, arrival + after) > 0) return false;
            rank += wanted.urgency * after.late;
        } else {
            const float ahead = way_to_go(search, number);
            if (ahead >= FAR) return false;
            rank += GREED * ahead + wanted.urgency * search.quickest_end.late;
            if (wanted.has_least())
                rank += HASTE_PRICE * std::max(0.0f, haste(wanted, arrival + search.slowest_end) - ahead);
        }
        Node &node = nodes[number];
        if (node.search_stamp == search.stamp && rank >= node.rank) return false;
        node.search_stamp = search.stamp;
        node.cost = cost;
        node.rank = rank;
        node.arrival = arrival;
        search.queue.push({rank, number});
        return true;
    }

    // Whether the sink's one end is a hop from this node, and would be reached too soon for hold.
    bool ends_too_soon(const Search &search, int number) const {
        if (!search.wanted.has_least() || search.sink.ends.size() > 1) return false;
        bool too_soon = false;
        die.for_hops(number, [&](const Hop &hop) {
            if (end_at(search.sink, hop.node) == NONE) return;
            too_soon = haste(search.wanted, nodes[number].arrival + die.delay(hop, guess.load) + search.quickest_end) > 0;
        });
        return too_soon;
    }

    void expand(Search &search, int number) {
        Node &node = nodes[number];
        if (node.tree_stamp != tree_stamp && ends_too_soon(search, number)) {
            node.search_stamp = 0;  // it may be the only way to the end, so a later arrival must find it open
            return;
        }
        node.search_stamp = -search.stamp;
        const float urgency = search.wanted.urgency;
        const bool cheapest_is_best = !search.wanted.has_least();
        die.for_hops(number, [&](const Hop &hop) {
            Node &next = nodes[hop.node];
            if (next.tree_stamp == tree_stamp || next.search_stamp == -search.stamp || next.users >= HELD) return;
            const Times delay = die.delay(hop, guess.load);
            const float price = NODE_PRICE * next.history * (1 + crowding * next.users);
            const float cost = node.cost + urgency * delay.late + (1 - urgency) * price;
            if (cheapest_is_best && next.search_stamp == search.stamp && cost >= next.cost) return;
            if (!offer(search, hop.node, cost, node.arrival + delay)) return;
            next.parent = number;
            next.hop = hop;
        });
    }

    void finish(Sink &sink, int end) {
        sink.end = end;
        for (int at = sink.ends[end].first; at != sink.root; at = nodes[at].parent) sink.path.push_back(nodes[at].hop);
        std::reverse(sink.path.begin(), sink.path.end());
        for (const Hop &hop : sink.path) join_tree(hop, nodes[hop.node].parent);
    }
};
