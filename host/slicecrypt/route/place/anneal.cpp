// Places a 7-series design by simulated annealing, for the least product of period and slices.
//
// It reads a problem that problem.py writes, on stdin. It prints each cell's site and slot, or nothing
// if the cells do not fit.
// Times are in ns. The same problem and seed give the same placement.
#include "floorplan.h"
#include "legaliser.h"
#include "moves.h"
#include "weights.h"

// See placer.Aim.
struct Aim {
    float floor_ns, area_share, density, effort;
};

class Annealer {
  public:
    Annealer(Placement &design, Random &random, const Aim &aim)
        : design(design), cells(design.cells), sites(design.sites), random(random), aim(aim),
          weights(design, aim.floor_ns), mover(design, random), ends(cells.size()) {
        tabulate_wires();
        index_links();
        for (const Cell &cell : cells) {
            sites[cell.site].fill += bulk(cell);
            spots.push_back({spot(cell), spot(cell), false});
        }
    }

    // Returns the best site and slot of each cell.
    vector<std::pair<int, int>> run() {
        const long moves = aim.effort * std::max(FEWEST_MOVES, std::pow(cells.size(), MOVES_POWER));
        float reach = FIRST_REACH;
        for (int step = 0; step <= STEPS; step++) {
            const float progress = float(step) / STEPS;
            const float temperature = HOT * std::pow(COLD / HOT, progress);
            float accepted = 0;
            for (int sweep = 0; sweep < SWEEPS; sweep++) {
                reprice(progress);
                accepted += try_moves(moves / SWEEPS, reach, temperature) / SWEEPS;
            }
            reach = std::clamp(reach * (1 + accepted - WANTED_ACCEPTANCE), LEAST_REACH, MOST_REACH);
        }
        return best;
    }

  private:
    static constexpr int STEPS = 150, SWEEPS = 4;
    static constexpr double FEWEST_MOVES = 3000, MOVES_POWER = 1.15;
    static constexpr float HOT = 1, COLD = 0.02f;  // in ns of a link with a weight of 1
    static constexpr float FIRST_REACH = 8, LEAST_REACH = 2, MOST_REACH = 30, WANTED_ACCEPTANCE = 0.15f;
    static constexpr float FIRST_SHARPNESS = 2, ADDED_SHARPNESS = 40;  // see `Weights::update`
    static constexpr float FIRST_AREA_PRICE = 0.3f;                    // of the full one
    static constexpr float KEEP_FROM = 0.8f;  // the progress after which the best placement is kept
    static constexpr int MACRO_TURNS = 2;     // a macro gets so many cells' turns, whatever its size
    static constexpr int LUT6_BULK = 4, SMALL_BULK = 2;
    static constexpr float TYPICAL_FILL = 24, EMPTY_SLICE_AREA = 0.3f;
    static constexpr float LANE_AREA = 0.5f;  // of each LUT in use, which is what two that share one save

    // Nearly all the time goes on pricing moves. These hold just what that needs, so that it stays in the cache.
    struct Spot {  // where a cell is, as far as its links' delays go
        short x, y;
        int lane : 24;
        unsigned region : 7;
        unsigned second : 1;  // a lane's LUT5 or FF5
        float leaving_ns, entering_ns;
    };
    struct Spots {
        Spot now, next;
        bool moves;
    };
    struct End {  // a link, as seen from one of its two cells
        int other;
        float weight;
        uint8_t role;
        bool drives, may_be_direct;
    };

    const Placement &design;
    vector<Cell> &cells;
    vector<Site> &sites;
    Random &random;
    const Aim aim;
    Weights weights;
    Mover mover;
    vector<vector<End>> ends;  // of each cell, in the order of its `links`
    vector<Spots> spots;
    vector<float> wire_ns;  // by dx * height + dy
    int height = 0;
    float area_price = 0, best_merit = -NEVER;
    vector<std::pair<int, int>> best;
    size_t turn = 0;
    vector<int> touched_sites, moved_cells;  // by the move in hand

    void tabulate_wires() {
        int width = 0;
        for (const Site &site : sites) {
            width = std::max(width, site.x + 1);
            height = std::max(height, site.y + 1);
        }
        const Delays &delays = design.delays;
        for (int dx = 0; dx < width; dx++)
            for (int dy = 0; dy < height; dy++) {
                const float distance = delays.distance(dx, dy);
                wire_ns.push_back(delays.least + delays.per_root_of_distance * std::sqrt(distance) +
                                  delays.per_distance * distance);
            }
    }

