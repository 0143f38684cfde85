// Reading a problem: numbers on stdin, with each list after its length.
#pragma once
#include <cstdio>
#include <iostream>
#include <vector>

using std::vector;

constexpr int NONE = -1;
constexpr float NEVER = -1e6f;  // the time of a signal that no clock starts, or the setup of a pin that ends no path

template <class... Values> void read(Values &...values) { (std::cin >> ... >> values); }

// Gives a list the length that comes next, for its items to be read.
template <class Item> vector<Item> &sized(vector<Item> &items) {
    size_t count = 0;
    read(count);
    items.resize(count);
    return items;
}

// For main to return.
inline int failure(const char *reason) {
    std::printf("error: %s\n", reason);
    return 1;
}
