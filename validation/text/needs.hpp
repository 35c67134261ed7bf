#pragma once

#include "engine/model/model.hpp"

#include <functional>

namespace plotproof::validation {

/// A key that the content asks for. Several definitions may ask for one key.
struct Need {
    model::Ref definition;
    std::string_view key;
    /// An automatic interaction is never on offer, so it may do without a label.
    bool is_optional;
};

class Needs {
public:
    explicit Needs(const model::Model& model);
    Needs(const Needs&) = delete;
    Needs& operator=(const Needs&) = delete;

    std::span<const Need> all() const { return needs_; }
    /// The position of the first need for the key, or NameIndex::absent.
    std::uint32_t find(std::string_view key) const { return index_.find(key); }
    /// One for each key: names first, and then dialogue as it is written, each menu after its line.
    std::vector<Need> in_reading_order(const model::Model& model) const;

private:
    std::string keys_;
    std::vector<Need> needs_;
    NameIndex index_;
};

/// What a default key is called after the migrations' renames. Other keys stay as they are.
std::string
key_after_renames(std::string_view key,
                  const std::function<std::string_view(Kind, std::string_view)>& renamed);

} // namespace plotproof::validation
