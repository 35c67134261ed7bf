#include "validation/check.hpp"

#include "engine/support/strings.hpp"
#include "validation/proof/questions/prove.hpp"
#include "validation/release/succession.hpp"
#include "validation/rules/listed.hpp"
#include "validation/text/twins.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace plotproof::validation {
namespace {

auto sort_key(const Finding& finding) {
    return std::tuple(std::string_view(finding.subject.place.file), finding.subject.place.line,
                      finding.rule, std::string_view(finding.subject.id),
                      std::string_view(finding.message));
}

/// A finding that differs only in its release is given once, for the newest, and names the others.
void fold_releases(Findings& findings, std::span<const Release> releases) {
    std::ranges::stable_sort(findings, std::greater(), [&](const Finding& finding) {
        return std::ranges::find(releases, finding.release, &Release::name) - releases.begin();
    });
    Findings newest;
    std::vector<std::vector<std::string>> others;
    std::map<std::tuple<Kind, std::string, std::string>, std::size_t> positions;
    for (Finding& finding : findings) {
        std::string gist = finding.message;
        gist.erase(gist.find("release " + finding.release), finding.release.size() + 8);
        const auto [entry, is_new] =
            positions.try_emplace({finding.subject.kind, finding.subject.id, gist}, newest.size());
        if (is_new) {
            newest.push_back(std::move(finding));
            others.emplace_back();
        } else {
            others[entry->second].insert(others[entry->second].begin(), finding.release);
        }
    }
    for (std::size_t index = 0; index < newest.size(); ++index) {
        append(newest[index].message, others[index].empty() ? "" : "; so too for ",
               join(others[index], ", "));
    }
    findings = std::move(newest);
}

class Checker {
public:
    explicit Checker(const CheckRequest& request)
        : request_(request), policy_(request.story->model(), request.severities),
          evidence_{request.story->model(), request.defects} {
        evidence_.weigh_old_save = [this](proof::Fault::Type type) {
            return policy_.weight(*find_rule(rule_name(type)), "");
        };
    }

    Report run() {
        evidence_.text = request_.text;
        evidence_.unlisted_modules =
            request_.unlisted_modules.value_or(std::span<const UnlistedModule>());
        evidence_.broken_walkthroughs = request_.broken_walkthroughs;
        evidence_.missing_assets = request_.missing_assets;
        run_group(Group::structure);
        evidence_.releases = request_.releases.value_or(std::span<const Release>());
        if (request_.proof_budget && request_.defects.empty()) {
            evidence_.proof =
                &report_.proof.emplace(proof::prove(proof_request(*request_.proof_budget)));
            run_group(Group::proof);
        }
        if (request_.releases && request_.defects.empty()) {
            run_group(Group::release);
        }
        if (request_.text != nullptr && request_.defects.empty()) {
            run_group(Group::text);
        }
        find_idle_allowances();
        run_rule(rules::unused_allowance::rule);
        put_in_order();
        return std::move(report_);
    }

private:
    proof::Request proof_request(std::uint64_t budget) const {
        const model::Model& model = evidence_.model;
        proof::Request asked{.story = request_.story,
                             .budget = budget,
                             .walkthroughs = request_.walkthroughs,
                             .evidence = request_.proof_evidence,
                             .progress = request_.progress,
                             .log = request_.proof_log,
                             .tuning = request_.tuning};
        asked.weigh = [&](proof::Fault::Type type, model::Ref subject, std::string_view release) {
            const Rule& rule = *find_rule(rule_name(type));
            const std::string_view id = subject.index != model::none ? model.named(subject).id : "";
            if (release.empty()) {
                return policy_.weight(rule, id);
            }
            if (subject.kind == Kind::migration) {
                return policy_.weight(rules::breaks_saves::rule, id, release);
            }
            // Settings that name a severity for `stranded-save` can raise it too.
            const proof::Weight own = policy_.weight(rule, "");
            const proof::Weight stranded = policy_.weight(rules::stranded_save::rule, id, release);
            return own != proof::Weight::off &&
                           request_.severities.contains(&rules::stranded_save::rule)
                       ? stranded
                       : std::min(own, stranded);
        };
        if (request_.text != nullptr) {
            asked.wording = request_.text->wording;
        } else {
            find_twins(
                model, "",
                [&](model::Index choice) {
                    return model.choices[choice].key != nullptr
                               ? std::string_view(model.choices[choice].key)
                               : "";
                },
                asked.wording.twins);
        }
        asked.seeks_closed_content =
            policy_.severity(rules::closed_to_old_saves::rule) != Severity::off;
        for (const model::Allowance& allowance : model.allowances) {
            const bool is_of_migration =
                allowance.rule == rules::breaks_saves::rule.name &&
                model.find(Kind::migration, allowance.subject) != model::none;
            if (allowance.rule == rules::stranded_save::rule.name || is_of_migration) {
                asked.singled_out.emplace(allowance.release);
            }
        }
        // Saves that load nowhere are left to `breaks-saves`.
        for (const Release& release : evidence_.releases | std::views::reverse) {
            const auto can_load_in = [&](const proof::Version& later) {
                return can_any_save_load(release.manifest.model(), later.story->model());
            };
            if (can_load_in({"", request_.story}) ||
                std::ranges::any_of(asked.releases, can_load_in)) {
                asked.releases.insert(asked.releases.begin(),
                                      {release.name, release.manifest.story});
            }
        }
        return asked;
    }

