// Proposes the annealer's moves. A move exchanges what is in some pairs of slots.
#pragma once
#include "placement.h"
#include "random.h"

struct Swap {
    int site, slot, other_site, other_slot;
};

class Mover {
  public:
    vector<Swap> swaps;  // of the latest move

    Mover(const Placement &design, Random &random)
        : design(design), cells(design.cells), sites(design.sites), random(random) {}

    // Swaps a cell, its lane, its half of the slice, its slice or its whole carry chain with as much elsewhere,
    // within about `reach` rows. Returns whether it found a move.
    bool propose(const Cell &cell, int reach) {
        swaps.clear();
        return choose(cell, reach) && !swaps.empty();
    }

  private:
    // Of SIZES draws, those below these move a small LUT's half of its lane, a cell, and its lane.
    static constexpr int HALF_LANE_DRAWS = 4, CELL_DRAWS = 9, LANE_DRAWS = 14, SIZES = 16;
    // One move in so many puts a flip-flop behind its data's driver; goes to a neighbour in the netlist;
    // takes a lane's second LUT or flip-flop; takes a whole slice where half of one would do; takes a lane's first half.
    static constexpr int BEHIND = 6, TO_NEIGHBOUR = 4, SECOND_SLOT = 3, WHOLE_SLICE = 4, FIRST_HALF = 4;
    static constexpr int HALF_SLICE_MACRO = 3;  // cells: two LUTs and their multiplexer
    static constexpr int LONGEST_LEAP = 6, EVICTION_REACH = 2, RAM_REACH = 10, RAM_TRIES = 20;

    const Placement &design;
    const vector<Cell> &cells;
    const vector<Site> &sites;
    Random &random;

    template <class Item> const Item &any_of(const vector<Item> &items) { return items[random.below(items.size())]; }

    // Slices stand twice as close across as they do up and down.
    int slice_near(const Site &home, int reach) {
        const int row = home.row + random.within(reach);
        return design.site_at(home.column + random.within(2 * reach), row);
    }

    // A late cell would swap with an early one at any distance, and so only hand its lateness on.
    int slice_towards(const Site &from, const Site &to) const {
        return design.site_at(std::clamp(to.column, from.column - LONGEST_LEAP, from.column + LONGEST_LEAP),
                              std::clamp(to.row, from.row - LONGEST_LEAP, from.row + LONGEST_LEAP));
    }

    // One that drives it, or a load of one of its nets.
    const Cell &neighbour(const Cell &cell) {
        const Link &link = design.links[any_of(cell.links)];
        if (random.one_in(2) && &cells[link.from] != &cell) return cells[link.from];
        return cells[design.links[any_of(design.nets[link.net].links)].to];
    }

    bool add_swaps(int site, int slot, int other_site, int other_slot, int count) {
        if (site == NONE || other_site == NONE) return false;
        for (int n = 0; n < count; n++) {
            const int a = sites[site].cell[slot + n], b = sites[other_site].cell[other_slot + n];
            if (a != NONE && !cells[a].may_take(other_slot + n)) return false;
            if (b != NONE && !cells[b].may_take(slot + n)) return false;
            if (a != b) swaps.push_back({site, slot + n, other_site, other_slot + n});
        }
        return true;
    }

    bool move_block_ram(const Cell &cell, int reach) {
        const Site &home = sites[cell.site];
        int target = any_of(design.ram_tiles);
        for (int tries = 0; tries < RAM_TRIES; tries++) {
            if (std::abs(sites[target].x - home.x) + std::abs(sites[target].y - home.y) <= reach + RAM_REACH) break;
            target = any_of(design.ram_tiles);
        }
        if (cell.slot == RAMB36 || random.one_in(2)) return add_swaps(cell.site, 0, target, 0, RAM_SLOTS);
        return add_swaps(cell.site, cell.slot, target, random.below(2), 1);
    }

