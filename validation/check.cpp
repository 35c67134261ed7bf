#include "validation/check.hpp"

#include "engine/support/strings.hpp"
#include "validation/release/succession.hpp"
#include "validation/rules/rules.hpp"

#include <algorithm>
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
          evidence_{request.story->model(), request.defects} {}

    Report run() {
        evidence_.text = request_.text;
        evidence_.unlisted_modules =
            request_.unlisted_modules.value_or(std::span<const UnlistedModule>());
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
        proof::Request asked{
            .story = request_.story, .budget = budget, .progress = request_.progress};
        asked.is_error = [&](proof::Fault::Type type, model::Ref subject) {
            return policy_.is_error(*find_rule(rule_name(type)), model.named(subject).id);
        };
        // Saves of the same logic are covered by the new game's proof.
        std::set<std::string_view> seen;
        for (const Release& release : evidence_.releases) {
            if (release.manifest.fingerprint != request_.story->fingerprint() &&
                seen.insert(release.manifest.fingerprint.hex()).second &&
                can_any_save_load(release.manifest.model(), model)) {
                asked.releases.push_back({release.name, release.manifest.story});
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
            if (const model::Allowance* allowance = policy_.allowance(rule, finding.subject.id)) {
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
            if (rule == &rules::unlisted_module && !request_.unlisted_modules) {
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
                if (finding.subject.kind == Kind::key) {
                    continue; // Its places are in catalogs, not in compiled files.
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