    void index_links() {
        for (const Link &link : design.links) {
            if (link.role == WIRED) continue;
            const Cell &from = cells[link.from];
            const bool may_be_direct = link.role == DATA && from.kind != FLIP_FLOP && from.output == link.net;
            ends[link.from].push_back({link.to, 0, uint8_t(link.role), true, may_be_direct});
            ends[link.to].push_back({link.from, 0, uint8_t(link.role), false, may_be_direct});
        }
    }

    // ---- Cost

    // How much of a slice a cell fills.
    static int bulk(const Cell &cell) {
        if (!cell.counted || cell.kind == BLOCK_RAM || cell.slot % LANE >= MUX) return 0;
        return cell.slot % LANE == LUT6 ? LUT6_BULK : SMALL_BULK;
    }

    // It rises ever more slowly as a slice fills, so that cells leave emptier slices for fuller ones.
    float touched_area() const {
        float area = 0;
        for (int site : touched_sites)
            if (const int fill = sites[site].fill) {
                area += EMPTY_SLICE_AREA + (1 - EMPTY_SLICE_AREA) * std::sqrt(fill / TYPICAL_FILL);
                for (const int *lane = sites[site].cell; lane < sites[site].cell + SLOTS; lane += LANE)
                    if (lane[LUT6] != NONE || lane[LUT5] != NONE) area += LANE_AREA;
            }
        return area;
    }

    Spot spot(const Cell &cell) const {
        const Site &site = sites[cell.site];
        const int lane = cell.slot / LANE, slot = cell.slot % LANE;
        Spot found{};
        found.x = site.x;
        found.y = site.y;
        found.lane = LANES * cell.site + lane;
        found.region = site.region;
        found.second = slot == LUT5 || slot == FF5;
        if (cell.kind == BLOCK_RAM) found.leaving_ns = design.delays.from_block_ram;
        else if (slot != LUT6 && slot != FF) found.leaving_ns = design.delays.from_mux_pin;
        if (site.cell[lane * LANE + LUT5] != NONE) found.entering_ns = design.delays.to_halved_lut;
        return found;
    }

    float delay(const End &end, const Spot &here, const Spot &there) const {
        const Spot &from = end.drives ? here : there, &to = end.drives ? there : here;
        if (end.may_be_direct && from.lane == to.lane && from.second >= to.second) return design.delays.within_lane;
        const float pin_ns = end.role == LUT_PIN ? to.entering_ns : end.role == DATA ? design.delays.to_bypass_pin : 0;
        const float skew_ns = from.region == to.region ? 0 : design.delays.between_regions;
        return from.leaving_ns + wire_ns[std::abs(from.x - to.x) * height + std::abs(from.y - to.y)] + pin_ns + skew_ns;
    }

    // Times the placement, sets the prices of links and of area by that, and keeps it if it is the best so far.
    void reprice(float progress) {
        for (size_t cell = 0; cell < cells.size(); cell++)
            for (size_t n = 0; n < ends[cell].size(); n++)
                if (const End &end = ends[cell][n]; end.drives)
                    weights.delay[cells[cell].links[n]] = delay(end, spots[cell].now, spots[end.other].now);
        const float period = weights.update(FIRST_SHARPNESS + ADDED_SHARPNESS * progress * progress);
        for (size_t cell = 0; cell < cells.size(); cell++)
            for (size_t n = 0; n < ends[cell].size(); n++) ends[cell][n].weight = weights.weight[cells[cell].links[n]];

        auto is_used = [&](int site) { return sites[site].fill > 0; };
        const int used = std::max<int>(1, std::count_if(design.slices.begin(), design.slices.end(), is_used));
        area_price = aim.area_share * std::min(1.0f, FIRST_AREA_PRICE + progress) * weights.weighted_delay() / used;

        const float merit = period * std::pow(used, std::min(1.0f, aim.area_share));
        if (progress <= KEEP_FROM || merit >= best_merit) return;
        best_merit = merit;
        best.clear();
        for (const Cell &cell : cells) best.push_back({cell.site, cell.slot});
    }

