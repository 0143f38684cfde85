// Times a placement, and weighs each link by how much it holds the clock back.
#pragma once
#include "placement.h"

class Weights {
  public:
    vector<float> delay, weight;  // of each link. The caller keeps `delay` up to date

    Weights(const Placement &design, float floor_ns)
        : delay(design.links.size()), weight(design.links.size()), design(design), floor_ns(floor_ns),
          pin_ns(design.links.size()), urgency(design.links.size()), net_arrival(design.nets.size()),
          lut_inputs(design.nets.size()) {
        for (size_t index = 0; index < design.links.size(); index++)
            if (const Link &link = design.links[index]; link.role == LUT_PIN)
                lut_inputs[link.through[0].first].push_back(index);
    }

    // Shifts weight towards the late paths. It flows back from each path's end, and a cell divides its flow
    // among its inputs. So a link weighs as much as all the paths through it. Returns the period.
    float update(float sharpness) {
        const float period = time_design();
        auto lateness = [&](float slack, float power) { return std::pow(std::max(0.0f, 1 - slack / period), power); };
        auto claim = [&](int index, int next, float ns) {
            return lateness(net_arrival[next] - arrival(index) - pin_ns[index] - ns, sharpness);
        };
        vector<float> claims(design.nets.size(), TINY), flows(design.nets.size());
        for (size_t index = 0; index < design.links.size(); index++)
            for (auto [next, ns] : design.links[index].through) claims[next] += claim(index, next, ns);
        double all_base = 0, all_urgency = TINY;
        for (int net = design.nets.size() - 1; net >= 0; net--)
            for (int index : design.nets[net].links) {
                const Link &link = design.links[index];
                float flow = lateness(period - link.setup - arrival(index), EVEN_ENDS * sharpness);
                for (auto [next, ns] : link.through) flow += flows[next] * claim(index, next, ns) / claims[next];
                flows[net] += flow;
                urgency[index] += FORGETTING * (flow - urgency[index]);
                if (link.role == WIRED) continue;
                all_base += link.base_weight;
                all_urgency += urgency[index];
            }
        for (size_t index = 0; index < weight.size(); index++)
            weight[index] = design.links[index].base_weight + TIMING_SHARE * all_base * urgency[index] / all_urgency;
        return period;
    }

    double weighted_delay() const {
        double sum = 0;
        for (size_t index = 0; index < weight.size(); index++) sum += weight[index] * delay[index];
        return sum;
    }

  private:
    static constexpr float TIMING_SHARE = 4;   // the weight that goes by slack, to that which every link has
    static constexpr float EVEN_ENDS = 0.3f;   // or the few latest ends of a large design would draw all the weight
    static constexpr float FORGETTING = 0.1f;  // how fast a link's urgency follows its slack
    static constexpr float TINY = 1e-20f;

    const Placement &design;
    const float floor_ns;
    vector<float> pin_ns, urgency;  // of each link
    vector<float> net_arrival;
    vector<vector<int>> lut_inputs;  // the links into the LUT that drives each net

    float arrival(int link) const { return net_arrival[design.links[link].net] + delay[link]; }

    // The latest input gets the fastest pin.
    void time_lut(int net) {
        vector<int> &inputs = lut_inputs[net];
        std::sort(inputs.begin(), inputs.end(),
                  [&](int a, int b) { return std::pair{arrival(a), a} > std::pair{arrival(b), b}; });
        for (size_t rank = 0; rank < inputs.size(); rank++) {
            const int index = inputs[rank];
            pin_ns[index] = design.delays.lut_pins[rank];
            const float lut_ns = design.links[index].through[0].second;
            net_arrival[net] = std::max(net_arrival[net], arrival(index) + pin_ns[index] + lut_ns);
        }
    }

    // Gives each net the time of its latest input. Returns the period.
    float time_design() {
        float period = floor_ns;
        for (size_t net = 0; net < design.nets.size(); net++) net_arrival[net] = design.nets[net].start;
        for (size_t net = 0; net < design.nets.size(); net++) {
            time_lut(net);
            for (int index : design.nets[net].links) {
                const Link &link = design.links[index];
                period = std::max(period, arrival(index) + link.setup);
                if (link.role == LUT_PIN) continue;
                for (auto [next, ns] : link.through)
                    net_arrival[next] = std::max(net_arrival[next], arrival(index) + ns);
            }
        }
        return period;
    }
};
