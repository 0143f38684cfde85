// Places a 7-series design by simulated annealing, for the least product of period and slices.
//
// It reads a problem that problem.py writes, on stdin. It prints each cell's site and slot.
// Times are in ns. The same problem and seed give the same placement.
#include <cstdio>
#include <tuple>

#include "floorplan.h"
#include "placement.h"

const float HOT = 1, COLD = 0.02f;  // in ns of a link with a weight of 1
const float TIMING_SHARE = 4;       // the weight that goes by slack, to that which every link has
const float EVEN_ENDS = 0.3f;       // or the few latest ends of a large design would draw all the weight
const float FORGETTING = 0.1f;      // how fast a link's urgency follows its slack
const float DENSE = 0.9f, LOOSE = 0.65f;  // how full the floorplan is, with and without a care for area
const float NEVER = -1e6f, LUT_PINS[] = {0.015f, 0.13f, 0.30f, 0.37f, 0.51f, 0.53f};

// Nearly all the time goes on pricing moves. These hold just what that needs, so that it stays in the cache.
struct Spot {  // where a cell is, as far as its links' delays go
    short x, y;
    int lane : 30;
    unsigned second : 1;  // a lane's LUT5 or FF5
    float leaving_ns, entering_ns;
};
struct Spots { Spot now, next; bool moves; };
struct End {  // a link, as seen from one of its two cells
    int other;
    float weight;
    uint8_t role;
    bool drives, may_be_direct;
};

vector<Spots> spots;
vector<vector<End>> ends;  // of each cell, in the order of its `links`
float wire_ns[256][512], floor_ns, area_price;

// ---- Cost

// How much of a slice a cell fills, of 40.
int bulk(const Cell &cell) {
    if (!cell.counted || cell.kind == BLOCK_RAM) return 0;
    return cell.slot % LANE == LUT6 ? 4 : cell.slot % LANE < MUX ? 2 : 0;
}

// It rises ever more slowly as a slice fills, so that cells leave emptier slices for fuller ones.
float area(int fill) { return fill ? 0.3f + 0.7f * std::sqrt(fill / 24.0f) : 0; }

Spot spot(const Cell &cell) {
    const Site &site = sites[cell.site];
    const int lane = cell.slot / LANE, slot = cell.slot % LANE;
    const float leaving_ns = cell.kind == BLOCK_RAM ? 0.25f : slot == LUT6 || slot == FF ? 0 : 0.2f;
    const float entering_ns = site.cell[lane * LANE + LUT5] == NONE ? 0 : 0.14f;  // a halved LUT loses A6
    return {short(site.x), short(site.y), 4 * cell.site + lane, slot == LUT5 || slot == FF5, leaving_ns, entering_ns};
}

inline float delay(const End &end, const Spot &here, const Spot &there) {
    const Spot &from = end.drives ? here : there, &to = end.drives ? there : here;
    if (end.may_be_direct && from.lane == to.lane && from.second >= to.second) return 0.1f;
    const float pin_ns = end.role == LUT_PIN ? to.entering_ns : end.role == DATA ? 0.3f : 0;
    return from.leaving_ns + wire_ns[std::abs(from.x - to.x)][std::abs(from.y - to.y)] + pin_ns;
}

void measure_links() {
    for (size_t cell = 0; cell < cells.size(); cell++)
        for (size_t n = 0; n < ends[cell].size(); n++)
            if (const End &end = ends[cell][n]; end.drives)
                links[cells[cell].links[n]].delay = delay(end, spots[cell].now, spots[end.other].now);
}

float arrival(int index) { return nets[links[index].net].arrival + links[index].delay; }

