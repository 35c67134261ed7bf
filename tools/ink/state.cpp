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
    for (const Frame& frame : thread) {
        append(key, 'f', static_cast<int>(frame.type), frame.is_evaluating ? 'e' : ' ',
               frame.blank_from ? concat('b', *frame.blank_from, ' ') : "");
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

std::string State::key() const {
    std::string key = concat(static_cast<int>(phase), draw ? concat('d', *draw) : "");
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
    for (const Offer& offer : offers) {
        note(key, offer.point);
        note(key, offer.when.cpp());
        note(key, offer.label.bytes);
        note(key, offer.tags);
        note(key, offer.thread);
    }
    for (const auto& fact : facts) {
        note(key, fact.second.cpp());
    }
    return key;
}

} // namespace plotproof::ink
