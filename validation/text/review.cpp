#include "validation/text/review.hpp"

#include "engine/support/strings.hpp"
#include "validation/common/parallel.hpp"
#include "validation/text/length.hpp"
#include "validation/text/message_check.hpp"
#include "validation/text/needs.hpp"
#include "validation/text/twins.hpp"

#include <algorithm>
#include <unordered_map>

namespace plotproof::validation {
namespace {

using text::PoEntry;
using Type = TextFault::Type;

/// What every locale is checked against.
struct Source {
    const model::Model& model;
    const Needs& needs;
    const text::Catalog& catalog;
    std::string_view file;
    std::set<std::string> paired_tags;
    TextVariables text_variables;
    TextLimits limits;
    /// For each need, what the source shows.
    std::vector<std::string_view> texts = {};
    /// Of the messages that are not plain.
    std::unordered_map<const PoEntry*, MessageShape> shapes = {};
};

class CatalogReviewer {
public:
    CatalogReviewer(const Source& source, const text::Catalog& catalog, const std::string& locale,
                    const char* file, TextReview& review)
        : source_(source), catalog_(catalog), locale_(locale), file_(file), faults_(review.faults),
          named_(review.named), wording_(review.wording),
          checker_(source.model, locale, source.paired_tags, source.text_variables),
          has_text_(source.needs.all().size()), texts_(source.texts) {
        texts_.resize(has_text_.size());
    }

    void review_source(std::unordered_map<const PoEntry*, MessageShape>& shapes,
                       TextVariables& text_variables, std::vector<std::string_view>& texts) {
        for (const PoEntry* entry : catalog_.entries()) {
            if (!admit(*entry, true) || is_plain(entry->text)) {
                continue;
            }
            const MessageShape& shape = shapes[entry] = check(*entry, nullptr, nullptr);
            for (const text::Placeholder& placeholder : shape.placeholders) {
                const auto variable = text_variables.find(placeholder.name);
                for (const text::Placeholder::Case& each : placeholder.cases) {
                    if (variable != text_variables.end() && each.name != "other") {
                        variable->second.source_cases.insert(each.name);
                    }
                }
            }
        }
        report_missing([](const Need&) { return true; }, true);
        note_twins();
        note_prints();
        texts = texts_;
    }

    void review_translation() {
        const MessageShape plain;
        const MessageShape unknown{.is_sound = false};
        for (const PoEntry* entry : catalog_.entries()) {
            const PoEntry* original = source_.catalog.find(entry->key());
            if (!admit(*entry, original == nullptr)) {
                continue;
            }
            const bool has_original = original != nullptr && !original->text.empty();
            if (is_stale(*entry, has_original ? original->text : entry->id)) {
                report(Type::stale_translation, *entry,
                       entry->is_fuzzy ? "is marked fuzzy, so players see the source text"
                                       : "was translated from other words than the source has now",
                       original);
            }
            const bool is_original_plain = !has_original || is_plain(original->text);
            if (!entry->is_fuzzy && !(is_original_plain && is_plain(entry->text))) {
                const auto shape = source_.shapes.find(original);
                check(*entry,
                      !has_original                   ? &unknown
                      : shape != source_.shapes.end() ? &shape->second
                                                      : &plain,
                      original);
            }
        }
        // What the source lacks is reported there.
        report_missing(
            [&](const Need& need) { return !source_.catalog.shown(need.key, true).empty(); },
            false);
        note_twins();
    }

private:
    /// Returns whether the entry has a message to check.
    bool admit(const PoEntry& entry, bool reports_unused) {
        if (const PoEntry* first = catalog_.has_repeats() ? catalog_.find(entry.key()) : &entry;
            first != &entry) {
            report(Type::duplicate_text, entry, "stands twice", nullptr);
            faults_.back().finding.related.push_back(
                {{file_, static_cast<int>(first->line)}, "this one is used"});
            return false;
        }
        const std::uint32_t need = source_.needs.find(entry.key());
        if (need != NameIndex::absent) {
            has_text_[need] = !entry.text.empty() || !entry.plural.empty();
            if (!entry.text.empty() && (!entry.is_fuzzy || &catalog_ == &source_.catalog)) {
                texts_[need] = entry.text;
                check_length(entry, source_.needs.all()[need].definition.kind);
            }
        } else if (reports_unused) {
            report(Type::unused_text, entry, "is asked for by nothing", nullptr);
        }
        if (!entry.plural.empty()) {
            report(Type::invalid_message, entry,
                   "uses msgid_plural; write {name, plural, one {…} other {…}} in msgstr", nullptr);
        }
        return !entry.text.empty();
    }

