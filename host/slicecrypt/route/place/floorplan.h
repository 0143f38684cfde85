// A rough first placement. Annealing cell by cell can't carry an S-box across a large design, since each step
// tears it apart. So cells are first gathered into clusters, and those are annealed on a coarse grid of bins.
#pragma once
#include <map>
#include <numeric>
#include <tuple>

#include "placement.h"
#include "random.h"

inline vector<int> macro_of(const Placement &design, int first) {
    vector<int> members{first};
    while (int(members.size()) < design.cells[first].members) members.push_back(design.cells[members.back()].tie);
    return members;
}

class Floorplan {
  public:
    // `density` is how full it leaves the slices.
    Floorplan(const Placement &design, Random &random, float density) : design(design), random(random) {
        gather();
        float needed = 0;
        for (const Cluster &cluster : clusters) needed += cluster.size;
        divide_die(std::max(density, needed / design.slices.size()));
        if (bins.size() > 1) arrange();
    }

    float cost() const {
        float sum = 0;
        for (const Cluster &cluster : clusters) sum += wiring(cluster) / 2;  // each link counts at both ends
        for (const Bin &bin : bins) sum += crowding(bin);
        return sum;
    }

    // For each cell, a site that it should be near.
    vector<int> homes() const {
        vector<int> found(design.cells.size());
        for (const Cluster &cluster : clusters)
            for (int cell : cluster.cells) found[cell] = bins[cluster.bin].site;
        return found;
    }

  private:
    // Sizes are in slices. A small LUT may share its place with another.
    static constexpr float LUT_SIZE = 0.25f, SMALL_LUT_SIZE = 0.18f, MEMORY_SIZE = 0.2f, FLIP_FLOP_SIZE = 0.05f;
    static constexpr float BLOCK_RAM_SIZE = 4, LARGEST_CLUSTER = 10, WEAKEST_JOIN = 0.25f;
    static constexpr size_t SMALL_LUT_INPUTS = 4, JOINS_IN = 4;  // a round joins the best one in so many pairs
    static constexpr int BIN_WIDTH = 2, BIN_HEIGHT = 5;          // in switch boxes
    static constexpr int STEPS = 200, TURNS = 40, NEAREST_BINS = 60;
    static constexpr float HOT = 3e4f, COLD = 50, BLOCK_RAM_PULL = 100, CROWDING_PRICE = 400;

    struct Cluster {
        float size = 0;
        bool block_ram = false;
        vector<int> cells;
        vector<std::pair<int, float>> neighbours;
        int bin = 0;
    };
    struct Bin {
        float x = 0, y = 0, room = 0, used = 0, to_block_ram = 1e9f;
        int site = NONE;
        vector<int> clusters;
    };

    const Placement &design;
    Random &random;
    vector<Cluster> clusters;
    vector<Bin> bins;

    static float size(const Cell &cell) {
        switch (cell.kind) {
            case LOGIC: return cell.tie != NONE || cell.pins.size() > SMALL_LUT_INPUTS ? LUT_SIZE : SMALL_LUT_SIZE;
            case SHIFT:
            case MEMORY: return MEMORY_SIZE;
            case FLIP_FLOP: return FLIP_FLOP_SIZE;
            case BLOCK_RAM: return BLOCK_RAM_SIZE;
            default: return 0;
        }
    }

    void gather() {
        vector<bool> taken(design.cells.size());
        for (size_t first = 0; first < design.cells.size(); first++) {
            if (taken[first]) continue;
            Cluster &cluster = clusters.emplace_back();
            cluster.cells = macro_of(design, first);
            cluster.block_ram = design.cells[first].kind == BLOCK_RAM;
            for (int cell : cluster.cells) {
                taken[cell] = true;
                cluster.size += size(design.cells[cell]);
            }
        }
        do find_neighbours();
        while (join_pairs());
    }

    // Drops the clusters that are empty, and sums the links between the others.
    void find_neighbours() {
        auto is_empty = [](const Cluster &cluster) { return cluster.cells.empty(); };
        clusters.erase(std::remove_if(clusters.begin(), clusters.end(), is_empty), clusters.end());
        vector<int> cluster_of(design.cells.size());
        for (size_t index = 0; index < clusters.size(); index++)
            for (int cell : clusters[index].cells) cluster_of[cell] = index;
        vector<std::map<int, float>> weights(clusters.size());
        for (const Link &link : design.links) {
            const int a = cluster_of[link.from], b = cluster_of[link.to];
            if (a == b) continue;
            weights[a][b] += link.base_weight;
            weights[b][a] += link.base_weight;
        }
        for (size_t index = 0; index < clusters.size(); index++)
            clusters[index].neighbours.assign(weights[index].begin(), weights[index].end());
    }

