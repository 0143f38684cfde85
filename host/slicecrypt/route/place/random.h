// Random numbers that are the same with every compiler, as those of <random>'s distributions are not.
#pragma once
#include <cmath>
#include <cstdint>

class Random {
  public:
    explicit Random(uint64_t seed) : state(seed) {}

    int below(uint32_t limit) {
        state = state * MULTIPLIER + INCREMENT;
        return (state >> 32) * limit >> 32;
    }

    int within(int reach) { return below(2 * reach + 1) - reach; }

    bool one_in(int count) { return below(count) == 0; }

    // Whether to make a move that adds this much to the cost.
    bool accepts(float change, float temperature) {
        return change < -temperature * std::log((below(STEPS) + 1.0f) / STEPS);
    }

  private:
    static constexpr uint64_t MULTIPLIER = 6364136223846793005ull, INCREMENT = 1442695040888963407ull;
    static constexpr int STEPS = 1 << 24;
    uint64_t state;
};
