#include "validation/rules/from_proof.hpp"

#include "engine/support/strings.hpp"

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
    for (const proof::Fault& fault : evidence.proof->stranded) {
        if ((fault.witness && fault.witness->stops_loading) == while_loading) {
            const Subject subject = evidence.model.subject(fault.subject);
            findings.push_back(
                {subject,
                 concat("a save of release ", fault.release,
                        while_loading ? " can fail to load: "
                                      : concat(" can meet ", rule_name(fault.type), ": "),
                        name_of(subject.kind), " '", subject.id, "' ", fault.problem),
                 help,
                 {},
                 fault.witness,
                 !while_loading && evidence.weigh_old_save(fault.type) != proof::Weight::error,
                 fault.release});
        }
    }
}

} // namespace plotproof::validation
