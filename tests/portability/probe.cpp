// Prints the sample's fingerprint and the saves of seeded playthroughs, for run.py to compare.
#include "content/story.hpp"

#include <plotproof/playthrough.hpp>

#include <cstdio>
#include <random>

using namespace plotproof;

int main() {
    const Registry registry = *Registry::link(saltmere::story);
    std::puts(registry.fingerprint().c_str());
    std::minstd_rand dice;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Playthrough game = *Playthrough::start(registry, seed);
        for (int step = 0; step < 500 && game.view().stop() != Stop::ended; ++step) {
            const std::vector<Offer> offers = game.view().choices();
            if (const auto input = game.view().input()) {
                static_cast<void>(game.answer(input->default_value()));
            } else if (offers.empty()) {
                static_cast<void>(game.advance());
            } else {
                static_cast<void>(game.choose(offers[dice() % offers.size()].choice));
            }
        }
        std::puts((*Playthrough::load(registry, game.save())).save().c_str());
    }
}