    void check_length(const PoEntry& entry, Kind kind) {
        const std::optional<std::size_t> limit = kind == Kind::node     ? source_.limits.line
                                                 : kind == Kind::choice ? source_.limits.label
                                                                        : std::nullopt;
        if (const auto length = limit ? length_beyond(*limit, entry.text, locale_, source_.model,
                                                      source_.paired_tags)
                                      : std::nullopt) {
            report(Type::text_too_long, entry,
                   concat("has ", *length, " characters; ",
                          kind == Kind::node ? "longest-line" : "longest-label", " is ", *limit),
                   nullptr);
        }
    }

    std::string_view text_of(const Need& need) const {
        const std::string_view own =
            texts_[static_cast<std::size_t>(&need - source_.needs.all().data())];
        return !own.empty() ? own : texts_[source_.needs.find(need.key)];
    }

    void note_twins() {
        // The needs of the choices stand together, in their order.
        const auto first = std::ranges::find(source_.needs.all(), Kind::choice,
                                             [](const Need& need) { return need.definition.kind; });
        find_twins(
            source_.model, locale_,
            [&](model::Index choice) {
                return first[choice].is_optional ? "" : trimmed(text_of(first[choice]));
            },
            wording_.twins);
    }

    // One inside a case may well be printed only once it is set, and the game sets those of the
    // host.
    void note_prints() {
        const model::Model& model = source_.model;
        for (const Need& need :
             source_.text_variables.empty() ? std::span<const Need>() : source_.needs.all()) {
            if (need.definition.kind > Kind::choice ||
                text_of(need).find('{') == std::string_view::npos) {
                continue;
            }
            const auto placeholders = text::parse_message(text_of(need));
            for (const text::Placeholder& each :
                 placeholders ? std::span(*placeholders) : std::span<const text::Placeholder>()) {
                const model::Index index = model.find(Kind::variable, each.name);
                if (each.is_printed && !each.is_in_case &&
                    source_.text_variables.contains(each.name) && !model.variables[index].host &&
                    model.default_value(index).as_text() == "") {
                    wording_.prints.push_back({need.definition, index});
                }
            }
        }
    }

    MessageShape check(const PoEntry& entry, const MessageShape* source, const PoEntry* original) {
        std::vector<MessageFault> faults;
        MessageShape shape = checker_.check(entry.text, source, faults);
        for (const MessageFault& fault : faults) {
            report(fault.type, entry, fault.problem, original);
        }
        for (const text::Placeholder& placeholder : shape.placeholders) {
            named_.insert(checker_.resolve(placeholder.name).value_or(model::Ref{Kind::story, 0}));
        }
        return shape;
    }

    void report(Type type, const PoEntry& entry, std::string_view problem,
                const PoEntry* original) {
        Finding finding{
            {Kind::key, std::string(entry.key()), {file_, static_cast<int>(entry.line)}},
            concat("the ", locale_, " text of '", shortened(entry.key(), 240), "' ", problem),
            ""};
        if (original != nullptr) {
            finding.related.push_back(
                {{source_.file.data(), static_cast<int>(original->line)},
                 concat("the source says: ", shortened(original->text, 240))});
        }
        faults_.push_back({type, std::move(finding)});
    }

