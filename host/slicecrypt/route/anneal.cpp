// Improves a 7-series placement by simulated annealing, for the least product of period and slices.
//
// It reads a problem that problem.py writes, on stdin. It prints each cell's site and slot.
// Times are in ns. The same problem and seed give the same placement.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <tuple>

#include "input.h"
using std::vector;

// A slice has four lanes, A to D, of these slots. A block RAM tile uses three: two RAMB18s and the RAMB36.
enum Slot { LUT6, LUT5, FF, FF5, MUX, CARRY, LANE, SLOTS = 4 * LANE };
enum Kind { LOGIC, SHIFT, MEMORY, FLIP_FLOP, WIDE_MUX, CARRY_BIT, BLOCK_RAM };
enum SiteKind { SLICEL, SLICEM, RAM_TILE };
enum Role { ROUTED, LUT_PIN, DATA, WIRED };  // a LUT's free pin; a flip-flop's D; inside a macro
const float HOT = 1, COLD = 0.02f;  // in ns of a link with a weight of 1
const float TIMING_SHARE = 2;       // the weight that goes by slack, to that which every link has
const float FORGETTING = 0.1f;      // how fast a link's urgency follows its slack
const int NONE = -1;
const float NEVER = -1e6f, LUT_PINS[] = {0.015f, 0.13f, 0.30f, 0.37f, 0.51f, 0.53f};

struct Site {
    int kind, column, row, x, y, cell[SLOTS];
    float area = 0;
};
struct Cell {
    int kind, site, slot, slots;  // `slots` is a mask of those that it may take
    int counted;                  // not a port's register
    int clock, controls;          // flip-flops of a slice agree on `controls`, and so do its SRLs and RAMs
    int address;                  // two SRLs in a lane agree on it
    int bypass;                   // the net that it needs on the lane's X pin
    int output;
    int tie, tie_slots, tie_rows;  // the next cell of its macro, and how far off that stays
    vector<int> pins, links, inputs;
};
struct Net {
    int driver;
    float start, arrival, required;
    vector<int> links;
};
struct Link {  // from a net's driver to one pin
    int net, from, to, role;
    float delay = 0, weight = 0;
    float setup, pin = 0, base = 0, urgency = 0, slack = 0;
    vector<std::pair<int, float>> through;
};

vector<Site> sites;
vector<Cell> cells;
vector<Net> nets;  // each after all that it depends on
vector<Link> links;
vector<int> ram_tiles, grid;
int columns, rows;
float wire_ns[256][512], floor_ns, area_price;
uint64_t random_state;

uint32_t below(uint32_t limit) {
    random_state = random_state * 6364136223846793005ull + 1442695040888963407ull;
    return (random_state >> 32) * limit >> 32;
}

int site_at(int column, int row) {
    return column < 0 || row < 0 || column >= columns || row >= rows ? NONE : grid[row * columns + column];
}

// ---- The rules of a slice

// Whether a flip-flop takes its data from `from` inside the lane.
bool direct(const Cell &from, const Cell &to, int net) {
    return from.site == to.site && from.slot / LANE == to.slot / LANE && from.kind != FLIP_FLOP &&
           from.output == net && (to.slot % LANE == FF || from.slot % LANE == LUT5);
}

bool leaves_lane(const Cell &cell) {
    if (cell.output == NONE) return false;
    for (int index : nets[cell.output].links) {
        const Link &link = links[index];
        if (link.role != WIRED && !(link.role == DATA && direct(cell, cells[link.to], link.net))) return true;
    }
    return false;
}

bool can_share_lut(const Cell &upper, const Cell &lower) {
    if (upper.kind != lower.kind) return false;
    if (upper.kind != LOGIC) return upper.address == lower.address && upper.address != NONE;
    size_t count = upper.pins.size();
    for (int net : lower.pins) count += std::find(upper.pins.begin(), upper.pins.end(), net) == upper.pins.end();
    return count <= 5;
}

bool agree(int &shared, int value) {
    if (shared == NONE) shared = value;
    return value == NONE || shared == value;
}

