#include "validation/check.hpp"

#include "engine/support/strings.hpp"
#include "validation/release/succession.hpp"
#include "validation/rules/rules.hpp"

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
        run_rule(rules::unused_allowance);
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
        asked.weigh = [&](proof::Fault::Type type, model::Ref subject, bool is_old_save) {
            const Rule& rule = *find_rule(rule_name(type));
            const std::string_view id = subject.index != model::none ? model.named(subject).id : "";
            if (!is_old_save) {
                return policy_.weight(rule, id);
            }
            if (subject.kind == Kind::migration) {
                return policy_.weight(rules::breaks_saves, id);
            }
            return std::min(policy_.weight(rule, ""), policy_.weight(rules::stranded_save, id));
        };
        // A release with the same logic as the next one adds nothing.
        const Fingerprint* next = &request_.story->fingerprint();
        for (const Release& release : evidence_.releases | std::views::reverse) {
            if (*std::exchange(next, &release.manifest.fingerprint) !=
                    release.manifest.fingerprint &&
                can_any_save_load(release.manifest.model(), model)) {
                asked.releases.insert(asked.releases.begin(),
                                      {release.name, release.manifest.story});
            }
        }
        return asked;
    }

    void run_group(Group group) {
        report_.checked.push_back(group);
        for (const Rule* rule : all_rules()) {
            if (rule->group == group && rule != &rules::unused_allowance) {
                run_rule(*rule);
            }
        }
    }

    void run_rule(const Rule& rule) {
        Findings found;
        rule.check(evidence_, found);
        for (Finding& finding : found) {
            finding.rule = rule.name;
            finding.severity = policy_.severity(rule, finding.is_mild);
            const model::Allowance* allowance = policy_.allowance(rule, finding.subject.id);
            if (allowance == nullptr && &rule == &rules::proof_incomplete) {
                allowance = policy_.allowance(rule, evidence_.model.story.id);
            }
            if (allowance != nullptr) {
                used_.insert(allowance);
                ++report_.allowed;
            } else if (finding.severity != Severity::off) {
                report_.findings.push_back(std::move(finding));
            }
        }
    }

    void find_idle_allowances() {
        for (const model::Allowance& allowance : evidence_.model.allowances) {
            const Rule* rule = find_rule(allowance.rule);
            const bool is_unasked = rule != nullptr && rule->group == Group::proof &&
                                    policy_.severity(*rule) == Severity::off;
            if (is_unasked || (rule == &rules::unlisted_module && !request_.unlisted_modules)) {
                continue;
            }
            // Defects can hide what an allowance is for, and a rule that did not run shows nothing.
            const bool is_known_idle =
                rule == nullptr || rule->is_fixed ||
                (report_.has_checked(rule->group) && request_.defects.empty() &&
                 rule != &rules::unused_allowance &&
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
