#pragma once

#include "engine/adapters/common/sink.hpp"
#include "engine/adapters/godot/variant.hpp"

#include <unordered_map>
#include <vector>

namespace plotproof::godot {

/// Builds Dictionaries and Arrays. It can be used again, and is quicker then.
class VariantSink final : public adapters::Sink {
public:
    Variant build(const auto& fill) {
        fill(*this);
        return std::move(root_);
    }
    /// The String for a text that lasts.
    const Variant& lasting(std::string_view text) {
        const auto [entry, is_new] = strings_.try_emplace(text);
        return is_new ? entry->second = Variant::text(text) : entry->second;
    }

    void null() override { add({}); }
    void boolean(bool value) override { add(Variant::boolean(value)); }
    void integer(std::int64_t value) override { add(Variant::integer(value)); }
    void text(std::string_view value) override { add(Variant::text(value)); }
    void id(std::string_view value) override { add(lasting(value)); }
    void begin_list(std::size_t size) override {
        open_.push_back({Variant::empty(Type::array)});
        if (size > 0) {
            open_.back().container.call(resize_,
                                        {{Variant::integer(static_cast<std::int64_t>(size))}});
        }
    }
    void begin_record() override { open_.push_back({Variant::empty(Type::dictionary)}); }
    void key(std::string_view name) override { open_.back().key = &lasting(name); }
    void end() override {
        const Variant whole = std::move(open_.back().container);
        open_.pop_back();
        add(whole);
    }

private:
    struct Open {
        Variant container;
        /// Null in an Array.
        const Variant* key = nullptr;
        std::int64_t size = 0;
    };

    void add(const Variant& value) {
        bool is_valid = false;
        bool is_outside = false;
        if (open_.empty()) {
            root_ = value;
        } else if (Open& open = open_.back(); open.key != nullptr) {
            api.variant_set_keyed(&open.container, open.key, &value, &is_valid);
        } else {
            api.variant_set_indexed(&open.container, open.size++, &value, &is_valid, &is_outside);
        }
    }

    Name resize_{"resize"};
    std::unordered_map<std::string_view, Variant> strings_;
    std::vector<Open> open_;
    Variant root_;
};

} // namespace plotproof::godot
