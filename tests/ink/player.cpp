// Prints random playthroughs of an imported story, as player.js does for the original.
#include <plotproof/playthrough.hpp>
#include <plotproof/text.hpp>

#include <iostream>
#include <random>

extern const plotproof::authoring::Story story;

namespace {

using namespace plotproof;

constexpr int most_choices = 200;

void print(std::string_view lead, const std::string& text, std::span<const std::string_view> cues) {
    std::cout << lead << text;
    for (const std::string_view cue : cues) {
        std::cout << "\t#" << cue;
    }
    std::cout << '\n';
}

/// `pick` is given the enabled choices.
void play_once(const Registry& registry, const Translator& text, std::uint64_t seed, auto pick) {
    auto game = Playthrough::start(registry, seed);
    bool is_alive = static_cast<bool>(game);
    for (int choices = 0;
         is_alive && game->view().stop() != Stop::ended && choices < most_choices;) {
        const View view = game->view();
        if (const auto line = view.line()) {
            print("", text.text(*line, view), view.cues());
            is_alive = static_cast<bool>(game->advance());
            continue;
        }
        const std::vector<Offer> offers = view.choices();
        if (offers.empty()) {
            is_alive = false;
            break;
        }
        for (const Offer& offer : offers) {
            print("* ", text.text(offer.label, view), offer.cues);
        }
        const std::size_t picked = pick(offers);
        std::cout << "> " << picked << '\n';
        is_alive = static_cast<bool>(game->choose(offers.at(picked).choice));
        ++choices;
    }
    std::cout << (is_alive ? "=== end\n" : "=== dead end\n");
}

} // namespace

/// Takes a number of playthroughs; or 1, and the IDs of the choices to make.
int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    const Registry registry = *Registry::link(story);
    const Translator text = *Translator::load("content/text", "en", "en");
    std::minstd_rand dice;
    int given = 2;
    for (std::uint64_t run = 0; run < std::stoul(argv[1]); ++run) {
        play_once(registry, text, run, [&](const std::vector<Offer>& offers) -> std::size_t {
            for (std::size_t index = 0; given < argc && index < offers.size(); ++index) {
                if (offers[index].choice.str() == argv[given]) {
                    ++given;
                    return index;
                }
            }
            return dice() % offers.size();
        });
    }
}
