#include "content/story.hpp"

#include <plotproof/playthrough.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace plotproof;
    static const Registry registry = *Registry::link(saltmere::story);
    auto game = Playthrough::load(registry, {data, size});
    // Whatever is accepted must play on, and save as something that loads to the same.
    for (std::size_t step = 0; game && step < 8; ++step) {
        if (Playthrough::load(registry, game->save())->save() != game->save()) {
            std::abort();
        }
        const std::vector<Offer> offers = game->view().choices();
        static_cast<void>(offers.empty() ? game->advance()
                                         : game->choose(offers[size % offers.size()].choice));
    }
    return 0;
}