    void run_group(Group group) {
        report_.checked.push_back(group);
        for (const Rule* rule : all_rules()) {
            if (rule->group == group && rule != &rules::unused_allowance::rule) {
                run_rule(*rule);
            }
        }
    }

    void run_rule(const Rule& rule) {
        Findings found;
        rule.check(evidence_, found);
        Findings kept;
        for (Finding& finding : found) {
            finding.rule = rule.name;
            finding.severity = policy_.severity(rule, finding.is_mild);
            const model::Allowance* allowance =
                policy_.allowance(rule, finding.subject.id, finding.release);
            if (allowance == nullptr && &rule == &rules::proof_incomplete::rule) {
                allowance = policy_.allowance(rule, evidence_.model.story.id);
            }
            if (allowance != nullptr) {
                used_.insert(allowance);
                ++report_.allowed;
            } else if (finding.severity != Severity::off) {
                kept.push_back(std::move(finding));
            }
        }
        if (rule.group == Group::release) {
            fold_releases(kept, evidence_.releases);
        }
        std::ranges::move(kept, back_inserter(report_.findings));
    }

    void find_idle_allowances() {
        for (const model::Allowance& allowance : evidence_.model.allowances) {
            const Rule* rule = find_rule(allowance.rule);
            const bool is_unasked =
                rule != nullptr && (rule->group == Group::proof || rule->group == Group::release) &&
                policy_.severity(*rule) == Severity::off;
            const bool lacks_text =
                request_.text == nullptr && (rule == &rules::identical_choices::rule ||
                                             rule == &rules::unset_placeholder::rule);
            if (is_unasked || lacks_text ||
                (rule == &rules::unlisted_module::rule && !request_.unlisted_modules)) {
                continue;
            }
            // Defects can hide what an allowance is for, and a rule that did not run shows nothing.
            const bool is_known_idle =
                rule == nullptr || rule->is_fixed ||
                (rule->group == Group::release) == allowance.release.empty() ||
                (report_.has_checked(rule->group) && request_.defects.empty() &&
                 rule != &rules::unused_allowance::rule &&
                 (rule->group == Group::structure || rule->group == Group::text ||
                  is_proof_complete()));
            if (is_known_idle && !used_.contains(&allowance) &&
                !trimmed(allowance.reason).empty()) {
                evidence_.idle_allowances.push_back(&allowance);
            }
        }
    }

    bool is_proof_complete() const { return report_.proof && report_.proof->open.empty(); }

    void put_in_order() {
        Findings& findings = report_.findings;
        if (request_.locate) {
            for (Finding& finding : findings) {
                if (finding.subject.kind == Kind::key ||
                    finding.subject.kind == Kind::walkthrough) {
                    continue; // Its places are not in compiled files.
                }
                finding.subject.place.file = request_.locate(finding.subject.place.file);
                for (Defect::Related& related : finding.related) {
                    related.place.file = request_.locate(related.place.file);
                }
            }
        }
        std::ranges::sort(findings, {}, sort_key);
        const auto repeats = std::ranges::unique(findings, {}, sort_key);
        findings.erase(repeats.begin(), repeats.end());
    }

    const CheckRequest& request_;
    Policy policy_;
    Evidence evidence_;
    std::set<const model::Allowance*> used_;
    Report report_;
};

} // namespace

std::size_t Report::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

bool Report::has_checked(Group group) const {
    return std::ranges::find(checked, group) != checked.end();
}

Report check(const CheckRequest& request) { return Checker(request).run(); }

} // namespace plotproof::validation
