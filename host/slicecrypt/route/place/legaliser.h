// Gives each cell a legal site and slot, as near as may be to where the floorplan wants it.
#pragma once
#include "floorplan.h"
#include "placement.h"

class Legaliser {
  public:
    explicit Legaliser(Placement &design) : design(design), cells(design.cells), sites(design.sites) {}

    // Returns whether there was room.
    bool place_all(const vector<int> &homes) {
        vector<std::pair<int, int>> order;
        for (size_t index = 0; index < cells.size(); index++) {
            order.push_back({turn(cells[index]), index});
            cells[index].site = NONE;
        }
        std::sort(order.begin(), order.end());
        for (auto [turn, index] : order)
            if (cells[index].site == NONE && !place_near(index, sites[homes[index]])) return false;
        return true;
    }

  private:
    enum Turn { LUT_RAMS, SHIFT_REGISTERS, MACROS, LUTS, THE_REST };  // those with the fewest sites go first

    const Placement &design;
    vector<Cell> &cells;
    vector<Site> &sites;

    static Turn turn(const Cell &cell) {
        if (cell.needs_slicem()) return cell.kind == MEMORY ? LUT_RAMS : SHIFT_REGISTERS;
        if (cell.tie != NONE) return MACROS;
        return cell.kind == LOGIC ? LUTS : THE_REST;
    }

    bool place_cell(int index, int site) {
        Cell &cell = cells[index];
        const int first_slot = cell.slot;
        cell.site = site;
        for (int n = 0; n < SLOTS; n++) {
            cell.slot = (first_slot + n) % SLOTS;
            int &occupant = sites[site].cell[cell.slot];
            if (occupant != NONE || !cell.may_take(cell.slot)) continue;
            occupant = index;
            if (design.legal(sites[site])) return true;
            occupant = NONE;
        }
        return false;
    }

    // A macro keeps its slots and its shape, and starts in slices of its own.
    bool place_macro(int first, int site) {
        const vector<int> members = macro_of(design, first);
        vector<int> places;
        int rise = 0;
        for (int index : members) {
            const int place = design.site_at(sites[site].column, sites[site].row + rise);
            if (place == NONE || sites[place].y != sites[site].y + rise) return false;
            if (cells[index].needs_slicem() && sites[place].kind != SLICEM) return false;
            if (std::count(sites[place].cell, sites[place].cell + SLOTS, NONE) < SLOTS) return false;
            places.push_back(place);
            rise += cells[index].tie_rows;
        }
        for (size_t n = 0; n < members.size(); n++) {
            Cell &cell = cells[members[n]];
            cell.site = places[n];
            sites[cell.site].cell[cell.slot] = members[n];
        }
        return true;
    }

    bool place_block_ram(int index, const Site &home) {
        auto rank = [&](int tile) {
            return std::pair{design.delays.distance(sites[tile].x - home.x, sites[tile].y - home.y), tile};
        };
        vector<int> tiles = design.ram_tiles;
        std::sort(tiles.begin(), tiles.end(), [&](int a, int b) { return rank(a) < rank(b); });
        return std::any_of(tiles.begin(), tiles.end(), [&](int tile) { return place_cell(index, tile); });
    }

    bool place_near(int index, const Site &home) {
        if (cells[index].kind == BLOCK_RAM) return place_block_ram(index, home);
        for (int reach = 0; reach <= design.columns + design.rows; reach++)
            for (int dx = -reach; dx <= reach; dx++)
                for (int dy : {reach - std::abs(dx), std::abs(dx) - reach}) {
                    const int site = design.site_at(home.column + dx, home.row + dy);
                    if (site == NONE) continue;
                    if (cells[index].tie == NONE ? place_cell(index, site) : place_macro(index, site)) return true;
                }
        return false;
    }
};
