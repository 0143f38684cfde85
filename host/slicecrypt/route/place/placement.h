// The cells, sites and nets that problem.py writes, and the rules for what may share a slice.
#pragma once
#include <algorithm>
#include <cmath>

#include "input.h"

// A slice has four lanes, A to D, of these slots.
enum Slot { LUT6, LUT5, FF, FF5, MUX, CARRY, LANE };
constexpr int LANES = 4, SLOTS = LANES * LANE, LUT_INPUTS = 6;
enum RamSlot { LOWER_RAMB18, UPPER_RAMB18, RAMB36, RAM_SLOTS };
enum Kind { LOGIC, SHIFT, MEMORY, FLIP_FLOP, WIDE_MUX, CARRY_BIT, BLOCK_RAM };
enum SiteKind { SLICEL, SLICEM, RAM_TILE };
enum Role { ROUTED, LUT_PIN, DATA, WIRED };  // to any pin; a LUT's free pin; a flip-flop's D; inside a macro

// delays.Planning, which says what each is, and then a LUT's pins from the fastest to the slowest. In ns.
struct Delays {
    float least, per_root_of_distance, per_distance, rows_per_column;
    float within_lane, to_bypass_pin, from_mux_pin, from_block_ram, to_halved_lut, between_regions;
    float lut_pins[LUT_INPUTS];

    float distance(float dx, float dy) const { return rows_per_column * std::abs(dx) + std::abs(dy); }
};

struct Site {
    int kind;
    int column, row;  // among slices
    int x, y;         // among switch boxes
    int region;       // of the clock; NONE for a site that is not to be used
    int cell[SLOTS];
    int fill = 0;  // see `Annealer::bulk`

    void clear() { std::fill(cell, cell + SLOTS, NONE); }
};

struct Cell {
    int kind, site, slot;
    int slots;            // a mask of those that it may take
    int counted;          // not a port's register
    int clock, controls;  // flip-flops of a slice agree on `controls`, and so do its SRLs and RAMs
    int address;          // two SRLs in a lane agree on it
    int bypass;           // the net that it needs on the lane's X pin
    int output;
    int tie, tie_slots, tie_rows;  // the next cell of its macro, and how far off that stays
    int members = 1;               // of its macro
    vector<int> pins;              // a LUT's nets
    vector<int> links;             // those from it and to it that are routed

    bool may_take(int wanted) const { return slots >> wanted & 1; }
    bool needs_slicem() const { return kind == SHIFT || kind == MEMORY; }
};

struct Net {
    int driver;
    float start;  // from the clock
    vector<int> links;
};

// From a net's driver to one pin.
struct Link {
    int net, from, to, role;
    float setup;
    vector<std::pair<int, float>> through;  // the nets that the pin reaches, with the delay to each
    float base_weight;                      // the loads of a net share their wires
};

class Placement {
  public:
    Delays delays;
    vector<Site> sites;
    vector<Cell> cells;
    vector<Net> nets;  // each after all that it depends on
    vector<Link> links;
    vector<int> slices, ram_tiles;  // the sites that may be used
    int columns = 0, rows = 0;

    Placement() {
        read_delays();
        read_sites();
        read_cells();
        read_nets();
    }

    int site_at(int column, int row) const {
        const bool inside = column >= 0 && row >= 0 && column < columns && row < rows;
        return inside ? grid[row * columns + column] : NONE;
    }

    // Whether a flip-flop takes its data from `from` inside the lane.
    static bool direct(const Cell &from, const Cell &to, int net) {
        return from.site == to.site && from.slot / LANE == to.slot / LANE && from.kind != FLIP_FLOP &&
               from.output == net && (to.slot % LANE == FF || from.slot % LANE == LUT5);
    }

    bool legal(const Site &site) const {
        if (site.kind == RAM_TILE)
            return site.cell[RAMB36] == NONE || (site.cell[LOWER_RAMB18] == NONE && site.cell[UPPER_RAMB18] == NONE);
        SharedPins shared;
        for (int lane = 0; lane < LANES; lane++)
            if (!legal_lane(site, site.cell + lane * LANE, shared)) return false;
        return true;
    }

    // Whether the next cell of its macro is where it must be.
    bool in_step(const Cell &cell) const {
        if (cell.tie == NONE) return true;
        const Cell &next = cells[cell.tie];
        const Site &here = sites[cell.site], &there = sites[next.site];
        return next.slot == cell.slot + cell.tie_slots && there.column == here.column &&
               there.row == here.row + cell.tie_rows && there.y == here.y + cell.tie_rows;
    }

  private:
    struct SharedPins {
        int clock = NONE, controls = NONE, write_enable = NONE;
    };

    vector<int> grid;

