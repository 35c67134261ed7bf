#include "tools/sources/helper_calls.hpp"

#include "engine/support/strings.hpp"
#include "tools/sources/cpp_tokens.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace plotproof::tools {
namespace {

/// The line of each text that is the first argument of an entry of a list, as in `{say("id", …`.
std::multimap<std::string_view, int> first_arguments(std::string_view source) {
    std::multimap<std::string_view, int> lines;
    CppTokens tokens(source);
    std::array<std::string_view, 4> last = {};
    int line = 1;
    for (const char* counted_to = source.data(); !(last.back() = tokens.next()).empty();
         std::shift_left(last.begin(), last.end(), 1)) {
        if ((last[0] == "{" || last[0] == ",") && CppTokens::is_word(last[1]) && last[2] == "(" &&
            last[3].starts_with('"')) {
            line += static_cast<int>(
                std::count(std::exchange(counted_to, last[3].data()), last[3].data(), '\n'));
            lines.emplace(
                last[3].substr(1, last[3].size() - 2),
                last[1] == "visited" || last[1] == "chosen" || last[1] == "redirected" ? 0 : line);
        }
    }
    return lines;
}

} // namespace

void move_to_helper_calls(model::Draft& draft, Sources& sources) {
    std::map<std::string_view, std::multimap<std::string_view, int>> calls;
    const auto look_at = [&](model::Named& named, SourcePlace module) {
        const bool is_in_module =
            std::strcmp(named.place.file, module.file) == 0 && named.place.line >= module.line;
        if (is_in_module || sources.line({sources.locate(named.place.file), named.place.line})
                                    .find(concat('"', named.id, '"')) != std::string_view::npos) {
            return;
        }
        const auto [file, is_new] = calls.try_emplace(module.file);
        if (is_new) {
            file->second = first_arguments(sources.text(sources.locate(module.file)));
        }
        const auto [first, end] = file->second.equal_range(named.id);
        if (const auto call = std::find_if(
                first, end, [&](const auto& each) { return each.second >= module.line; });
            call != end) {
            named.place = {module.file, call->second};
        }
    };
    std::size_t node = 0;
    std::size_t choice = 0;
    for (const model::Draft::Extent& extent : draft.extents) {
        for (; node < extent.nodes; ++node) {
            look_at(draft.nodes[node], extent.module);
        }
        for (; choice < extent.choices; ++choice) {
            look_at(draft.choices[choice], extent.module);
        }
    }
}

} // namespace plotproof::tools