bool legal(const Site &site) {
    if (site.kind == RAM_TILE) return site.cell[2] == NONE || (site.cell[0] == NONE && site.cell[1] == NONE);
    int clock = NONE, controls = NONE, write_enable = NONE;
    for (const int *lane = site.cell; lane < site.cell + SLOTS; lane += LANE) {
        int bypass = NONE, on_mux_pin = 0;
        for (int slot = 0; slot < LANE; slot++) {
            if (lane[slot] == NONE) continue;
            const Cell &cell = cells[lane[slot]];
            int needs = cell.kind == SHIFT && slot == LUT5 ? NONE : cell.bypass;
            if (cell.kind == FLIP_FLOP) {
                if (!agree(controls, cell.controls)) return false;
                if (needs != NONE && nets[needs].driver != NONE && direct(cells[nets[needs].driver], cell, needs))
                    needs = NONE;
            } else if (cell.kind == SHIFT || cell.kind == MEMORY) {
                if (site.kind != SLICEM || !agree(write_enable, cell.controls)) return false;
            }
            if (!agree(clock, cell.clock) || !agree(bypass, needs)) return false;
            if (slot != LUT6 && slot != FF && (slot == FF5 || leaves_lane(cell)) && on_mux_pin++) return false;
        }
        if (lane[LUT6] != NONE && lane[LUT5] != NONE && !can_share_lut(cells[lane[LUT6]], cells[lane[LUT5]]))
            return false;
    }
    return true;
}

bool in_step(const Cell &cell) {
    if (cell.tie == NONE) return true;
    const Cell &next = cells[cell.tie];
    const Site &here = sites[cell.site], &there = sites[next.site];
    return next.slot == cell.slot + cell.tie_slots && there.column == here.column &&
           there.row == here.row + cell.tie_rows && there.y == here.y + cell.tie_rows;
}

// ---- Cost

// It rises ever more slowly as a slice fills, so that cells leave emptier slices for fuller ones.
float area(const Site &site) {
    if (site.kind == RAM_TILE) return 0;
    int fill = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        if (site.cell[slot] != NONE && cells[site.cell[slot]].counted)
            fill += slot % LANE == LUT6 ? 4 : slot % LANE < MUX ? 2 : 0;
    return fill ? 0.3f + 0.7f * std::sqrt(fill / 24.0f) : 0;
}

float delay(const Link &link) {
    const Cell &from = cells[link.from], &to = cells[link.to];
    if (link.role == WIRED) return 0;
    if (link.role == DATA && direct(from, to, link.net)) return 0.1f;
    const Site &start = sites[from.site], &end = sites[to.site];
    float ns = wire_ns[std::abs(start.x - end.x)][std::abs(start.y - end.y)];
    if (from.kind != BLOCK_RAM && from.slot % LANE != LUT6 && from.slot % LANE != FF) ns += 0.2f;
    if (from.kind == BLOCK_RAM) ns += 0.25f;
    if (link.role == DATA) ns += 0.3f;
    if (link.role == LUT_PIN && end.cell[to.slot / LANE * LANE + LUT5] != NONE) ns += 0.14f;  // A6 is lost
    return ns;
}

