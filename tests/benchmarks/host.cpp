// A game that times the engine on whichever story it is linked with. It prints one number.
#include <plotproof/compiled_text.hpp>
#include <plotproof/playthrough.hpp>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <random>

extern const plotproof::authoring::Story story;

namespace {

using namespace plotproof;

double seconds(auto work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median_seconds(std::size_t runs, auto work) {
    std::vector<double> times(runs);
    std::ranges::generate(times, [&] { return seconds(work); });
    std::ranges::sort(times);
    return times[runs / 2];
}

/// Reads each line's key and each menu, as a game would, and starts again at the end.
double choices_per_second(const Registry& registry) {
    constexpr std::size_t wanted = 5'000'000;
    std::minstd_rand dice;
    return wanted / seconds([&] {
               Playthrough game = *Playthrough::start(registry, 1);
               for (std::size_t choices = 0; choices < wanted;) {
                   const View view = game.view();
                   if (!view.line()) {
                       game = *Playthrough::start(registry, 1);
                   } else if (view.stop() == Stop::line) {
                       static_cast<void>(*game.advance());
                   } else {
                       const std::vector<Offer> offers = view.choices();
                       static_cast<void>(*game.choose(offers[dice() % offers.size()].choice));
                       ++choices;
                   }
               }
           });
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view what = argc > 1 ? argv[1] : "";
    std::optional<Registry> registry;
    std::optional<Playthrough> game;
    const double start =
        seconds([&] { game = *Playthrough::start(registry.emplace(*Registry::link(story)), 1); });
    if (!registry || !game) {
        return 1;
    }
    if (what == "start") {
        std::cout << start;
    } else if (what == "play") {
        std::cout << choices_per_second(*registry);
    } else if (what.ends_with(".text")) {
        std::ifstream file(argv[1], std::ios::binary);
        const std::string bytes(std::istreambuf_iterator<char>(file), {});
        std::cout << seconds([&] { return CompiledText::load(bytes)->for_player("en_GB"); });
    } else if (what == "offers") {
        std::cout << median_seconds(1001, [&] { return game->view().choices(); });
    } else {
        while (game->advance()) {
        }
        const double first = seconds([&] { return game->save(); });
        const std::string save = game->save();
        std::cout << first << ' ' << median_seconds(21, [&] { return game->save(); }) << ' '
                  << median_seconds(21, [&] { return *Playthrough::load(*registry, save); });
    }
}