    // The cell that could feed a flip-flop inside a lane, and does not yet.
    const Cell *distant_feeder(const Cell &cell) const {
        const int driver = design.nets[cell.bypass].driver;
        if (driver == NONE) return nullptr;
        const Cell &from = cells[driver];
        const bool could = from.kind != FLIP_FLOP && from.kind != BLOCK_RAM;
        return could && !Placement::direct(from, cell, cell.bypass) ? &from : nullptr;
    }

    // Flip-flops there with other controls go to a slice nearby.
    bool move_behind(const Cell &cell, const Cell &from) {
        const Site &site = sites[from.site];
        const int wanted = from.slot / LANE * LANE + (from.slot % LANE == LUT5 ? FF5 : FF);
        const int refuge = slice_near(site, EVICTION_REACH);
        for (int slot = 0; slot < SLOTS; slot++) {
            const int index = site.cell[slot];
            if (slot == wanted || index == NONE) continue;
            if (cells[index].kind != FLIP_FLOP || cells[index].controls == cell.controls) continue;
            if (refuge == NONE || refuge == cell.site || sites[refuge].cell[slot] != NONE) return false;
            if (!add_swaps(from.site, slot, refuge, slot, 1)) return false;
        }
        return add_swaps(cell.site, cell.slot, from.site, wanted, 1);
    }

    // A LUT and the flip-flop behind it take one half of a lane. Moved one at a time, they would seldom pair up.
    bool move_half_lane(const Cell &cell, int target, int lane) {
        const int from = cell.slot / LANE * LANE + cell.slot % LANE % 2, to = lane * LANE + !random.one_in(FIRST_HALF);
        return add_swaps(cell.site, from + LUT6, target, to + LUT6, 1) && add_swaps(cell.site, from + FF, target, to + FF, 1);
    }

    // All the slices that the cell's macro spans.
    bool move_slices(const Cell &cell, const Site &target) {
        const Site &home = sites[cell.site];
        int low = 0, high = 0, rise = 0;
        const Cell *member = &cell;
        for (int n = 1; n < cell.members; n++) {
            rise += member->tie_rows;
            low = std::min(low, rise);
            high = std::max(high, rise);
            member = &cells[member->tie];
        }
        if (target.column == home.column && std::abs(target.row - home.row) <= high - low) return false;
        for (int row = low; row <= high; row++) {
            const int from = design.site_at(home.column, home.row + row);
            if (!add_swaps(from, 0, design.site_at(target.column, target.row + row), 0, SLOTS)) return false;
        }
        return true;
    }

    bool choose(const Cell &cell, int reach) {
        if (cell.kind == BLOCK_RAM) return move_block_ram(cell, reach);
        const bool alone = cell.tie == NONE;
        if (cell.kind == FLIP_FLOP && alone && cell.bypass != NONE && random.one_in(BEHIND))
            if (const Cell *from = distant_feeder(cell)) return move_behind(cell, *from);

        int target = slice_near(sites[cell.site], reach);
        int lane = random.below(LANES);
        if (!cell.links.empty() && random.one_in(TO_NEIGHBOUR))
            if (const Cell &other = neighbour(cell); other.kind != BLOCK_RAM) {
                target = slice_towards(sites[cell.site], sites[other.site]);
                if (random.one_in(2)) lane = other.slot / LANE;
            }
        if (target == NONE) return false;

        const int size = random.below(SIZES), own_lane = cell.slot / LANE;
        if (alone && size < HALF_LANE_DRAWS && cell.kind == LOGIC && cell.pins.size() < LUT_INPUTS)
            return move_half_lane(cell, target, lane);
        if (alone && size < CELL_DRAWS) {
            const int slot = (cell.kind == FLIP_FLOP ? FF : LUT6) + random.one_in(SECOND_SLOT);
            return add_swaps(cell.site, cell.slot, target, lane * LANE + slot, 1);
        }
        if (alone && size < LANE_DRAWS) return add_swaps(cell.site, own_lane * LANE, target, lane * LANE, LANE);
        if (cell.members <= HALF_SLICE_MACRO && size % WHOLE_SLICE)
            return add_swaps(cell.site, own_lane / 2 * 2 * LANE, target, lane / 2 * 2 * LANE, 2 * LANE);
        return move_slices(cell, sites[target]);
    }
};
