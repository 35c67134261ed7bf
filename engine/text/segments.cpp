#include "engine/text/segments.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::text {
namespace {

using Role = Segment::Role;

constexpr std::size_t npos = std::string_view::npos;

/// Braces alternate: an argument holds messages, which hold arguments.
class Splitter {
public:
    explicit Splitter(std::string_view message) : rest_(message) {}

    std::vector<Segment> split() {
        while (!rest_.empty()) {
            open_.size() % 2 == 0 ? in_message() : in_argument();
        }
        return std::move(segments_);
    }

private:
    struct Brace {
        bool is_usual;
        bool is_plural;
    };

    void in_message() {
        const std::size_t special = rest_.find_first_of("{}'");
        if (special > 0) {
            take(Role::prose, special);
        } else if (rest_.front() == '\'') {
            apostrophe();
        } else if (rest_.front() == '{') {
            open_.push_back({is_usual(), false});
            take(Role::syntax, 1);
            take(Role::name, rest_.find_first_of(",{}"));
        } else {
            take(open_.empty() ? Role::prose : Role::syntax, 1);
            open_.resize(open_.size() - (open_.empty() ? 0 : 1));
        }
    }

    void in_argument() {
        const std::string_view before = rest_.substr(0, rest_.find_first_of("{}"));
        const bool opens = rest_.substr(before.size()).starts_with('{');
        open_.back().is_plural =
            open_.back().is_plural ||
            (before.starts_with(',') &&
             (before.find("plural") != npos || before.find("selectordinal") != npos));
        take(Role::syntax, before.size() + 1);
        if (opens) {
            open_.push_back(
                {is_usual() && trimmed(before).ends_with("other"), open_.back().is_plural});
        } else {
            open_.pop_back();
        }
    }

    // An apostrophe quotes only before what would be syntax, and two of them are one.
    void apostrophe() {
        const char next = rest_.size() > 1 ? rest_[1] : ' ';
        if (next != '{' && next != '}' &&
            (next != '#' || open_.empty() || !open_.back().is_plural)) {
            take(Role::prose, next == '\'' ? 2 : 1);
            return;
        }
        std::size_t end = rest_.find('\'', 1);
        while (end != npos && rest_.substr(end).starts_with("''")) {
            end = rest_.find('\'', end + 2);
        }
        take(Role::quoted, end != npos ? end + 1 : npos);
    }

    bool is_usual() const { return open_.empty() || open_.back().is_usual; }

    void take(Role role, std::size_t size) {
        const std::string_view text = rest_.substr(0, size);
        if (role == Role::prose && !segments_.empty() && segments_.back().role == role) {
            segments_.back().text = {segments_.back().text.data(),
                                     segments_.back().text.size() + text.size()};
        } else {
            segments_.push_back({role, text, is_usual()});
        }
        rest_.remove_prefix(text.size());
    }

    std::string_view rest_;
    std::vector<Brace> open_;
    std::vector<Segment> segments_;
};

} // namespace

std::vector<Segment> segments_of(std::string_view message) { return Splitter(message).split(); }

} // namespace plotproof::text