// Times the design, and shifts weight towards the links with the least slack. Returns the period.
float reweigh(float sharpness) {
    float period = floor_ns;
    for (Net &net : nets) net.arrival = net.start;
    auto arrival = [](int index) { return nets[links[index].net].arrival + links[index].delay; };
    for (size_t number = 0; number < nets.size(); number++) {
        Net &net = nets[number];
        if (net.driver != NONE && cells[net.driver].kind == LOGIC) {  // the latest input gets the fastest pin
            vector<int> &inputs = cells[net.driver].inputs;
            std::stable_sort(inputs.begin(), inputs.end(), [&](int a, int b) { return arrival(a) > arrival(b); });
            for (size_t rank = 0; rank < inputs.size(); rank++) {
                Link &link = links[inputs[rank]];
                link.pin = LUT_PINS[rank];
                net.arrival = std::max(net.arrival, arrival(inputs[rank]) + link.pin + link.through[0].second);
            }
        }
        for (int index : net.links) {
            period = std::max(period, arrival(index) + links[index].setup);
            if (links[index].role != LUT_PIN)
                for (auto [next, ns] : links[index].through)
                    nets[next].arrival = std::max(nets[next].arrival, arrival(index) + ns);
        }
    }
    double all_base = 0, all_urgency = 1e-9;
    for (auto net = nets.rbegin(); net != nets.rend(); ++net) {
        net->required = -NEVER;
        for (int index : net->links) {
            Link &link = links[index];
            float required = period - link.setup;
            for (auto [next, ns] : link.through) required = std::min(required, nets[next].required - ns - link.pin);
            net->required = std::min(net->required, required - link.delay);
            link.slack = required - arrival(index);
            float urgency = std::pow(std::max(0.0f, 1 - link.slack / period), sharpness);
            link.urgency += FORGETTING * (urgency - link.urgency);
            if (link.role != WIRED) all_base += link.base, all_urgency += link.urgency;
        }
    }
    for (Link &link : links) link.weight = link.base + TIMING_SHARE * all_base * link.urgency / all_urgency;
    return period;
}

// ---- Moves

struct Swap { int site, slot, other_site, other_slot; };
vector<Swap> move;

void exchange() {
    for (const Swap &swap : move) {
        int &a = sites[swap.site].cell[swap.slot], &b = sites[swap.other_site].cell[swap.other_slot];
        std::swap(a, b);
        if (a != NONE) cells[a].site = swap.site, cells[a].slot = swap.slot;
        if (b != NONE) cells[b].site = swap.other_site, cells[b].slot = swap.other_slot;
    }
}

bool add_swaps(int site, int slot, int other_site, int other_slot, int count) {
    if (site == NONE || other_site == NONE) return false;
    for (int n = 0; n < count; n++) {
        int a = sites[site].cell[slot + n], b = sites[other_site].cell[other_slot + n];
        if (a != NONE && !(cells[a].slots >> (other_slot + n) & 1)) return false;
        if (b != NONE && !(cells[b].slots >> (slot + n) & 1)) return false;
        if (a != b) move.push_back({site, slot + n, other_site, other_slot + n});
    }
    return true;
}

// Swaps a cell, its lane, its half of the slice, its slice or its whole carry chain with as much elsewhere.
bool propose(const Cell &cell, int reach) {
    move.clear();
    const Site &home = sites[cell.site];
    if (cell.kind == BLOCK_RAM) {
        int target = ram_tiles[below(ram_tiles.size())];
        auto distance = [&] { return std::abs(sites[target].x - home.x) + std::abs(sites[target].y - home.y); };
        for (int tries = 0; tries < 20 && distance() > reach + 10; tries++) target = ram_tiles[below(ram_tiles.size())];
        return cell.slot == 2 || below(2) ? add_swaps(cell.site, 0, target, 0, 3)
                                          : add_swaps(cell.site, cell.slot, target, below(2), 1);
    }
    const int row = home.row + int(below(2 * reach + 1)) - reach;
    int target = site_at(home.column + int(below(4 * reach + 1)) - 2 * reach, row);
    int lane = below(4);
    if (!cell.links.empty() && below(4) == 0) {  // to a neighbour in the netlist, or to another load of its net
        const Link &link = links[cell.links[below(cell.links.size())]];
        const vector<int> &loads = nets[link.net].links;
        const bool to_driver = below(2) && &cells[link.from] != &cell;
        const Cell &other = cells[to_driver ? link.from : links[loads[below(loads.size())]].to];
        if (other.kind != BLOCK_RAM) target = other.site, lane = below(2) ? other.slot / LANE : lane;
    }
    if (target == NONE) return false;
    int size = below(16), own_lane = cell.slot / LANE;
    if (cell.tie == NONE && size < 9) {
        int slot = (cell.kind == FLIP_FLOP ? FF : LUT6) + (below(3) == 0);
        return add_swaps(cell.site, cell.slot, target, lane * LANE + slot, 1);
    }
    if (cell.tie == NONE && size < 14) return add_swaps(cell.site, own_lane * LANE, target, lane * LANE, LANE);
    int low = 0, high = 0, members = 1;
    for (int row = 0, at = home.cell[cell.slot]; cells[at].tie != NONE && &cells[cells[at].tie] != &cell; members++) {
        row += cells[at].tie_rows, at = cells[at].tie;
        low = std::min(low, row), high = std::max(high, row);
    }
    if (members <= 3 && size % 4) return add_swaps(cell.site, (own_lane & 2) * LANE, target, (lane & 2) * LANE, 2 * LANE);
    const Site &there = sites[target];
    if (there.column == home.column && std::abs(there.row - home.row) <= high - low) return false;
    for (int row = low; row <= high; row++)
        if (!add_swaps(site_at(home.column, home.row + row), 0, site_at(there.column, there.row + row), 0, SLOTS))
            return false;
    return true;
}

