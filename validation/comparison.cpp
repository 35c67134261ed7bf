#include "validation/comparison.hpp"

#include "validation/check.hpp"
#include "validation/release/breakage.hpp"
#include "validation/rules/listed.hpp"
#include "validation/text/needs.hpp"

#include <algorithm>
#include <set>

namespace plotproof::validation {
namespace {

using model::Ref;
using Name = std::pair<Kind, std::string_view>;

/// The manifest's definition that holds this one.
Name owner_of(const model::Model& model, Ref ref) {
    if (ref.kind == Kind::period || ref.kind == Kind::weekday) {
        ref = {Kind::story, 0};
    } else if (ref.kind == Kind::stage) {
        ref = {Kind::quest, model.stages[ref.index].quest};
    } else if (ref.kind == Kind::choice && model.choices[ref.index].node != model::none) {
        ref = {Kind::node, model.choices[ref.index].node};
    }
    return {ref.kind, model.named(ref).id};
}

/// The old definitions whose IDs the new migrations retire, or whose narrowing they mend.
std::set<Name> migrated_in(const Succession& succession) {
    const model::Model& old = succession.old();
    std::set<Name> migrated;
    for (const model::Index pending : succession.upgrade().pending()) {
        for (const model::IdChange& change : succession.now().migrations[pending].ids) {
            if (const model::Index index = old.find(change.kind, change.old_id);
                index != model::none) {
                migrated.insert(owner_of(old, {change.kind, index}));
            }
        }
        for_each_effect(succession.now().migrations[pending].effects,
                        [&](const model::Effect& effect) {
                            if (const Kind kind = kind_changed(effect.action);
                                kind == Kind::variable || kind == Kind::item) {
                                migrated.emplace(kind, succession.now().id(kind, effect.target));
                            }
                        });
    }
    return migrated;
}

bool is_presentation(const FieldChange& change) {
    static constexpr std::string_view fields[] = {"line",    "label",   "name",
                                                  "journal", "speaker", "cues"};
    const std::string_view field =
        std::string_view(change.field).substr(change.field.rfind('.') + 1);
    // Gaining or losing a line can make or unmake a stop.
    return std::ranges::find(fields, field) != std::end(fields) && change.before != "silent" &&
           change.after != "silent";
}

void compare_text(const TextFingerprints& before, const TextFingerprints& after,
                  const Renames& renames, Comparison& comparison) {
    using Line = TextFingerprints::Line;
    using How = Change::How;
    const auto note = [&](Kind kind, std::string_view id, How how,
                          std::vector<FieldChange> fields = {}) {
        comparison.changes.push_back({{kind, id, how, id, std::move(fields)}, Impact::text});
    };
    const auto renamed = [&](Kind kind, std::string_view id) {
        const auto found = renames.find({kind, id});
        return found != renames.end() ? found->second : id;
    };
    std::map<std::string, const Line*, std::less<>> old_lines;
    for (const Line& line : before.lines) {
        const bool is_kept = std::ranges::binary_search(after.lines, line.key, {}, &Line::key);
        old_lines.emplace_hint(old_lines.end(),
                               is_kept ? line.key : key_after_renames(line.key, renamed), &line);
    }
    for (const Line& line : after.lines) {
        const auto old = old_lines.extract(line.key);
        if (!old || old.mapped()->fingerprint != line.fingerprint) {
            Comparison::Amount& amount = old ? comparison.reworded_text : comparison.added_text;
            amount = {amount.lines + 1, amount.words + line.words};
            note(Kind::key, line.key, old ? How::changed : How::added,
                 {{"words", std::to_string(old ? old.mapped()->words : 0),
                   std::to_string(line.words)}});
        }
    }
    for (const auto& entry : old_lines) {
        note(Kind::key, entry.second->key, How::removed);
    }
    for (const auto& [locale, fingerprint] : after.locales) {
        const auto old = before.locales.find(locale);
        if (locale != after.source_locale &&
            (old == before.locales.end() || old->second != fingerprint)) {
            note(Kind::locale, locale, old == before.locales.end() ? How::added : How::changed);
        }
    }
    for (const auto& entry : before.locales) {
        if (!after.locales.contains(entry.first)) {
            note(Kind::locale, entry.first, How::removed);
        }
    }
}

} // namespace

std::string_view name_of(Impact impact) {
    static constexpr std::string_view names[] = {"breaking", "migrated", "compatible", "text"};
    return names[static_cast<int>(impact)];
}

Comparison compare(const Manifest& before, const Manifest& after, std::string_view old_name,
                   std::uint64_t proof_budget) {
    Comparison comparison;

    const Succession succession(before.model(), after.model());
    std::set<Name> broken;
    for (const Breakage& breakage : find_breakages(succession, holdings_of(before.model()))) {
        broken.insert(owner_of(before.model(), breakage.definition));
        comparison.findings.push_back(finding_of(breakage, succession, old_name));
        comparison.findings.back().rule = rules::breaks_saves::rule.name;
    }
    const auto has_effects = [&](model::Index migration) {
        return !after.model().migrations[migration].effects.empty();
    };
    // Whether an effect faults depends on the values that old saves can hold.
    if (!comparison.is_breaking() &&
        std::ranges::any_of(succession.upgrade().pending(), has_effects)) {
        const Release old{std::string(old_name), before};
        Report report = check(
            {.story = after.story, .releases = std::span(&old, 1), .proof_budget = proof_budget});
        comparison.is_undecided =
            !report.proof || std::ranges::count(report.proof->open, proof::Weight::error,
                                                &proof::OpenQuestion::weight) > 0;
        std::erase_if(report.findings, [](const Finding& finding) {
            return finding.rule != rules::breaks_saves::rule.name;
        });
        comparison.findings = std::move(report.findings);
        for (const Finding& finding : comparison.findings) {
            broken.emplace(finding.subject.kind, finding.subject.id);
        }
    }
    const std::set<Name> migrated = migrated_in(succession);
    const Renames renames = succession.renames();
    for (Change& change : diff(before, after, renames)) {
        Impact impact = Impact::compatible;
        if (broken.contains(
                {change.kind, change.how == Change::How::added ? change.id : change.old_id})) {
            impact = Impact::breaking;
        } else if (change.kind == Kind::migration ||
                   migrated.contains({change.kind, change.old_id})) {
            impact = Impact::migrated;
        } else if (change.how == Change::How::changed &&
                   std::ranges::all_of(change.fields, is_presentation)) {
            impact = Impact::text;
        }
        comparison.changes.push_back({std::move(change), impact});
    }
    if (before.text && after.text) {
        compare_text(*before.text, *after.text, renames, comparison);
    }
    return comparison;
}

} // namespace plotproof::validation