// Gives each net the time of its latest input. Returns the period.
float time_design() {
    measure_links();
    float period = floor_ns;
    for (Net &net : nets) net.arrival = net.start;
    for (size_t number = 0; number < nets.size(); number++) {
        Net &net = nets[number];
        if (net.driver != NONE && cells[net.driver].kind == LOGIC) {  // the latest input gets the fastest pin
            vector<int> &inputs = cells[net.driver].inputs;
            std::sort(inputs.begin(), inputs.end(),
                      [&](int a, int b) { return std::pair{arrival(a), a} > std::pair{arrival(b), b}; });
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
    return period;
}

// Shifts weight towards the late paths. It flows back from each path's end, and a cell divides its flow
// among its inputs. So a link weighs as much as all the paths through it. Returns the period.
float reweigh(float sharpness) {
    const float period = time_design();
    auto lateness = [&](float slack, float power) { return std::pow(std::max(0.0f, 1 - slack / period), power); };
    auto claim = [&](int index, int next, float ns) {
        return lateness(nets[next].arrival - arrival(index) - links[index].pin - ns, sharpness);
    };
    for (Net &net : nets) net.claims = 1e-20f, net.flow = 0;
    for (size_t index = 0; index < links.size(); index++)
        for (auto [next, ns] : links[index].through) nets[next].claims += claim(index, next, ns);
    double all_base = 0, all_urgency = 1e-9;
    for (auto net = nets.rbegin(); net != nets.rend(); ++net)
        for (int index : net->links) {
            Link &link = links[index];
            float flow = lateness(period - link.setup - arrival(index), EVEN_ENDS * sharpness);
            for (auto [next, ns] : link.through) flow += nets[next].flow * claim(index, next, ns) / nets[next].claims;
            net->flow += flow;
            link.urgency += FORGETTING * (flow - link.urgency);
            if (link.role != WIRED) all_base += link.base, all_urgency += link.urgency;
        }
    for (Link &link : links) link.weight = link.base + TIMING_SHARE * all_base * link.urgency / all_urgency;
    for (size_t cell = 0; cell < cells.size(); cell++)
        for (size_t n = 0; n < ends[cell].size(); n++) ends[cell][n].weight = links[cells[cell].links[n]].weight;
    return period;
}

// ---- Moves

struct Swap { int site, slot, other_site, other_slot; };
vector<Swap> move;

void put(int index, int site, int slot) {
    sites[site].cell[slot] = index;
    if (index == NONE) return;
    Cell &cell = cells[index];
    sites[cell.site].fill -= bulk(cell);
    cell.site = site, cell.slot = slot;
    sites[site].fill += bulk(cell);
}

void exchange() {
    for (const Swap &swap : move) {
        const int a = sites[swap.site].cell[swap.slot], b = sites[swap.other_site].cell[swap.other_slot];
        put(b, swap.site, swap.slot), put(a, swap.other_site, swap.other_slot);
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

// A late cell would swap with an early one at any distance, and so only hand its lateness on.
int towards(const Site &from, const Site &to) {
    const int most = 6;
    return site_at(std::clamp(to.column, from.column - most, from.column + most),
                   std::clamp(to.row, from.row - most, from.row + most));
}

// Seats a flip-flop behind the cell that feeds it. Those with other controls there go to a slice nearby.
bool propose_behind(const Cell &cell, const Cell &from) {
    const Site &site = sites[from.site];
    const int seat = from.slot / LANE * LANE + (from.slot % LANE == LUT5 ? FF5 : FF);
    const int refuge = site_at(site.column + int(below(9)) - 4, site.row + int(below(5)) - 2);
    for (int slot = 0; slot < SLOTS; slot++) {
        const int index = site.cell[slot];
        if (slot == seat || index == NONE || cells[index].kind != FLIP_FLOP || cells[index].controls == cell.controls)
            continue;
        if (refuge == NONE || refuge == cell.site || sites[refuge].cell[slot] != NONE) return false;
        if (!add_swaps(from.site, slot, refuge, slot, 1)) return false;
    }
    return add_swaps(cell.site, cell.slot, from.site, seat, 1);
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
    if (cell.kind == FLIP_FLOP && cell.tie == NONE && cell.bypass != NONE && below(6) == 0)
        if (const int driver = nets[cell.bypass].driver; driver != NONE)
            if (const Cell &from = cells[driver];
                from.kind != FLIP_FLOP && from.kind != BLOCK_RAM && !direct(from, cell, cell.bypass))
                return propose_behind(cell, from);
    const int row = home.row + int(below(2 * reach + 1)) - reach;
    int target = site_at(home.column + int(below(4 * reach + 1)) - 2 * reach, row);
    int lane = below(4);
    if (!cell.links.empty() && below(4) == 0) {  // to a neighbour in the netlist, or to another load of its net
        const Link &link = links[cell.links[below(cell.links.size())]];
        const vector<int> &loads = nets[link.net].links;
        const bool to_driver = below(2) && &cells[link.from] != &cell;
        const Cell &other = cells[to_driver ? link.from : links[loads[below(loads.size())]].to];
        if (other.kind != BLOCK_RAM) target = towards(home, sites[other.site]), lane = below(2) ? other.slot / LANE : lane;
    }
    if (target == NONE) return false;
    int size = below(16), own_lane = cell.slot / LANE;
    if (cell.tie == NONE && size < 9) {
        int slot = (cell.kind == FLIP_FLOP ? FF : LUT6) + (below(3) == 0);
        return add_swaps(cell.site, cell.slot, target, lane * LANE + slot, 1);
    }
    if (cell.tie == NONE && size < 14) return add_swaps(cell.site, own_lane * LANE, target, lane * LANE, LANE);
    int low = 0, high = 0;
    for (int n = 1, row = 0, at = home.cell[cell.slot]; n < cell.members; n++) {
        row += cells[at].tie_rows, at = cells[at].tie;
        low = std::min(low, row), high = std::max(high, row);
    }
    if (cell.members <= 3 && size % 4)
        return add_swaps(cell.site, (own_lane & 2) * LANE, target, (lane & 2) * LANE, 2 * LANE);
    const Site &there = sites[target];
    if (there.column == home.column && std::abs(there.row - home.row) <= high - low) return false;
    for (int row = low; row <= high; row++)
        if (!add_swaps(site_at(home.column, home.row + row), 0, site_at(there.column, there.row + row), 0, SLOTS))
            return false;
    return true;
}

// Makes the move if it is legal, and costs less than the temperature happens to allow.
bool attempt(float temperature) {
    static vector<int> touched, moved;
    touched.clear(), moved.clear();
    for (const Swap &swap : move)
        for (int site : {swap.site, swap.other_site})
            if (std::find(touched.begin(), touched.end(), site) == touched.end()) touched.push_back(site);
    float change = 0;
    for (int site : touched) change -= area_price * area(sites[site].fill);
    exchange();
    for (int site : touched) change += area_price * area(sites[site].fill);
    bool allowed = true;
    auto note = [&](int cell) {
        if (cell == NONE || spots[cell].moves) return;
        spots[cell].next = spot(cells[cell]), spots[cell].moves = true, moved.push_back(cell);
        allowed = allowed && in_step(cells[cell]);
    };
    for (const Swap &swap : move)
        for (auto [site, slot] : {std::pair{swap.site, swap.slot}, {swap.other_site, swap.other_slot}}) {
            note(sites[site].cell[slot]);
            if (slot % LANE == LUT5) note(sites[site].cell[slot - 1]);
        }
    if (allowed) {
        for (int cell : moved) {
            const Spots &own = spots[cell];
            for (const End &end : ends[cell])
                if (const Spots &other = spots[end.other]; !other.moves || end.drives)
                    change += end.weight * (delay(end, own.next, other.next) - delay(end, own.now, other.now));
        }
        allowed = change < allowance(temperature);
    }
    for (int site : touched) allowed = allowed && legal(sites[site]);
    for (int cell : moved) {
        const Spot kept = allowed ? spots[cell].next : spots[cell].now;
        spots[cell] = {kept, kept, false};
    }
    if (!allowed) exchange();
    return allowed;
}

int occupied() {
    return std::count_if(sites.begin(), sites.end(), [](const Site &site) { return site.fill > 0; });
}

void anneal(float area_share, float effort) {
    const int steps = 150;
    const long moves = effort * std::max(3000.0, std::pow(cells.size(), 1.15));
    size_t turn = 0;
    float reach = 8, best = -NEVER;
    vector<std::pair<int, int>> kept;
    for (int step = 0; step <= steps; step++) {
        float progress = float(step) / steps, temperature = HOT * std::pow(COLD / HOT, progress), period = 0;
        long tried = 1, taken = 0;
        for (int part = 0; part < 4; part++) {
            period = reweigh(2 + 40 * progress * progress);
            double wiring = 0;
            for (const Link &link : links) wiring += link.weight * link.delay;
            area_price = area_share * std::min(1.0f, 0.3f + progress) * wiring / std::max(1, occupied());
            float merit = period * std::pow(std::max(1, occupied()), std::min(1.0f, area_share));
            if (progress > 0.8f && merit < best) {
                best = merit, kept.clear();
                for (const Cell &cell : cells) kept.push_back({cell.site, cell.slot});
            }
            // A sweep keeps a cell's neighbours in the cache. A macro gets two cells' turns, whatever its size.
            for (long n = 0; n < moves / 4; n++) {
                const Cell &cell = cells[turn++ % cells.size()];
                if (below(cell.members) >= 2) continue;
                tried++;
                taken += propose(cell, int(reach)) && !move.empty() && attempt(temperature);
            }
        }
        reach = std::clamp(reach * (0.85f + float(taken) / tried), 2.0f, 30.0f);
    }
    for (Site &site : sites) std::fill(site.cell, site.cell + SLOTS, NONE);
    for (size_t index = 0; index < cells.size(); index++) {
        std::tie(cells[index].site, cells[index].slot) = kept[index];
        sites[cells[index].site].cell[cells[index].slot] = index;
    }
}

void index_links() {
    ends.resize(cells.size());
    for (const Link &link : links) {
        if (link.role == WIRED) continue;
        const Cell &from = cells[link.from];
        const bool may_be_direct = link.role == DATA && from.kind != FLIP_FLOP && from.output == link.net;
        for (auto [cell, other, drives] : {std::tuple{link.from, link.to, true}, {link.to, link.from, false}}) {
            cells[cell].links.push_back(&link - links.data());
            ends[cell].push_back({other, 0, uint8_t(link.role), drives, may_be_direct});
        }
    }
}

int main() {
    std::ios::sync_with_stdio(false);
    float area_share, effort;
    read(random_state, area_share, effort, floor_ns);
    read_problem();
    index_links();
    // A fit to routed nets, by the distance in switch boxes.
    for (int dx = 0; dx < 256; dx++)
        for (int dy = 0; dy < 512; dy++)
            wire_ns[dx][dy] = 0.28f + 0.12f * std::sqrt(1.5f * dx + dy) + 0.018f * (1.5f * dx + dy);
    if (!std::cin || !floorplan::lay_out(area_share < 0.5f ? LOOSE : DENSE)) return std::puts("error: no legal placement was found"), 1;
    for (const Cell &cell : cells) {
        sites[cell.site].fill += bulk(cell);
        spots.push_back({spot(cell), spot(cell), false});
    }
    anneal(area_share, effort);
    for (const Cell &cell : cells) std::printf("%d %d\n", cell.site, cell.slot);
}