bool attempt(float temperature) {
    static vector<int> touched, moved, seen(links.size(), 0);
    static vector<std::pair<int, float>> changes;
    static int stamp = 0;
    touched.clear(), moved.clear(), changes.clear(), stamp++;
    exchange();
    bool allowed = true;
    for (const Swap &swap : move)
        for (auto [site, slot] : {std::pair{swap.site, swap.slot}, {swap.other_site, swap.other_slot}}) {
            const int *cell = sites[site].cell;
            if (std::find(touched.begin(), touched.end(), site) == touched.end()) touched.push_back(site);
            if (cell[slot] != NONE) moved.push_back(cell[slot]), allowed = allowed && in_step(cells[cell[slot]]);
            if (slot % LANE == LUT5 && cell[slot - 1] != NONE) moved.push_back(cell[slot - 1]);
        }
    for (int site : touched) allowed = allowed && legal(sites[site]);
    if (allowed) {
        float change = 0;
        for (int site : touched) change += area_price * (area(sites[site]) - sites[site].area);
        for (int cell : moved)
            for (int index : cells[cell].links) {
                if (seen[index] == stamp) continue;
                seen[index] = stamp;
                changes.push_back({index, delay(links[index])});
                change += links[index].weight * (changes.back().second - links[index].delay);
            }
        if (change < -temperature * std::log((below(1 << 24) + 1.0f) / (1 << 24))) {
            for (auto [index, ns] : changes) links[index].delay = ns;
            for (int site : touched) sites[site].area = area(sites[site]);
            return true;
        }
    }
    exchange();
    return false;
}

// The router's placer knows fewer rules. Each loose cell goes in again, as near to its place as is legal.
bool settle() {
    vector<std::pair<int, int>> wanted;
    for (size_t index = 0; index < cells.size(); index++) {
        Cell &cell = cells[index];
        if (cell.tie != NONE || cell.kind == MEMORY || cell.kind == BLOCK_RAM) sites[cell.site].cell[cell.slot] = index;
        else wanted.push_back({index, cell.site}), cell.site = NONE;
    }
    for (auto [index, home] : wanted) {
        Cell &cell = cells[index];
        const int first_slot = cell.slot;
        auto fits = [&, index = index](int site) {
            for (int n = 0; site != NONE && n < SLOTS; n++) {
                cell.slot = (first_slot + n) % SLOTS, cell.site = site;
                if (sites[site].cell[cell.slot] != NONE || !(cell.slots >> cell.slot & 1)) continue;
                sites[site].cell[cell.slot] = index;
                if (legal(sites[site])) return true;
                sites[site].cell[cell.slot] = NONE;
            }
            return false;
        };
        bool placed = false;
        for (int reach = 0; !placed; reach++) {
            if (reach > columns + rows) return false;
            for (int dx = -reach; dx <= reach && !placed; dx++)
                for (int dy : {reach - std::abs(dx), std::abs(dx) - reach})
                    placed = placed || fits(site_at(sites[home].column + dx, sites[home].row + dy));
        }
    }
    return true;
}