    float added_delay() const {
        float change = 0;
        for (int cell : moved_cells) {
            const Spots &own = spots[cell];
            for (const End &end : ends[cell])
                if (const Spots &other = spots[end.other]; !other.moves || end.drives)
                    change += end.weight * (delay(end, own.next, other.next) - delay(end, own.now, other.now));
        }
        return change;
    }

    // ---- Moves

    void put(int index, int site, int slot) {
        sites[site].cell[slot] = index;
        if (index == NONE) return;
        Cell &cell = cells[index];
        sites[cell.site].fill -= bulk(cell);
        cell.site = site;
        cell.slot = slot;
        sites[site].fill += bulk(cell);
    }

    // Doing it twice undoes it.
    void exchange() {
        for (const Swap &swap : mover.swaps) {
            const int a = sites[swap.site].cell[swap.slot], b = sites[swap.other_site].cell[swap.other_slot];
            put(b, swap.site, swap.slot);
            put(a, swap.other_site, swap.other_slot);
        }
    }

    void note_site(int site) {
        if (std::find(touched_sites.begin(), touched_sites.end(), site) == touched_sites.end())
            touched_sites.push_back(site);
    }

    void note_cell(int cell) {
        if (cell == NONE || spots[cell].moves) return;
        spots[cell].next = spot(cells[cell]);
        spots[cell].moves = true;
        moved_cells.push_back(cell);
    }

    // What enters or leaves a LUT5 also changes the pins of the LUT6 beside it.
    void note_slot(int site, int slot) {
        note_cell(sites[site].cell[slot]);
        if (slot % LANE == LUT5) note_cell(sites[site].cell[slot - LUT5 + LUT6]);
    }

    // Makes the proposed move if it is legal, and costs less than the temperature happens to allow.
    bool attempt(float temperature) {
        touched_sites.clear();
        moved_cells.clear();
        for (const Swap &swap : mover.swaps) {
            note_site(swap.site);
            note_site(swap.other_site);
        }
        const float area_before = touched_area();
        exchange();
        for (const Swap &swap : mover.swaps) {
            note_slot(swap.site, swap.slot);
            note_slot(swap.other_site, swap.other_slot);
        }
        auto in_step = [&](int cell) { return design.in_step(cells[cell]); };
        auto legal = [&](int site) { return design.legal(sites[site]); };
        const bool made = std::all_of(moved_cells.begin(), moved_cells.end(), in_step) &&
                          random.accepts(area_price * (touched_area() - area_before) + added_delay(), temperature) &&
                          std::all_of(touched_sites.begin(), touched_sites.end(), legal);
        for (int cell : moved_cells) {
            const Spot kept = made ? spots[cell].next : spots[cell].now;
            spots[cell] = {kept, kept, false};
        }
        if (!made) exchange();
        return made;
    }

    // The cells take turns, which keeps a cell's neighbours in the cache. Returns the share of moves that were made.
    float try_moves(long count, int reach, float temperature) {
        long tried = 1, made = 0;
        for (long n = 0; n < count; n++) {
            const Cell &cell = cells[turn++ % cells.size()];
            if (random.below(cell.members) >= MACRO_TURNS) continue;
            tried++;
            made += mover.propose(cell, reach) && attempt(temperature);
        }
        return float(made) / tried;
    }
};

// A poor floorplan holds a large design back, and no annealing mends it. So there are several.
vector<int> best_floorplan(const Placement &design, Random &random, float density) {
    constexpr int TRIES = 3;
    vector<int> homes;
    float least = 0;
    for (int n = 0; n < TRIES; n++) {
        const Floorplan plan(design, random, density);
        if (n > 0 && plan.cost() >= least) continue;
        least = plan.cost();
        homes = plan.homes();
    }
    return homes;
}

int main() {
    std::ios::sync_with_stdio(false);
    uint64_t seed = 0;
    Aim aim{};
    read(seed, aim.floor_ns, aim.area_share, aim.density, aim.effort);
    Placement design;
    if (!std::cin) return failure("the problem is cut short");

    Random random(seed);
    if (!Legaliser(design).place_all(best_floorplan(design, random, aim.density))) return 0;
    for (auto [site, slot] : Annealer(design, random, aim).run()) std::printf("%d %d\n", site, slot);
}
