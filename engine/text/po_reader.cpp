#include "engine/support/reserve.hpp"
#include "engine/support/strings.hpp"
#include "engine/text/charset.hpp"
#include "engine/text/po.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace plotproof::text {
namespace {

using Cause = ReadError::Cause;

bool names_fuzzy(std::string_view flags) {
    for (std::size_t comma = 0; comma != std::string_view::npos; flags.remove_prefix(comma + 1)) {
        comma = flags.find(',');
        if (trimmed(flags.substr(0, comma)) == "fuzzy") {
            return true;
        }
    }
    return false;
}

/// Unescapes each string over its own source, which is never shorter.
class Reader {
public:
    explicit Reader(std::string& text) : start_(text.data()), rest_(without_bom(text)) {}

    /// With `only_first`, stops after one entry.
    Result<std::vector<PoEntry>, ReadError> read(bool only_first) {
        constexpr std::size_t usual_entry_bytes = 64;
        reserve_large(entries_, only_first ? 1 : rest_.size() / usual_entry_bytes);
        for (; !rest_.empty() && !error_ && (!only_first || entries_.empty()); ++line_) {
            read_line(take_line(rest_));
        }
        --line_;
        if (part_ != Part::comments && !error_ && (!only_first || entries_.empty())) {
            finish_entry();
        }
        // Comments after the last entry are kept, as an obsolete entry with no text.
        if (!entry_.comments.empty() && !only_first) {
            entry_.is_obsolete = true;
            entries_.push_back(entry_);
        }
        if (error_) {
            return *error_;
        }
        return std::move(entries_);
    }

private:
    enum class Part : unsigned char { comments, context, id, plural_id, text };

    void read_line(std::string_view whole) {
        std::string_view line = trimmed(whole);
        const bool is_obsolete = line.starts_with("#~") && !line.starts_with("#~|");
        line = is_obsolete ? trimmed(line.substr(2)) : line;
        if (line.empty()) {
            return;
        }
        if (line.front() == '#') {
            read_comment(whole, line);
        } else if (line.front() == '"' && part_ != Part::comments) {
            read_strings(line);
        } else {
            const std::string_view keyword = line.substr(0, line.find_first_of(" \t\""));
            if (begin_part(keyword)) {
                entry_.is_obsolete = is_obsolete;
                line = trimmed(line.substr(keyword.size()));
                target() = line.substr(0, 0);
                awaits_string_ = true;
                read_strings(line);
            }
        }
    }

    void read_comment(std::string_view whole, std::string_view line) {
        if (part_ != Part::comments) {
            finish_entry();
        }
        const char* first = entry_.comments.empty() ? whole.data() : entry_.comments.data();
        entry_.comments = {first, static_cast<std::size_t>(whole.data() + whole.size() - first)};
        entry_.is_fuzzy =
            entry_.is_fuzzy || (line.starts_with("#,") && names_fuzzy(line.substr(2)));
    }

    bool begin_part(std::string_view keyword) {
        if (awaits_string_) {
            return fail("the keyword before this has no text in quotes");
        }
        if (keyword == "msgctxt" || keyword == "msgid") {
            if (part_ != Part::comments && (part_ != Part::context || keyword == "msgctxt")) {
                finish_entry();
            }
            entry_.line = part_ == Part::comments ? static_cast<std::uint32_t>(line_) : entry_.line;
            part_ = keyword == "msgid" ? Part::id : Part::context;
        } else if (keyword == "msgid_plural" && part_ == Part::id) {
            part_ = Part::plural_id;
            entry_.plural.emplace_back();
        } else if (keyword == "msgstr" && part_ == Part::id) {
            part_ = Part::text;
        } else if (!entry_.plural.empty() &&
                   keyword == concat("msgstr[", entry_.plural.size() - 1, ']')) {
            part_ = Part::text;
            entry_.plural.emplace_back();
        } else if (keyword.starts_with("<<<<<<<") || keyword.starts_with("=======")) {
            return fail("holds an unresolved merge conflict");
        } else {
            return fail(
                keyword.starts_with("msgstr") || keyword == "msgid_plural"
                    ? concat('`', keyword, "` is out of place")
                    : concat("expected msgid, msgstr, a text in quotes or a # comment, found `",
                             shortened(keyword, 30), '`'));
        }
        return true;
    }

    std::string_view& target() {
        if (part_ == Part::context) {
            return entry_.context ? *entry_.context : entry_.context.emplace();
        }
        return !entry_.plural.empty() ? entry_.plural.back()
               : part_ == Part::id    ? entry_.id
                                      : entry_.text;
    }

