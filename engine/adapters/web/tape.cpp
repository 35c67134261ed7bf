// Hands the view to JavaScript as a list of numbers, which is several times quicker than JSON.
// `Tape` in plotproof.js knows the view's shape, so no keys are written.
#include "engine/adapters/c/handles.hpp"

namespace plotproof::adapters {
namespace {

/// Null is -1. A record is 0 and its members, and a list its size and its elements. An ID is its
/// address and size. Any other value is its type, and then its number or its size in bytes.
class TapeSink final : public Sink {
public:
    /// The tape begins with the address and size of all its texts.
    const std::intptr_t* record(const plotproof_game& game) {
        words_.resize(2);
        texts_.clear();
        put_part(*this, Part::view, game.play, game.voice);
        words_[0] = reinterpret_cast<std::intptr_t>(texts_.data());
        words_[1] = static_cast<std::intptr_t>(texts_.size());
        return words_.data();
    }

    void null() override { words_.push_back(-1); }
    void boolean(bool value) override { add(PLOTPROOF_BOOLEAN, value ? 1 : 0); }
    void integer(std::int64_t value) override {
        add(PLOTPROOF_INTEGER, static_cast<std::intptr_t>(value));
    }
    void text(std::string_view value) override {
        texts_ += value;
        add(PLOTPROOF_TEXT, static_cast<std::intptr_t>(value.size()));
    }
    void id(std::string_view value) override {
        add(reinterpret_cast<std::intptr_t>(value.data()),
            static_cast<std::intptr_t>(value.size()));
    }
    void begin_list(std::size_t size) override {
        words_.push_back(static_cast<std::intptr_t>(size));
    }
    void begin_record() override { words_.push_back(0); }
    void key(std::string_view /*name*/) override {}
    void end() override {}

private:
    void add(std::intptr_t first, std::intptr_t second) {
        words_.push_back(first);
        words_.push_back(second);
    }

    std::vector<std::intptr_t> words_;
    std::string texts_;
};

} // namespace

/// It lasts until the next call.
extern "C" PLOTPROOF_API const std::intptr_t* plotproof_web_view(const plotproof_game* game) {
    static TapeSink sink;
    return game != nullptr ? sink.record(*game) : nullptr;
}

} // namespace plotproof::adapters