    void report_missing(auto is_due, bool is_source) {
        constexpr std::size_t most_one_by_one = 50;
        constexpr std::size_t most_named = 5;
        std::vector<const Need*> missing;
        std::vector<bool> is_reported = has_text_;
        for (const Need& need : source_.needs.all()) {
            const auto position = static_cast<std::size_t>(&need - source_.needs.all().data());
            if (const std::size_t first =
                    has_text_[position] ? position : source_.needs.find(need.key);
                !is_reported[first] && !need.is_optional && is_due(need)) {
                is_reported[first] = true;
                missing.push_back(&need);
            }
        }
        const std::string absence =
            *file_ == '\0' ? concat("; the text folder has no ", locale_, ".po") : "";
        if (missing.size() <= (is_source ? most_one_by_one : 1)) {
            for (const Need* need : missing) {
                const Subject subject = source_.model.subject(need->definition);
                const PoEntry* empty = catalog_.find(need->key);
                faults_.push_back(
                    {Type::missing_text,
                     {.subject = subject,
                      .message = concat(name_of(subject.kind), " '", subject.id, "' has no ",
                                        locale_, " text for '", need->key, "'",
                                        empty != nullptr ? concat("; its msgstr is empty at ",
                                                                  file_, ':', empty->line)
                                                         : absence),
                      .help = "",
                      .is_mild = !is_source}});
            }
            return;
        }
        Finding finding{.subject = {Kind::locale, locale_,
                                    source_.model.named(missing.front()->definition).place},
                        .message = concat(counted(missing.size(), "key"), " have no ", locale_,
                                          " text; `text missing --locale ", locale_, "` lists them",
                                          absence),
                        .help = "",
                        .is_mild = !is_source};
        for (const Need* need : std::span(missing).first(std::min(missing.size(), most_named))) {
            finding.related.push_back(
                {source_.model.named(need->definition).place, concat("needs '", need->key, "'")});
        }
        faults_.push_back({Type::missing_text, std::move(finding)});
    }

    const Source& source_;
    const text::Catalog& catalog_;
    const std::string& locale_;
    const char* file_;
    std::vector<TextFault>& faults_;
    std::set<model::Ref>& named_;
    proof::Wording& wording_;
    MessageChecker checker_;
    std::vector<bool> has_text_;
    /// For the first need of each key, what players of this locale see.
    std::vector<std::string_view> texts_;
};

} // namespace

Result<TextReview, ReadError> review_text(const model::Model& model, const TextFolder& folder,
                                          TextLimits limits) {
    const auto source_file =
        std::ranges::find(folder.files, folder.source_locale, &TextFolder::File::locale);
    const bool has_source = source_file != folder.files.end();
    std::optional<Needs> needs;
    TextVariables text_variables;
    Result<text::Catalog, ReadError> catalog = text::Catalog();
    in_parallel(2, [&](std::size_t job) {
        if (job == 0) {
            needs.emplace(model);
            text_variables = text_variables_of(model);
        } else if (has_source) {
            catalog = text::Catalog::load(*source_file);
        }
    });
    if (!catalog || !needs) {
        return catalog.error();
    }
    Source source{model,
                  *needs,
                  *catalog,
                  has_source ? source_file->shown.c_str() : "",
                  paired_tags_of(*catalog),
                  std::move(text_variables),
                  limits};
    TextReview review;
    CatalogReviewer(source, *catalog, folder.source_locale, source.file.data(), review)
        .review_source(source.shapes, source.text_variables, source.texts);

    // Each translation is let go once it is checked, so memory does not grow with their number.
    std::vector<TextReview> parts(folder.files.size());
    std::vector<std::optional<ReadError>> errors(folder.files.size());
    in_parallel(folder.files.size(), [&](std::size_t index) {
        const TextFolder::File& file = folder.files[index];
        if (file.locale == folder.source_locale) {
            return;
        }
        if (const auto translation = text::Catalog::load(file)) {
            CatalogReviewer(source, *translation, file.locale, file.shown.c_str(), parts[index])
                .review_translation();
        } else {
            errors[index] = translation.error();
        }
    });
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (const std::optional<ReadError>& error = errors[index]) {
            return *error;
        }
        std::ranges::move(parts[index].faults, std::back_inserter(review.faults));
        review.named.merge(parts[index].named);
        std::ranges::move(parts[index].wording.twins, std::back_inserter(review.wording.twins));
    }
    return review;
}

bool is_stale(const PoEntry& translation, std::string_view source_text) {
    return !translation.text.empty() &&
           (translation.is_fuzzy || (translation.context && translation.id != source_text));
}

} // namespace plotproof::validation
