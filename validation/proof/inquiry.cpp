#include "validation/proof/inquiry.hpp"

#include "engine/support/strings.hpp"
#include "validation/proof/questions/shorten.hpp"

namespace plotproof::proof {

Fault::Type type_of(Edge::Act fault) {
    if (fault == Edge::Act::dead_end) {
        return Fault::Type::dead_end;
    }
    return fault == Edge::Act::missing_item ? Fault::Type::missing_item : Fault::Type::out_of_range;
}

Inquiry::Inquiry(const Request& request, Content content, Budget& budget,
                 std::span<const Fault> known)
    : request_(request), content_(std::move(content)), model_(request.story->model()),
      budget_(budget), known_(known),
      lowered_(model_, content_.released ? &content_.released->model() : nullptr, budget,
               [&](Edge::Act act, model::Ref subject) {
                   return request.is_error(type_of(act), subject);
               }),
      system_(lowered_.system), bench_(system_, budget), milestones_(bench_),
      left_for_shortening_(budget.total() / 16) {
    for (const Fault& fault : known) {
        reported_.emplace(fault.type, fault.subject);
    }
}

// Two rounds, so that a few hard questions cannot starve the many easy ones.
void Inquiry::run() {
    allowance_ = [this] { return budget_.total() / 16; };
    attempt([&] { explore(); });
    attempt([&] { rule_out_bounded_overflows(bench_); });
    decide_far_overflows();
    decide_edges();
    ask_about_loops();
    ask_about_invariants();
    ask("play can come to a softlock", [this] { decide_softlocks(); });
    ask_about_goals();
    ask_about_quests();

    allowance_ = [this] { return budget_.remaining() / 2; };
    if (!undecided_edges_.empty()) {
        decide_far_overflows();
        decide_edges();
    }
    for (Question& question : std::exchange(postponed_, {})) {
        ask(std::move(question.text), std::move(question.decide));
        if (!postponed_.empty() && postponed_.back().suspects.empty()) {
            postponed_.back().suspects = question.suspects;
        }
    }
    for (const auto& [edge, suspects] : undecided_edges_) {
        if (std::string text = question_about(edge); !text.empty()) {
            note_open(std::move(text), suspects);
        }
    }
    for (const Question& question : postponed_) {
        note_open(question.text, question.suspects);
    }
    tally();
}

void Inquiry::ask(std::string text, std::function<void()> decide) {
    if (!attempt(decide)) {
        postponed_.push_back({std::move(text), std::move(decide), bench_.suspects});
    }
}

bool Inquiry::attempt(const std::function<void()>& decide) {
    bench_.suspects.clear();
    return budget_.attempt(allowance_(), decide);
}

void Inquiry::note_open(std::string text, std::span<const CellId> suspects) {
    constexpr std::size_t most = 4;
    OpenQuestion& question = open.emplace_back();
    question.question = content_.released
                            ? concat(text, ", from a save of release ", content_.release_name)
                            : std::move(text);
    for (const CellId cell : suspects.first(std::min(suspects.size(), most))) {
        question.suspects.push_back(system_.cells[cell].name);
    }
}

// Of a release's saves only errors are asked, and only those that a new game does not meet.
bool Inquiry::is_wanted(Type type, model::Ref subject) const {
    return !reported_.contains({type, subject}) &&
           (!content_.released || subject.kind == Kind::migration ||
            request_.is_error(type, subject));
}

void Inquiry::report(Fault fault) {
    if (reported_.emplace(fault.type, fault.subject).second) {
        faults.push_back(std::move(fault));
    }
}

std::string Inquiry::name(model::Ref subject) const {
    return concat(name_of(subject.kind), " '", model_.named(subject).id, "'");
}

Arrival Inquiry::shortened(const Arrival& arrival) {
    constexpr std::uint64_t most = 2'000'000;
    const std::uint64_t before = budget_.spent();
    const Arrival result = shorten(bench_, arrival, std::min(most, left_for_shortening_ / 8));
    left_for_shortening_ -= std::min(left_for_shortening_, budget_.spent() - before);
    return result;
}

Witness Inquiry::witness(MomentId end, Witness::Turn turn, std::size_t turn_after) const {
    return rehearse(content_, system_, lowered_.words, bench_.moments, end, turn, turn_after);
}

std::vector<Target> Inquiry::at_stops(FormulaId condition) const {
    // The sandbox first, as it knows the most moments.
    std::vector<Target> targets = {{system_.today().sandbox, condition}};
    for (const SpotId spot : bench_.topology.in_order) {
        const Spot& stop = system_.spots[spot];
        if (stop.is_stop() && !stop.is_old && stop.role != Spot::Role::sandbox &&
            bench_.may_be_reached(spot)) {
            targets.push_back({spot, condition});
        }
    }
    budget_.spend(targets.size() / 8);
    return targets;
}

} // namespace plotproof::proof