    static bool agree(int &shared, int value) {
        if (shared == NONE) shared = value;
        return value == NONE || shared == value;
    }

    static bool can_share_lut(const Cell &upper, const Cell &lower) {
        if (upper.kind != lower.kind) return false;
        if (upper.kind != LOGIC) return upper.address == lower.address && upper.address != NONE;
        int count = upper.pins.size();
        for (int net : lower.pins) count += std::find(upper.pins.begin(), upper.pins.end(), net) == upper.pins.end();
        return count < LUT_INPUTS;
    }

    bool leaves_lane(const Cell &cell) const {
        if (cell.output == NONE) return false;
        for (int index : nets[cell.output].links) {
            const Link &link = links[index];
            if (link.role != WIRED && !(link.role == DATA && direct(cell, cells[link.to], link.net))) return true;
        }
        return false;
    }

    int net_on_bypass_pin(const Cell &cell, int slot) const {
        if (cell.bypass == NONE || (cell.kind == SHIFT && slot == LUT5)) return NONE;
        if (cell.kind != FLIP_FLOP) return cell.bypass;
        const int driver = nets[cell.bypass].driver;
        return driver != NONE && direct(cells[driver], cell, cell.bypass) ? NONE : cell.bypass;
    }

    // A lane with nothing but its two flip-flops feeds the first through its LUT: see placer.py.
    bool feeds_through(const int *lane) const {
        const bool bare = lane[LUT6] == NONE && lane[LUT5] == NONE && lane[MUX] == NONE && lane[CARRY] == NONE;
        return bare && lane[FF5] != NONE && cells[lane[FF]].counted;
    }

    bool legal_lane(const Site &site, const int *lane, SharedPins &shared) const {
        int bypass = NONE;
        bool mux_pin_taken = false;
        for (int slot = 0; slot < LANE; slot++) {
            if (lane[slot] == NONE) continue;
            const Cell &cell = cells[lane[slot]];
            if (cell.kind == FLIP_FLOP && !agree(shared.controls, cell.controls)) return false;
            if (cell.needs_slicem() && (site.kind != SLICEM || !agree(shared.write_enable, cell.controls)))
                return false;
            if (!agree(shared.clock, cell.clock)) return false;
            if (!(slot == FF && feeds_through(lane)) && !agree(bypass, net_on_bypass_pin(cell, slot))) return false;
            if (slot != LUT6 && slot != FF && (slot == FF5 || leaves_lane(cell))) {
                if (mux_pin_taken) return false;
                mux_pin_taken = true;
            }
        }
        return lane[LUT6] == NONE || lane[LUT5] == NONE || can_share_lut(cells[lane[LUT6]], cells[lane[LUT5]]);
    }

    void read_delays() {
        read(delays.least, delays.per_root_of_distance, delays.per_distance, delays.rows_per_column);
        read(delays.within_lane, delays.to_bypass_pin, delays.from_mux_pin, delays.from_block_ram);
        read(delays.to_halved_lut, delays.between_regions);
        for (float &ns : delays.lut_pins) read(ns);
    }

    void read_sites() {
        for (Site &site : sized(sites)) {
            read(site.kind, site.column, site.row, site.x, site.y, site.region);
            site.clear();
            columns = std::max(columns, site.column + 1);
            rows = std::max(rows, site.row + 1);
            if (site.region != NONE) (site.kind == RAM_TILE ? ram_tiles : slices).push_back(&site - sites.data());
        }
        grid.assign(columns * rows, NONE);
        for (int index : slices) grid[sites[index].row * columns + sites[index].column] = index;
    }

    void read_cells() {
        for (Cell &cell : sized(cells)) {
            read(cell.kind, cell.site, cell.slot, cell.slots, cell.counted, cell.clock, cell.controls, cell.address);
            read(cell.bypass, cell.output, cell.tie, cell.tie_slots, cell.tie_rows);
            for (int &net : sized(cell.pins)) read(net);
        }
        for (Cell &cell : cells)
            for (int at = cell.tie; at != NONE && &cells[at] != &cell; at = cells[at].tie) cell.members++;
    }

    void read_nets() {
        for (Net &net : sized(nets)) read(net.driver, net.start);
        for (Link &link : sized(links)) {
            read(link.net, link.to, link.role, link.setup);
            for (auto &[net, ns] : sized(link.through)) read(net, ns);
            const int index = &link - links.data();
            link.from = nets[link.net].driver;
            nets[link.net].links.push_back(index);
            if (link.role == WIRED) continue;
            cells[link.from].links.push_back(index);
            cells[link.to].links.push_back(index);
        }
        for (Link &link : links) link.base_weight = 1 / std::sqrt(float(nets[link.net].links.size()));
    }
};
