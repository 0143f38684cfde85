// The timing graph that rewire.py writes: each sink's setup slack, and the delay that it needs for hold.
#pragma once
#include <algorithm>
#include <array>
#include <cmath>

#include "input.h"

constexpr float FAR = 1e9f;
enum Corner { FAST, SLOW, CORNERS };

// A delay or a time, in ns.
struct Times {
    float late = 0;                      // for setup, at the slow corner
    std::array<float, CORNERS> early{};  // for hold

    Times operator+(const Times &other) const {
        return {late + other.late, {early[FAST] + other.early[FAST], early[SLOW] + other.early[SLOW]}};
    }
    Times operator+(float ns) const { return *this + Times{ns, {ns, ns}}; }
};

inline std::istream &operator>>(std::istream &stream, Times &times) {
    return stream >> times.early[FAST] >> times.early[SLOW] >> times.late;
}

// The timing of a net's route to one sink.
struct Connection {
    Times delay;
    float slack = 0;
    float urgency = 0;                   // from 0 to nearly 1, as its slack has lately fallen to nothing
    std::array<float, CORNERS> least{};  // the delay that hold needs
    bool too_quick = false;

    bool has_least() const { return least[FAST] > 0 || least[SLOW] > 0; }
};

class Paths {
  public:
    vector<Connection> connections;

    Paths(size_t sinks, float first_guess_ns) : connections(sinks) {
        for (Connection &connection : connections) connection.delay.late = first_guess_ns;
        read(floor_ns, hold_margin_ns);
        for (Branch &branch : sized(branches)) read(branch.clock, branch.credit[FAST], branch.credit[SLOW]);
        for (Signal &signal : sized(signals)) read(signal.branch, signal.start);
        for (Link &link : sized(links)) {
            read(link.signal, link.sink, link.delay, link.branch, link.setup, link.hold[FAST], link.hold[SLOW]);
            for (auto &[signal, delay] : sized(link.through)) read(signal, delay);
        }
    }

    bool fast_enough(float period) const { return period <= floor_ns; }

    // Sets each connection's slack, and moves its urgency by the share `forgetting`. Returns the period.
    float check_setup(float forgetting) {
        const float period = find_latest();
        find_slacks(period);
        for (Connection &connection : connections) {
            const float now = MOST_URGENCY * std::pow(1 - connection.slack / period, SHARPNESS);
            connection.urgency = std::max(now, connection.urgency + forgetting * (now - connection.urgency));
        }
        return period;
    }

    // On each path that fails hold, asks more delay of the connection that can best spare it. Returns how many did.
    int check_hold() {
        for (Connection &connection : connections) connection.too_quick = false;
        int failed = 0;
        for (Corner corner : {FAST, SLOW}) {
            find_earliest(corner);
            for (const Link &link : links)
                for (size_t launch = 0; link.branch != NONE && launch < branches.size(); launch++) {
                    if (branches[launch].clock != branches[link.branch].clock) continue;
                    const float needed = link.hold[corner] - credit(launch, link, corner) + hold_margin_ns;
                    const float missing = needed - arrival[at(link.signal, launch)] - delay(link).early[corner];
                    failed += missing > 0 && lengthen(link, launch, corner, missing);
                }
        }
        return failed;
    }

    // A soft maximum of the paths, so that mending one of several equally late ones counts as progress.
    double lateness() {
        const float period = check_setup(0);
        double sum = 0;
        for (const Connection &connection : connections) sum += std::exp(-connection.slack / SOFTNESS_NS);
        return period + SOFTNESS_NS * std::log(sum);
    }

  private:
    static constexpr float SHARPNESS = 6;  // how fast urgency falls as slack grows
    static constexpr float MOST_URGENCY = 0.97f, SOFTNESS_NS = 0.02f;

