#pragma once

#include <random>

namespace plotproof::tests {

/// Seeded draws that are the same with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : generator_(seed) {}

    std::size_t below(std::size_t bound) { return generator_() % bound; }
    int between(int low, int high) {
        return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
    }
    bool percent(int chance) { return between(1, 100) <= chance; }
    template <class List> auto& pick(List& list) { return list[below(std::size(list))]; }
    template <class List> void shuffle(List& list) {
        for (std::size_t size = list.size(); size > 1; --size) {
            std::swap(list[size - 1], list[below(size)]);
        }
    }

private:
    std::mt19937 generator_;
};

} // namespace plotproof::tests
