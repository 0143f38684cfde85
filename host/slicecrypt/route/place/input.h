// Reading a problem: numbers on stdin, with each list after its length.
#pragma once
#include <iostream>
#include <vector>

template <class... Values> void read(Values &...values) { (std::cin >> ... >> values); }

template <class Item> std::vector<Item> &sized(std::vector<Item> &items) {
    size_t count = 0;
    read(count);
    items.resize(count);
    return items;
}
