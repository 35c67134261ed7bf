#pragma once

#include <string>
#include <string_view>

namespace plotproof::tools {

/// An entry's comments, in the order that gettext writes them.
struct Comments {
    explicit Comments(std::string_view block);

    /// With `ours` for the speaker and place that it had.
    std::string with(std::string_view ours, bool is_obsolete) const;
    /// msgmerge passes on only `#.` comments, so the writers' own become such.
    std::string for_template() const;

    std::string own;
    std::string speaker_and_place;
    std::string generated;
    /// Each after a comma.
    std::string flags;
    std::string previous;
};

} // namespace plotproof::tools
