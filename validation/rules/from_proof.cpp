#include "validation/rules/from_proof.hpp"

#include "engine/support/strings.hpp"

#include <map>

namespace plotproof::validation {

void report_faults(const Evidence& evidence, Findings& findings, proof::Fault::Type type,
                   const char* help) {
    for (const proof::Fault& fault : evidence.proof->faults) {
        if (fault.type == type) {
            const Subject subject = evidence.model.subject(fault.subject);
            findings.push_back(
                {subject,
                 concat(name_of(subject.kind), " '", subject.id, "' ", fault.problem),
                 help,
                 {},
                 fault.witness});
        }
    }
}

void report_stranded(const Evidence& evidence, Findings& findings, bool while_loading,
                     const char* help) {
    if (evidence.proof == nullptr) {
        return;
    }
    // One finding for each subject, from the newest release that shows it.
    std::map<model::Ref, Finding> found;
    for (const auto& [release, fault] : evidence.proof->stranded) {
        if ((fault.witness && fault.witness->stops_loading) == while_loading) {
            const Subject subject = evidence.model.subject(fault.subject);
            found.insert_or_assign(
                fault.subject,
                Finding{subject,
                        concat("a save of release ", release,
                               while_loading ? " can fail to load: "
                                             : concat(" can meet ", rule_name(fault.type), ": "),
                               name_of(subject.kind), " '", subject.id, "' ", fault.problem),
                        help,
                        {},
                        fault.witness});
        }
    }
    for (auto& entry : found) {
        findings.push_back(std::move(entry.second));
    }
}

} // namespace plotproof::validation
