#include "tools/project/settings.hpp"

#include "engine/support/files.hpp"
#include "engine/support/numbers.hpp"
#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"
#include "tools/support/failure.hpp"

#include <algorithm>

namespace plotproof::tools {
namespace {

constexpr std::string_view setting_names[] = {"text",         "source-locale", "releases",
                                              "walkthroughs", "proof-budget",  "proof-cache",
                                              "longest-line", "longest-label"};
constexpr std::string_view file_name = "plotproof.ini";
constexpr std::size_t max_settings_bytes = std::size_t{1} << 20U;

/// Would otherwise be taken for the name of a file.
constexpr std::string_view switch_words[] = {"on", "true", "false", "yes", "no", "none", "0", "1"};

/// Lines copied from a web page bring no-break spaces, which would become part of a path unseen.
std::string with_plain_spaces(std::string text) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    for (std::size_t at = 0; (at = text.find(no_break_space, at)) != std::string::npos;) {
        text.replace(at, no_break_space.size(), " ");
    }
    return text;
}

class SettingsReader {
public:
    SettingsReader(std::string file, Settings& settings)
        : file_(std::move(file)), settings_(settings) {}

    void read(std::string_view text) {
        if (const auto flaw = flaw_in_lines(text)) {
            line_ = flaw->line;
            fail(flaw->message);
        }
        for (text = without_bom(text); !text.empty(); ++line_) {
            const std::string_view line = without_comment(take_line(text), "#;");
            if (line.starts_with('[')) {
                const std::string name =
                    line.ends_with(']') ? ascii_lowercase(trimmed(line.substr(1, line.size() - 2)))
                                        : "";
                if (name != "rules" && name != "assets") {
                    fail(concat(
                        "unknown section ", line,
                        "; settings come first, with no section, and then [rules] and [assets]"));
                }
                section_ = name == "rules" ? Section::rules : Section::assets;
            } else if (!line.empty()) {
                read_assignment(line);
            }
        }
    }

private:
    enum class Section : unsigned char { none, rules, assets };

    void read_assignment(std::string_view line) {
        const std::size_t equals = line.find('=');
        if (equals == std::string_view::npos) {
            fail(concat("expected NAME = VALUE, found '", line, "'"));
        }
        std::string name = ascii_lowercase(trimmed(line.substr(0, equals)));
        if (section_ != Section::assets) {
            std::ranges::replace(name, '_', '-');
        }
        std::string_view value = trimmed(line.substr(equals + 1));
        if (value.size() >= 2 && value.front() == value.back() &&
            (value.front() == '"' || value.front() == '\'')) {
            value = value.substr(1, value.size() - 2);
        }
        if (value.empty()) {
            fail(concat(name, " has no value"));
        }
        if (const auto [first, is_new] = seen_.try_emplace({section_, name}, line_); !is_new) {
            fail(concat(name, " is already set on line ", first->second));
        }
        if (section_ == Section::rules) {
            set_severity(name, ascii_lowercase(value));
        } else if (section_ == Section::assets) {
            add_assets(name, std::string(value));
        } else {
            set(name, value);
        }
    }

    void set(const std::string& name, std::string_view value) {
        std::string path(value);
        std::ranges::replace(path, '\\', '/');
        if (name == "text") {
            settings_.text = path;
        } else if (name == "releases") {
            settings_.releases = path;
        } else if (name == "walkthroughs") {
            settings_.walkthroughs = path;
        } else if (name == "proof-cache") {
            if (std::ranges::find(switch_words, ascii_lowercase(path)) != std::end(switch_words)) {
                fail(concat("proof-cache is a file's path, or off, not '", value, "'"));
            }
            settings_.proof_cache =
                ascii_lowercase(path) == "off" ? std::nullopt : std::optional(path);
        } else if (name == "source-locale") {
            settings_.source_locale = value;
        } else if (name == "proof-budget") {
            const auto budget = parse_count(value);
            if (!budget) {
                fail(concat("proof-budget is a whole number, in digits only, not '", value, "'"));
            }
            settings_.proof_budget = *budget;
        } else if (name == "longest-line" || name == "longest-label") {
            const auto characters = parse_count(value);
            if (!characters || *characters == 0) {
                fail(concat(name, " is a number of characters, not '", value, "'"));
            }
            (name == "longest-line" ? settings_.text_limits.line : settings_.text_limits.label) =
                characters;
        } else if (validation::find_rule(name) != nullptr) {
            fail(concat("the rule ", name, " belongs under [rules]"));
        } else {
            fail(concat("there is no setting '", name, "'", did_you_mean(name, setting_names)));
        }
    }

    void add_assets(const std::string& cue, std::string path) {
        constexpr std::ptrdiff_t most_stars = 6;
        const std::ptrdiff_t stars = std::ranges::count(cue, '*');
        if (std::ranges::find(setting_names, cue) != std::end(setting_names) &&
            cue.find('-') != std::string::npos) {
            fail(concat(cue, " must come before [assets]"));
        }
        if (cue.empty() ||
            cue.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.*") != std::string::npos ||
            stars > most_stars) {
            fail(concat("'", cue, "' is no cue's ID, with up to six * in it"));
        }
        if (std::ranges::count(path, '*') > stars) {
            fail(concat("the path has more * than ", cue, " has"));
        }
        std::ranges::replace(path, '\\', '/');
        settings_.assets.push_back({cue, std::move(path)});
    }

    void set_severity(const std::string& name, const std::string& value) {
        using validation::Severity;
        const validation::Rule* rule = validation::find_rule(name);
        if (rule == nullptr) {
            const bool is_setting =
                std::ranges::find(setting_names, name) != std::end(setting_names);
            fail(is_setting ? concat(name, " must come before [rules]")
                            : validation::no_such_rule(name));
        }
        for (const Severity severity : {Severity::off, Severity::warning, Severity::error}) {
            if (value != name_of(severity)) {
                continue;
            }
            if (rule->is_fixed && severity != Severity::error) {
                fail(concat(name, " is always an error, because the engine refuses such content"));
            }
            settings_.severities[rule] = severity;
            return;
        }
        fail(concat("a rule is set to error, warning or off, not '", value, "'"));
    }

    [[noreturn]] void fail(std::string_view message) const {
        throw Failure(concat(file_, ':', line_, ": ", message));
    }

    std::string file_;
    Settings& settings_;
    std::size_t line_ = 1;
    Section section_ = Section::none;
    std::map<std::pair<Section, std::string>, std::size_t> seen_;
};

} // namespace

std::optional<std::filesystem::path> find_root(std::filesystem::path folder) {
    for (; !exists(symlink_status(folder / file_name)); folder = folder.parent_path()) {
        if (folder == folder.parent_path()) {
            return std::nullopt;
        }
    }
    return folder;
}

Settings load_settings(const std::optional<std::filesystem::path>& root,
                       const std::filesystem::path& working_folder) {
    Settings settings{root.value_or(working_folder), root.has_value()};
    if (root) {
        const std::filesystem::path file = *root / file_name;
        SettingsReader(file.lexically_relative(working_folder).string(), settings)
            .read(with_plain_spaces(or_fail(read_file(file.string(), max_settings_bytes))));
    }
    return settings;
}

} // namespace plotproof::tools
