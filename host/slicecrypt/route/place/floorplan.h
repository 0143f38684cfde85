// A first placement. Annealing cell by cell can't carry an S-box across a large design, since each step
// tears it apart. So cells are first gathered into clusters, and those are annealed on a coarse grid.
#pragma once
#include <map>
#include <numeric>
#include <tuple>

#include "placement.h"

namespace floorplan {

const float LARGEST_CLUSTER = 10;  // in slices
const int BIN_WIDTH = 2, BIN_HEIGHT = 5;  // in switch boxes
const float SHAPE = 1.5f;                 // how much slower a column is to cross than a row

struct Cluster {
    float size = 0;
    bool block_ram = false;
    vector<int> cells;
    vector<std::pair<int, float>> neighbours;
    int bin = NONE;
};
struct Bin {
    float x = 0, y = 0, room = 0, used = 0, to_block_ram = 1e9f;
    int site = NONE;
    vector<int> clusters;
};
vector<Cluster> clusters;
vector<Bin> bins;

vector<int> macro(int first) {
    vector<int> members{first};
    while (int(members.size()) < cells[first].members) members.push_back(cells[members.back()].tie);
    return members;
}

// About how many slices a cell takes.
float size(const Cell &cell) {
    switch (cell.kind) {
        case LOGIC: return cell.tie != NONE || cell.pins.size() > 4 ? 0.25f : 0.18f;
        case SHIFT: case MEMORY: return 0.2f;
        case FLIP_FLOP: return 0.05f;
        case BLOCK_RAM: return 4;
        default: return 0;
    }
}

// Drops the clusters that are empty, and sums the links between the others.
void find_neighbours() {
    clusters.erase(std::remove_if(clusters.begin(), clusters.end(), [](auto &c) { return c.cells.empty(); }), clusters.end());
    vector<int> cluster_of(cells.size());
    for (size_t index = 0; index < clusters.size(); index++)
        for (int cell : clusters[index].cells) cluster_of[cell] = index;
    vector<std::map<int, float>> weights(clusters.size());
    for (const Link &link : links)
        if (int a = cluster_of[link.from], b = cluster_of[link.to]; a != b)
            weights[a][b] += link.base, weights[b][a] += link.base;
    for (size_t index = 0; index < clusters.size(); index++)
        clusters[index].neighbours.assign(weights[index].begin(), weights[index].end());
}

// Joins the pairs that are most tightly linked for their size. Returns whether there were any.
bool join_pairs() {
    vector<std::tuple<float, int, int>> pairs;
    for (int a = 0; a < int(clusters.size()); a++)
        for (auto [b, weight] : clusters[a].neighbours) {
            const float size = clusters[a].size + clusters[b].size;
            if (a < b && size <= LARGEST_CLUSTER && weight > 0.25f && !clusters[a].block_ram && !clusters[b].block_ram)
                pairs.push_back({-weight / (1 + size), a, b});
        }
    std::sort(pairs.begin(), pairs.end());
    pairs.resize((pairs.size() + 3) / 4);  // the weaker ones may find a better partner next time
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

void gather() {
    vector<bool> taken(cells.size());
    for (size_t first = 0; first < cells.size(); first++) {
        if (taken[first]) continue;
        Cluster &cluster = clusters.emplace_back();
        cluster.cells = macro(first), cluster.block_ram = cells[first].kind == BLOCK_RAM;
        for (int cell : cluster.cells) taken[cell] = true, cluster.size += size(cells[cell]);
    }
    do find_neighbours();
    while (join_pairs());
}

float squared_distance(float dx, float dy) {
    const float distance = SHAPE * std::abs(dx) + std::abs(dy);
    return distance * distance;
}

void divide_die(float density) {
    std::map<std::pair<int, int>, vector<int>> parts;
    for (int site : grid)
        if (site != NONE) parts[{sites[site].x / BIN_WIDTH, sites[site].y / BIN_HEIGHT}].push_back(site);
    for (const auto &[where, members] : parts) {
        Bin &bin = bins.emplace_back();
        bin.site = members[members.size() / 2], bin.room = density * members.size();
        for (int site : members) bin.x += float(sites[site].x) / members.size(), bin.y += float(sites[site].y) / members.size();
        for (int tile : ram_tiles)
            bin.to_block_ram = std::min(bin.to_block_ram, squared_distance(sites[tile].x - bin.x, sites[tile].y - bin.y));
    }
}

// Long links cost the most, as it is they that set the clock.
float wiring(const Cluster &cluster) {
    const Bin &here = bins[cluster.bin];
    float cost = cluster.block_ram ? 100 * here.to_block_ram : 0;
    for (auto [other, weight] : cluster.neighbours) {
        const Bin &there = bins[clusters[other].bin];
        cost += weight * squared_distance(here.x - there.x, here.y - there.y);
    }
    return cost;
}

float crowding(const Bin &bin) {
    const float excess = std::max(0.0f, bin.used - bin.room);
    return 400 * excess * (2 + excess);
}

void enter(int index, int bin) {
    clusters[index].bin = bin;
    bins[bin].used += clusters[index].size, bins[bin].clusters.push_back(index);
}

// Returns what it adds to the cost.
float shift(int index, int bin) {
    Cluster &cluster = clusters[index];
    Bin &from = bins[cluster.bin];
    const float before = wiring(cluster) + crowding(from) + crowding(bins[bin]);
    from.used -= cluster.size, from.clusters.erase(std::find(from.clusters.begin(), from.clusters.end(), index));
    enter(index, bin);
    return wiring(cluster) + crowding(from) + crowding(bins[bin]) - before;
}

void arrange() {
    const int steps = 200, turns = 40;
    const float hot = 3e4f, cold = 50;
    vector<vector<int>> nearest(bins.size(), vector<int>(bins.size()));
    for (size_t bin = 0; bin < bins.size(); bin++) {
        auto rank = [&](int to) { return std::pair{squared_distance(bins[to].x - bins[bin].x, bins[to].y - bins[bin].y), to}; };
        std::iota(nearest[bin].begin(), nearest[bin].end(), 0);
        std::sort(nearest[bin].begin(), nearest[bin].end(), [&](int a, int b) { return rank(a) < rank(b); });
    }
    for (size_t index = 0; index < clusters.size(); index++) enter(index, below(bins.size()));
    for (int step = 0; step <= steps; step++) {
        const float temperature = hot * std::pow(cold / hot, float(step) / steps);
        for (size_t turn = 0; turn < turns * clusters.size(); turn++) {
            const int index = turn % clusters.size(), home = clusters[index].bin;
            const int bin = nearest[home][1 + below(1 + below(std::min<int>(60, bins.size() - 1)))];
            const vector<int> &residents = bins[bin].clusters;
            const int other = residents.empty() || below(3) == 0 ? NONE : residents[below(residents.size())];
            float change = shift(index, bin);
            if (other != NONE) change += shift(other, home);
            if (change < allowance(temperature)) continue;
            shift(index, home);
            if (other != NONE) shift(other, bin);
        }
    }
}

bool seat_loose_cell(int index, int site) {
    Cell &cell = cells[index];
    const int first_slot = cell.slot;
    for (int n = 0; n < SLOTS; n++) {
        cell.slot = (first_slot + n) % SLOTS, cell.site = site;
        if (sites[site].cell[cell.slot] != NONE || !(cell.slots >> cell.slot & 1)) continue;
        sites[site].cell[cell.slot] = index;
        if (legal(sites[site])) return true;
        sites[site].cell[cell.slot] = NONE;
    }
    return false;
}

// A macro keeps its slots and its shape, and starts in slices of its own.
bool seat_macro(int first, int site) {
    const vector<int> members = macro(first);
    vector<int> places;
    int rise = 0;
    for (int index : members) {
        const int place = site_at(sites[site].column, sites[site].row + rise), kind = cells[index].kind;
        if (place == NONE || sites[place].y != sites[site].y + rise) return false;
        if ((kind == SHIFT || kind == MEMORY) && sites[place].kind != SLICEM) return false;
        if (std::count(sites[place].cell, sites[place].cell + SLOTS, NONE) < SLOTS) return false;
        places.push_back(place), rise += cells[index].tie_rows;
    }
    for (size_t n = 0; n < members.size(); n++)
        cells[members[n]].site = places[n], sites[places[n]].cell[cells[members[n]].slot] = members[n];
    return true;
}

bool seat_block_ram(int index, const Site &home) {
    auto rank = [&](int tile) { return std::pair{squared_distance(sites[tile].x - home.x, sites[tile].y - home.y), tile}; };
    vector<int> tiles = ram_tiles;
    std::sort(tiles.begin(), tiles.end(), [&](int a, int b) { return rank(a) < rank(b); });
    return std::any_of(tiles.begin(), tiles.end(), [&](int tile) { return seat_loose_cell(index, tile); });
}

// As near to `home` as is legal.
bool seat(int index, const Site &home) {
    if (cells[index].kind == BLOCK_RAM) return seat_block_ram(index, home);
    for (int reach = 0; reach <= columns + rows; reach++)
        for (int dx = -reach; dx <= reach; dx++)
            for (int dy : {reach - std::abs(dx), std::abs(dx) - reach}) {
                const int site = site_at(home.column + dx, home.row + dy);
                if (site != NONE && (cells[index].tie == NONE ? seat_loose_cell : seat_macro)(index, site)) return true;
            }
    return false;
}

// Gives each cell a legal site and slot. `density` is how full it leaves the slices.
bool lay_out(float density) {
    gather();
    float needed = 0;
    for (const Cluster &cluster : clusters) needed += cluster.size;
    divide_die(std::max(density, needed / (sites.size() - ram_tiles.size())));
    arrange();
    vector<std::tuple<int, int, int>> order;  // those with the fewest sites to choose from go first
    for (const Cluster &cluster : clusters)
        for (int index : cluster.cells) {
            Cell &cell = cells[index];
            const int turn = cell.kind == MEMORY ? 0 : cell.kind == SHIFT ? 1 : cell.tie != NONE ? 2 : cell.kind == LOGIC ? 3 : 4;
            order.push_back({turn, index, bins[cluster.bin].site}), cell.site = NONE;
        }
    std::sort(order.begin(), order.end());
    for (auto [turn, index, home] : order)
        if (cells[index].site == NONE && !seat(index, sites[home])) return false;
    return true;
}

}  // namespace floorplan
