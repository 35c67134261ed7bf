#include "tools/text/comments.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::tools {

Comments::Comments(std::string_view block) {
    while (!block.empty()) {
        const std::string_view line = trimmed(take_line(block));
        if (line.starts_with("#,")) {
            flags += line.substr(1);
        } else if (line.starts_with("#|") || line.starts_with("#~|")) {
            append(previous, line.substr(line.find('|')), '\n');
        } else if (line.starts_with("#. speaker: ") || line.starts_with("#. place: ")) {
            append(speaker_and_place, line, '\n');
        } else if (!line.empty()) {
            append(line.starts_with("#.") || line.starts_with("#:") ? generated : own, line, '\n');
        }
    }
}

std::string Comments::with(std::string_view ours, bool is_obsolete) const {
    std::string out = concat(own, ours, generated, flags.empty() ? "" : concat('#', flags, '\n'));
    for (std::string_view rest = previous; !rest.empty();) {
        append(out, is_obsolete ? "#~" : "#", take_line(rest), '\n');
    }
    return out;
}

std::string Comments::for_template() const {
    std::string out = speaker_and_place;
    for (std::string_view rest = own; !rest.empty();) {
        append(out, "#. ", trimmed(take_line(rest).substr(1)), '\n');
    }
    std::string kept;
    for (std::string_view rest = flags; !rest.empty();) {
        const std::string_view flag = rest.substr(0, rest.find(',', 1));
        kept += trimmed(flag.substr(1)) != "fuzzy" ? flag : "";
        rest.remove_prefix(flag.size());
    }
    return concat(out, generated, kept.empty() ? "" : concat('#', kept, '\n'));
}

} // namespace plotproof::tools