    // Joins the pairs that are most tightly linked for their size. Returns whether there were any.
    bool join_pairs() {
        vector<std::tuple<float, int, int>> pairs;
        for (int a = 0; a < int(clusters.size()); a++)
            for (auto [b, weight] : clusters[a].neighbours) {
                const float size = clusters[a].size + clusters[b].size;
                const bool movable = !clusters[a].block_ram && !clusters[b].block_ram;
                if (a < b && movable && size <= LARGEST_CLUSTER && weight > WEAKEST_JOIN)
                    pairs.push_back({-weight / (1 + size), a, b});
            }
        std::sort(pairs.begin(), pairs.end());
        pairs.resize((pairs.size() + JOINS_IN - 1) / JOINS_IN);  // the others may find a better partner next time
        vector<bool> joined(clusters.size());
        for (auto [merit, a, b] : pairs) {
            if (joined[a] || joined[b]) continue;
            joined[a] = joined[b] = true;
            clusters[a].size += clusters[b].size;
            clusters[a].cells.insert(clusters[a].cells.end(), clusters[b].cells.begin(), clusters[b].cells.end());
            clusters[b].cells.clear();
        }
        return !pairs.empty();
    }

    template <class A, class B> float squared_distance(const A &a, const B &b) const {
        const float distance = design.delays.distance(a.x - b.x, a.y - b.y);
        return distance * distance;
    }

    void divide_die(float density) {
        std::map<std::pair<int, int>, vector<int>> parts;
        for (int index : design.slices)
            parts[{design.sites[index].x / BIN_WIDTH, design.sites[index].y / BIN_HEIGHT}].push_back(index);
        for (const auto &[where, members] : parts) {
            Bin &bin = bins.emplace_back();
            bin.site = members[members.size() / 2];
            bin.room = density * members.size();
            for (int index : members) {
                bin.x += float(design.sites[index].x) / members.size();
                bin.y += float(design.sites[index].y) / members.size();
            }
            for (int tile : design.ram_tiles)
                bin.to_block_ram = std::min(bin.to_block_ram, squared_distance(design.sites[tile], bin));
        }
    }

    // Long links cost the most, as it is they that set the clock.
    float wiring(const Cluster &cluster) const {
        const Bin &here = bins[cluster.bin];
        float cost = cluster.block_ram ? BLOCK_RAM_PULL * here.to_block_ram : 0;
        for (auto [other, weight] : cluster.neighbours)
            cost += weight * squared_distance(here, bins[clusters[other].bin]);
        return cost;
    }

    static float crowding(const Bin &bin) {
        const float excess = std::max(0.0f, bin.used - bin.room);
        return CROWDING_PRICE * excess * (2 + excess);
    }

    void enter(int index, int bin) {
        clusters[index].bin = bin;
        bins[bin].used += clusters[index].size;
        bins[bin].clusters.push_back(index);
    }

    void move(int index, int bin) {
        Bin &from = bins[clusters[index].bin];
        from.used -= clusters[index].size;
        from.clusters.erase(std::find(from.clusters.begin(), from.clusters.end(), index));
        enter(index, bin);
    }

    // Returns what the move adds to the cost.
    float priced_move(int index, int bin) {
        const Cluster &cluster = clusters[index];
        const Bin &from = bins[cluster.bin], &to = bins[bin];
        const float before = wiring(cluster) + crowding(from) + crowding(to);
        move(index, bin);
        return wiring(cluster) + crowding(from) + crowding(to) - before;
    }

    vector<int> others_by_distance(int bin) const {
        vector<int> order(bins.size());
        std::iota(order.begin(), order.end(), 0);
        order.erase(order.begin() + bin);
        auto rank = [&](int other) { return std::pair{squared_distance(bins[other], bins[bin]), other}; };
        std::sort(order.begin(), order.end(), [&](int a, int b) { return rank(a) < rank(b); });
        order.resize(std::min<size_t>(order.size(), NEAREST_BINS));
        return order;
    }

    // Moves a cluster to a bin nearby, and mostly one of that bin's the other way.
    void attempt(int index, const vector<int> &nearby, float temperature) {
        const int home = clusters[index].bin;
        const int bin = nearby[random.below(1 + random.below(nearby.size()))];
        const vector<int> &residents = bins[bin].clusters;
        const int other = residents.empty() || random.one_in(3) ? NONE : residents[random.below(residents.size())];
        float change = priced_move(index, bin);
        if (other != NONE) change += priced_move(other, home);
        if (random.accepts(change, temperature)) return;
        move(index, home);
        if (other != NONE) move(other, bin);
    }

    void arrange() {
        vector<vector<int>> nearby;
        for (size_t bin = 0; bin < bins.size(); bin++) nearby.push_back(others_by_distance(bin));
        for (size_t index = 0; index < clusters.size(); index++) enter(index, random.below(bins.size()));
        for (int step = 0; step <= STEPS; step++) {
            const float temperature = HOT * std::pow(COLD / HOT, float(step) / STEPS);
            for (int turn = 0; turn < TURNS; turn++)
                for (size_t index = 0; index < clusters.size(); index++)
                    attempt(index, nearby[clusters[index].bin], temperature);
        }
    }
};
