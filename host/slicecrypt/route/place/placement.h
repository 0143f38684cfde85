// The cells, sites and nets that problem.py writes, and the rules for what may share a slice.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "input.h"
using std::vector;

// A slice has four lanes, A to D, of these slots. A block RAM tile uses three: two RAMB18s and the RAMB36.
enum Slot { LUT6, LUT5, FF, FF5, MUX, CARRY, LANE, SLOTS = 4 * LANE };
enum Kind { LOGIC, SHIFT, MEMORY, FLIP_FLOP, WIDE_MUX, CARRY_BIT, BLOCK_RAM };
enum SiteKind { SLICEL, SLICEM, RAM_TILE };
enum Role { ROUTED, LUT_PIN, DATA, WIRED };  // a LUT's free pin; a flip-flop's D; inside a macro
const int NONE = -1;

struct Site {
    int kind, column, row, x, y, cell[SLOTS];
    int fill = 0;  // see `bulk`
};
struct Cell {
    int kind, site, slot, slots;  // `slots` is a mask of those that it may take
    int counted;                  // not a port's register
    int clock, controls;          // flip-flops of a slice agree on `controls`, and so do its SRLs and RAMs
    int address;                  // two SRLs in a lane agree on it
    int bypass;                   // the net that it needs on the lane's X pin
    int output;
    int tie, tie_slots, tie_rows;  // the next cell of its macro, and how far off that stays
    int members = 1;               // of its macro
    vector<int> pins, links, inputs;
};
struct Net {
    int driver;
    float start, arrival;
    float claims, flow;  // see `reweigh`
    vector<int> links;
};
struct Link {  // from a net's driver to one pin
    int net, from, to, role;
    float delay = 0, weight = 0;
    float setup, pin = 0, base = 0, urgency = 0;
    vector<std::pair<int, float>> through;
};

vector<Site> sites;
vector<Cell> cells;
vector<Net> nets;  // each after all that it depends on
vector<Link> links;
vector<int> ram_tiles, grid;
int columns, rows;
uint64_t random_state;

uint32_t below(uint32_t limit) {
    random_state = random_state * 6364136223846793005ull + 1442695040888963407ull;
    return (random_state >> 32) * limit >> 32;
}

// The most that a move may cost and still be made, this time.
float allowance(float temperature) { return -temperature * std::log((below(1 << 24) + 1.0f) / (1 << 24)); }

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

// ---- The problem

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
    }
    for (Cell &cell : cells)
        for (int at = cell.tie; at != NONE && &cells[at] != &cell; at = cells[at].tie) cell.members++;
    for (Link &link : links) link.base = 1 / std::sqrt(float(nets[link.net].links.size()));
}