    struct Branch {  // see clocks.Branch
        int clock;
        std::array<float, CORNERS> credit;
    };
    struct Signal {
        int branch;  // of the clock that starts it, if one does
        Times start;
    };
    struct Link {  // from a signal to one pin
        int signal, sink;
        Times delay;  // beside that of the sink's connection
        int branch;   // of the clock that checks the pin, if one does
        float setup;  // these two count the clock's delay in
        std::array<float, CORNERS> hold;
        vector<std::pair<int, Times>> through;
    };

    float floor_ns = 0, hold_margin_ns = 0;
    vector<Branch> branches;
    vector<Signal> signals;
    vector<Link> links;  // each after all that it depends on
    // For each signal, and each branch that may launch a path to it.
    vector<float> arrival, required;
    vector<const Link *> earliest_link;

    size_t at(int signal, int launch) const { return signal * branches.size() + launch; }

    Times delay(const Link &link) const {
        return link.sink == NONE ? link.delay : link.delay + connections[link.sink].delay;
    }

    float credit(int launch, const Link &link, Corner corner) const {
        return launch == link.branch ? branches[launch].credit[corner] : 0;
    }

    float setup(int launch, const Link &link) const {
        return link.branch == NONE ? NEVER : link.setup - credit(launch, link, SLOW);
    }

    float find_latest() {
        arrival.assign(signals.size() * branches.size(), NEVER);
        for (size_t index = 0; index < signals.size(); index++)
            if (signals[index].branch != NONE) arrival[at(index, signals[index].branch)] = signals[index].start.late;
        float period = floor_ns;
        for (const Link &link : links)
            for (size_t launch = 0; launch < branches.size(); launch++) {
                const float at_pin = arrival[at(link.signal, launch)] + delay(link).late;
                period = std::max(period, at_pin + setup(launch, link));
                for (const auto &[next, inside] : link.through)
                    arrival[at(next, launch)] = std::max(arrival[at(next, launch)], at_pin + inside.late);
            }
        return period;
    }

    void find_slacks(float period) {
        required.assign(arrival.size(), FAR);
        for (Connection &connection : connections) connection.slack = period;
        for (auto link = links.rbegin(); link != links.rend(); ++link)
            for (size_t launch = 0; launch < branches.size(); launch++) {
                float latest = period - setup(launch, *link);
                for (const auto &[next, inside] : link->through)
                    latest = std::min(latest, required[at(next, launch)] - inside.late);
                latest -= delay(*link).late;
                const size_t source = at(link->signal, launch);
                required[source] = std::min(required[source], latest);
                if (link->sink == NONE) continue;
                float &slack = connections[link->sink].slack;
                slack = std::min(slack, latest - arrival[source]);
            }
    }

    void find_earliest(Corner corner) {
        arrival.assign(signals.size() * branches.size(), FAR);
        earliest_link.assign(arrival.size(), nullptr);
        for (size_t index = 0; index < signals.size(); index++)
            if (signals[index].branch != NONE)
                arrival[at(index, signals[index].branch)] = signals[index].start.early[corner];
        for (const Link &link : links)
            for (const auto &[next, inside] : link.through)
                for (size_t launch = 0; launch < branches.size(); launch++) {
                    const float time = arrival[at(link.signal, launch)] + (delay(link) + inside).early[corner];
                    if (time >= arrival[at(next, launch)]) continue;
                    arrival[at(next, launch)] = time;
                    earliest_link[at(next, launch)] = &link;
                }
    }

    // Returns whether the earliest path to `end` has a connection to lengthen.
    bool lengthen(const Link &end, int launch, Corner corner, float missing) {
        Connection *chosen = nullptr;
        for (const Link *link = &end; link; link = earliest_link[at(link->signal, launch)])
            if (link->sink != NONE && (!chosen || connections[link->sink].slack > chosen->slack))
                chosen = &connections[link->sink];
        if (!chosen) return false;
        chosen->least[corner] = std::max(chosen->least[corner], chosen->delay.early[corner] + missing);
        chosen->too_quick = true;
        return true;
    }
};
