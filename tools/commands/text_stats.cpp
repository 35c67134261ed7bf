#include "engine/support/strings.hpp"
#include "engine/text/message.hpp"
#include "tools/commands/commands.hpp"
#include "tools/text/catalogs.hpp"
#include "validation/common/parallel.hpp"
#include "validation/text/needs.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

struct Tally {
    std::size_t lines = 0;
    std::size_t words = 0;
    std::size_t stale = 0;
    std::size_t missing = 0;

    std::string coverage() const {
        return concat(lines + stale + missing == 0 ? 100 : 100 * lines / (lines + stale + missing),
                      '%');
    }
};

using Row = std::vector<std::string>;
/// Under "" is the whole locale's.
using BySpeaker = std::map<std::string_view, Tally>;

std::string_view speaker_of(const model::Model& model, model::Ref definition) {
    if (definition.kind != Kind::node) {
        return definition.kind == Kind::choice ? "(player)" : "(names)";
    }
    const model::Index speaker = model.nodes[definition.index].speaker;
    return speaker != model::none ? model.characters[speaker].id : "(narrator)";
}

/// Calls visit(need, entry) for each key that is due; the entry is null where the text is missing.
void for_each_due(const std::vector<validation::Need>& needs, const text::Catalog& source,
                  const text::Catalog& catalog, auto visit) {
    for (const validation::Need& need : needs) {
        const text::PoEntry* entry = catalog.find(need.key);
        if (!need.is_optional || !source.shown(need.key, true).empty()) {
            visit(need, entry != nullptr && !entry->text.empty() ? entry : nullptr);
        }
    }
}

std::string table(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    std::string out;
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string gap(widths[column] - row[column].size(), ' ');
            out += column == 0 ? row[column] + gap : concat("  ", gap, row[column]);
        }
        out += '\n';
    }
    return out;
}

Status show_stats(const Invocation& invocation) {
    Project project(invocation);
    const model::Model& model = project.story()->model();
    const Catalogs catalogs(project);
    const validation::Needs all(model);
    const std::vector<validation::Need> needs = all.in_reading_order(model);
    const std::vector<std::string> locales = catalogs.locales();
    const text::Catalog source = catalogs.load(locales.front());
    std::vector<BySpeaker> tallies(locales.size());
    validation::in_parallel(locales.size(), [&](std::size_t index) {
        for_each_due(
            needs, source, catalogs.load(locales[index]),
            [&](const validation::Need& need, const text::PoEntry* entry) {
                const bool is_stale = entry != nullptr && index > 0 &&
                                      validation::is_stale(*entry, source.shown(need.key, true));
                const std::size_t words =
                    entry != nullptr && !is_stale ? text::count_words(entry->text) : 0;
                for (Tally* tally :
                     {&tallies[index][""], &tallies[index][speaker_of(model, need.definition)]}) {
                    ++(entry == nullptr ? tally->missing : is_stale ? tally->stale : tally->lines);
                    tally->words += words;
                }
            });
    });
    std::vector<Row> by_locale = {{"locale", "lines", "words", "stale", "missing", "coverage"}};
    std::vector<Row> by_speaker = {{"character", "lines", "words"}};
    for (std::size_t index = 0; index < locales.size(); ++index) {
        const Tally& whole = tallies[index][""];
        by_locale.push_back({locales[index], concat(whole.lines), concat(whole.words),
                             concat(whole.stale), concat(whole.missing), whole.coverage()});
        by_speaker.front().push_back(locales[index]);
    }
    tallies.front().erase("");
    for (const auto& [speaker, tally] : tallies.front()) {
        by_speaker.push_back({std::string(speaker), concat(tally.lines), concat(tally.words)});
        for (BySpeaker& locale : tallies) {
            by_speaker.back().push_back(locale[speaker].coverage());
        }
    }
    invocation.console.out << table(by_locale) << '\n' << table(by_speaker);
    return Status::passed;
}

Status list_missing(const Invocation& invocation) {
    Project project(invocation);
    const model::Model& model = project.story()->model();
    const Catalogs catalogs(project);
    const validation::Needs all(model);
    const std::vector<validation::Need> needs = all.in_reading_order(model);
    const text::Catalog source = catalogs.load(catalogs.source_locale());
    for (const std::string& locale : invocation.has("locale")
                                         ? std::vector{locale_named(invocation.value("locale"))}
                                         : catalogs.locales()) {
        for_each_due(needs, source, catalogs.load(locale),
                     [&](const validation::Need& need, const text::PoEntry* entry) {
                         if (entry == nullptr) {
                             invocation.console.out << locale << ' ' << need.key << '\n';
                         }
                     });
    }
    return Status::passed;
}

} // namespace

Command text_stats_command() {
    return {"text stats",
            "",
            "Count lines, words and coverage, by locale and by character.",
            {},
            {{"text stats", "how much there is to translate and to record"}},
            show_stats};
}

Command text_missing_command() {
    return {"text missing",
            "",
            "List the keys that have no text.",
            {{"locale", "LOCALE", "only for this locale"}},
            {{"text missing --locale de", "what is left to translate"}},
            list_missing};
}

} // namespace plotproof::tools