    void read_strings(std::string_view line) {
        for (; !line.empty() && line.front() != '#' && !error_; line = trimmed(line)) {
            if (line.front() != '"') {
                fail(awaits_string_ ? "expected a text in double quotes"
                                    : "there is more after the closing quote; write \\\" for a "
                                      "quote inside a text");
                return;
            }
            awaits_string_ = false;
            line.remove_prefix(1);
            read_string(line);
        }
    }

    void read_string(std::string_view& line) {
        std::string_view& text = target();
        char* out = start_ + (text.data() - start_) + text.size();
        for (;;) {
            const std::size_t quote = line.find('"');
            const std::size_t plain = std::min(quote, line.substr(0, quote).find('\\'));
            if (quote == std::string_view::npos) {
                fail("a text has no closing quote on its line",
                     rest_.empty() ? Cause::truncated : Cause::malformed);
                return;
            }
            std::memmove(out, line.data(), plain);
            out += plain;
            line.remove_prefix(plain + 1);
            if (plain == quote || error_) {
                break;
            }
            *out++ = read_escape(line);
        }
        text = {text.data(), static_cast<std::size_t>(out - text.data())};
    }

    char read_escape(std::string_view& line) {
        constexpr std::string_view letters = "ntrabfv\\\"";
        if (const std::size_t known = letters.find(line.front()); known != std::string_view::npos) {
            line.remove_prefix(1);
            return "\n\t\r\a\b\f\v\\\""[known];
        }
        const bool is_hex = line.front() == 'x';
        const std::string_view digits = is_hex ? line.substr(1, 2) : line.substr(0, 3);
        unsigned char byte = 0;
        const auto read =
            std::from_chars(digits.data(), digits.data() + digits.size(), byte, is_hex ? 16 : 8);
        if (read.ec != std::errc() || byte == 0) {
            fail(concat("`\\",
                        line.substr(0, std::max<std::size_t>(utf8_character_length(line), 1)),
                        "` is no escape; write \\\\ for a backslash"));
            return '?';
        }
        has_byte_escapes_ = true;
        line.remove_prefix(static_cast<std::size_t>(read.ptr - line.data()));
        return static_cast<char>(byte);
    }

    void finish_entry() {
        if (part_ != Part::text || awaits_string_) {
            fail(concat("the entry that begins on line ", entry_.line, " has no msgstr"),
                 rest_.empty() ? Cause::truncated : Cause::malformed);
        } else if (std::exchange(has_byte_escapes_, false) &&
                   !(is_utf8(entry_.key()) && is_utf8(entry_.id) && is_utf8(entry_.text) &&
                     std::ranges::all_of(entry_.plural, is_utf8))) {
            fail(concat("the escapes in the entry on line ", entry_.line, " are not UTF-8"),
                 Cause::bad_utf8);
        }
        entries_.push_back(std::exchange(entry_, {}));
        part_ = Part::comments;
    }

    bool fail(std::string message, Cause cause = Cause::malformed) {
        if (!error_) {
            error_ = ReadError{cause, std::move(message), line_};
        }
        return false;
    }

    char* start_;
    std::string_view rest_;
    std::size_t line_ = 1;
    Part part_ = Part::comments;
    bool awaits_string_ = false;
    bool has_byte_escapes_ = false;
    PoEntry entry_;
    std::vector<PoEntry> entries_;
    std::optional<ReadError> error_;
};

std::string declared_charset(std::string_view bytes) {
    constexpr std::size_t longest_header = 1U << 18U;
    std::string start(bytes.substr(0, longest_header));
    const auto first = Reader(start).read(true);
    const std::string header = first && !first->empty() && first->front().is_header()
                                   ? ascii_lowercase(first->front().text)
                                   : "";
    const std::size_t at = header.find("charset=");
    const std::string value =
        at != std::string::npos ? header.substr(at + std::strlen("charset=")) : "";
    return value.substr(0, value.find_first_of(" \t\r\n;"));
}

} // namespace

Result<PoFile, ReadError> read_po(std::string bytes) {
    PoFile file;
    file.has_bom = without_bom(bytes).size() < bytes.size();
    const std::string charset = declared_charset(bytes);
    auto text = to_utf8(std::move(bytes), charset);
    if (!text) {
        return text.error();
    }
    const auto storage = std::make_shared<std::string>(std::move(*text));
    const std::size_t first_end = storage->find('\n');
    file.has_crlf =
        first_end != std::string::npos && first_end > 0 && (*storage)[first_end - 1] == '\r';
    auto entries = Reader(*storage).read(false);
    if (!entries) {
        return entries.error();
    }
    file.storage = storage;
    file.entries = std::move(*entries);
    return file;
}

} // namespace plotproof::text