int occupied() {
    return std::count_if(sites.begin(), sites.end(), [](const Site &site) { return site.area > 0; });
}

void anneal(float area_share, float effort) {
    const int steps = 150;
    const long moves = effort * std::max(3000.0, std::pow(cells.size(), 1.15));
    float reach = 8, best = -NEVER;
    vector<std::pair<int, int>> kept;
    for (int step = 0; step <= steps; step++) {
        float progress = float(step) / steps, temperature = HOT * std::pow(COLD / HOT, progress), period = 0;
        long taken = 0;
        for (int part = 0; part < 4; part++) {
            period = reweigh(2 + 14 * progress);
            double wiring = 0;
            for (const Link &link : links) wiring += link.weight * link.delay;
            area_price = area_share * std::min(1.0f, 0.3f + progress) * wiring / std::max(1, occupied());
            float merit = period * std::pow(std::max(1, occupied()), std::min(1.0f, area_share));
            if (progress > 0.8f && merit < best) {
                best = merit, kept.clear();
                for (const Cell &cell : cells) kept.push_back({cell.site, cell.slot});
            }
            for (long n = 0; n < moves / 4; n++)
                taken += propose(cells[below(cells.size())], int(reach)) && !move.empty() && attempt(temperature);
        }
        reach = std::clamp(reach * (0.85f + float(taken) / moves), 2.0f, 30.0f);
    }
    for (Site &site : sites) std::fill(site.cell, site.cell + SLOTS, NONE);
    for (size_t index = 0; index < cells.size(); index++) {
        std::tie(cells[index].site, cells[index].slot) = kept[index];
        sites[cells[index].site].cell[cells[index].slot] = index;
    }
}

// ---- The problem and the answer

void read_problem() {
    for (Site &site : sized(sites)) {
        read(site.kind, site.column, site.row, site.x, site.y);
        std::fill(site.cell, site.cell + SLOTS, NONE);
        columns = std::max(columns, site.column + 1), rows = std::max(rows, site.row + 1);
    }
    grid.assign(columns * rows, NONE);
    for (size_t index = 0; index < sites.size(); index++)
        if (sites[index].kind == RAM_TILE) ram_tiles.push_back(index);
        else grid[sites[index].row * columns + sites[index].column] = index;
    for (Cell &cell : sized(cells)) {
        read(cell.kind, cell.site, cell.slot, cell.slots, cell.counted, cell.clock, cell.controls, cell.address);
        read(cell.bypass, cell.output, cell.tie, cell.tie_slots, cell.tie_rows);
        for (int &net : sized(cell.pins)) read(net);
    }
    for (Net &net : sized(nets)) read(net.driver, net.start);
    for (Link &link : sized(links)) {
        read(link.net, link.to, link.role, link.setup);
        for (auto &[net, ns] : sized(link.through)) read(net, ns);
        int index = &link - links.data();
        link.from = nets[link.net].driver;
        nets[link.net].links.push_back(index);
        if (link.role == LUT_PIN) cells[link.to].inputs.push_back(index);
        if (link.role != WIRED) cells[link.from].links.push_back(index), cells[link.to].links.push_back(index);
    }
    for (Link &link : links) link.base = 1 / std::sqrt(float(nets[link.net].links.size()));
}

int main() {
    std::ios::sync_with_stdio(false);
    float area_share, effort;
    read(random_state, area_share, effort, floor_ns);
    read_problem();
    // A fit to routed nets, by the distance in switch boxes.
    for (int dx = 0; dx < 256; dx++)
        for (int dy = 0; dy < 512; dy++)
            wire_ns[dx][dy] = 0.28f + 0.12f * std::sqrt(1.5f * dx + dy) + 0.018f * (1.5f * dx + dy);
    if (!std::cin || !settle()) return std::puts("error: no legal placement was found"), 1;
    for (Link &link : links) link.delay = delay(link);
    for (Site &site : sites) site.area = area(site);
    anneal(area_share, effort);
    for (const Cell &cell : cells) std::printf("%d %d\n", cell.site, cell.slot);
}
