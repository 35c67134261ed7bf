#include "tools/ink/state.hpp"

#include "engine/support/overloaded.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

void note(std::string& key, std::string_view text) { append(key, text.size(), ':', text); }

void note(std::string& key, Place place) {
    append(key, place.container != nullptr ? place.container->number : 0, '.', place.index, ' ');
}

void note(std::string& key, const std::vector<std::string>& tags) { note(key, join(tags, "\n")); }

void note_value(std::string& key, const Value& value) {
    append(key, 'v', value.index(), ' ');
    std::visit(Overloaded{[](Void) {},
                          [&](const Sum& sum) {
                              append(key, sum.constant, ' ');
                              for (const auto& [variable, factor] : sum.factors) {
                                  append(key, variable, '*', factor, ' ');
                              }
                          },
                          [&](const Test& test) { note(key, test.cpp()); },
                          [&](const Text& text) { note(key, text.bytes); },
                          [&](const Reference& to) {
                              note(key, concat(to.name, ' ', to.frame.value_or(SIZE_MAX)));
                          },
                          [&](const Container* target) { note(key, Place{target, 0}); }},
               value);
}

void note(std::string& key, const Thread& thread) {
    key += 't';
    note(key, Place{thread.front().shared_tunnel, 0});
    for (const Frame& frame : thread) {
        append(key, 'f', static_cast<int>(frame.type), frame.is_evaluating ? 'e' : ' ',
               frame.is_new ? 'n' : ' ', frame.blanks ? concat('b', *frame.blanks, '.') : "");
        note(key, frame.next);
        for (const auto& [name, value] : frame.temporaries) {
            note(key, name);
            note_value(key, value);
        }
    }
}

} // namespace

bool Buffer::is_blank() const { return text.bytes.find_first_not_of(" \t") == std::string::npos; }

void Buffer::glue() {
    is_ended = false;
    is_glued = true;
}

void Buffer::trim() {
    is_ended = false;
    text.bytes.erase(text.bytes.find_last_not_of(" \t") + 1);
}

bool State::is_between_lines() const {
    const Buffer& line = buffers.front();
    return threads.size() == 1 && offers.empty() && buffers.size() == 1 && line.is_blank() &&
           line.tags.empty() && !line.is_glued && !line.stays_glued;
}

void State::forget_facts_about(VariableNumber variable) {
    std::erase_if(facts, [&](const auto& fact) { return fact.second.reads.contains(variable); });
}

void State::visit(const std::function<void(Sum&)>& sum, const std::function<void(Test&)>& test,
                  const std::function<void(Text&)>& text) {
    const auto on_value = [&](Value& value) {
        std::visit(Overloaded{[&](Sum& each) { sum(each); }, [&](Test& each) { test(each); },
                              [&](Text& each) { text(each); }, [](auto&) {}},
                   value);
    };
    const auto on_thread = [&](Thread& thread) {
        for (Frame& each : thread) {
            for (auto& temporary : each.temporaries) {
                on_value(temporary.second);
            }
        }
    };
    std::for_each(stack.begin(), stack.end(), on_value);
    std::for_each(threads.begin(), threads.end(), on_thread);
    for (Buffer& buffer : buffers) {
        text(buffer.text);
    }
    for (Offer& offer : offers) {
        test(offer.when);
        text(offer.label);
        on_thread(offer.thread);
    }
}

bool State::mentions(const std::function<bool(VariableNumber)>& is_meant) {
    bool is_found = false;
    const auto see = [&](VariableNumber variable) { is_found = is_found || is_meant(variable); };
    visit(
        [&](Sum& sum) { std::ranges::for_each(sum.factors, [&](auto term) { see(term.first); }); },
        [&](Test& test) { std::ranges::for_each(test.reads, see); },
        [&](Text& text) { text.split([](const std::string&) {}, see); });
    return is_found;
}

std::string Offer::key() const {
    std::string key;
    note(key, point);
    note(key, label.bytes);
    note(key, tags);
    note(key, thread);
    return key;
}

std::string State::key() const {
    std::string key = key_without_offers();
    for (const Offer& offer : offers) {
        note(key, offer.key());
        note(key, offer.when.cpp());
    }
    return key;
}

std::string State::key_without_offers() const {
    std::string key = concat(static_cast<int>(phase), draw ? concat('d', *draw) : "",
                             counted_offers ? concat('c', *counted_offers) : "");
    for (const Thread& thread : threads) {
        note(key, thread);
    }
    for (const Value& value : stack) {
        note_value(key, value);
    }
    for (const Buffer& buffer : buffers) {
        append(key, 'b', buffer.is_ended ? 'e' : ' ', buffer.is_glued ? 'g' : ' ',
               buffer.stays_glued ? 's' : ' ');
        note(key, buffer.text.bytes);
        note(key, buffer.tags);
    }
    note(key, choice_tags);
    for (const Container* container : uncounted) {
        append(key, 'u', container->number, ' ');
    }
    for (const auto& fact : facts) {
        note(key, fact.second.cpp());
    }
    return key + '.';
}

std::vector<std::size_t> State::position() const {
    std::vector<std::size_t> ranks;
    for (const Thread& thread : threads) {
        for (const Frame& each : thread) {
            ranks.push_back(each.next.note().rank);
        }
    }
    // A call that is under way comes before the place that it returns to.
    ranks.push_back(SIZE_MAX);
    return ranks;
}

std::vector<Offer> merged(const std::vector<Offer>& first, const std::vector<Offer>& second,
                          const Test& is_first) {
    std::vector<Offer> offers;
    const auto add = [&](const Offer& offer, const Test& if_first, const Test& if_second) {
        offers.push_back(offer);
        offers.back().when = is_first.select(if_first, if_second);
    };
    std::vector<std::string> keys(second.size());
    std::ranges::transform(second, keys.begin(), &Offer::key);
    std::size_t taken = 0;
    const auto add_second_until = [&](std::size_t end) {
        for (; taken < end; ++taken) {
            add(second[taken], Test::of(false), second[taken].when);
        }
    };
    for (const Offer& offer : first) {
        const auto twin =
            std::find(keys.begin() + static_cast<std::ptrdiff_t>(taken), keys.end(), offer.key());
        if (twin == keys.end()) {
            add(offer, offer.when, Test::of(false));
        } else {
            add_second_until(static_cast<std::size_t>(twin - keys.begin()));
            add(offer, offer.when, second[taken++].when);
        }
    }
    add_second_until(second.size());
    return offers;
}

} // namespace plotproof::ink
