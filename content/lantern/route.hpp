// The romance that all four people share. Only the words, in the catalog, differ.
#pragma once

#include "shared.hpp"

namespace lantern {

template <IdText who> constexpr Variable<int> next_scene{id_of<who, "next_scene">, 1};

/// A scene takes a period, and the next one must wait.
template <IdText who, int days>
constexpr Effects scene = {set(next_scene<who>, day + days), advance_time()};

/// `here` says where and when they can be met, and `can_help` what their trouble asks of the player.
template <IdText who, IdText gift, const auto& here, const auto& can_help>
constexpr Module route = {
    .id = who,
    .variables = {love<who>, next_scene<who>},
    .characters = {{.id = who}},
    .quests = {{.id = who, .stages = {
        {.id = id_of<who, "met">},
        {.id = id_of<who, "troubled">},
        {.id = id_of<who, "close">},
        {.id = id_of<who, "together">, .outcome = Outcome::completed},
        {.id = id_of<who, "friends">, .outcome = Outcome::failed},
    }}},
    .interactions = {{.id = id_of<who, "talk">, .when = here, .to = id_of<who, "hello">}},
    .nodes = {
        {.id = id_of<who, "hello">, .branch = {
            {.when = !started(who), .to = id_of<who, "meet">},
            {.to = following},
        }},
        {.id = id_of<who, "menu">, .speaker = who, .cues = {cue("show", who)}, .choices = {
            {.id = id_of<who, "chat">, .shown = always, .cooldown = 1, .effects = {add(love<who>, 2)}, .to = id_of<who, "chat">},
            {.id = id_of<who, "offer">, .when = has(gift) || has("coffee"), .cooldown = 3, .to = id_of<who, "offer">},
            {.id = id_of<who, "start_one">, .when = at_stage(id_of<who, "met">) && love<who> >= 15,
             .effects = {set_stage(id_of<who, "troubled">), effects_of(scene<who, 4>)}, .to = id_of<who, "one">},
            {.id = id_of<who, "start_two">,
             .when = at_stage(id_of<who, "troubled">) && love<who> >= 40 && can_help && day >= next_scene<who>,
             .shown = at_stage(id_of<who, "troubled">),
             .effects = {set_stage(id_of<who, "close">), effects_of(scene<who, 4>)}, .to = id_of<who, "two">},
            {.id = id_of<who, "ask_out">, .when = at_stage(id_of<who, "close">) && money >= date_price && day >= next_scene<who>,
             .effects = {subtract(money, date_price), add(love<who>, 9), effects_of(scene<who, 2>)}, .to = id_of<who, "date">},
            {.id = id_of<who, "confess">, .when = at_stage(id_of<who, "close">) && love<who> >= 80, .to = id_of<who, "love">},
            {.id = id_of<who, "bye">, .to = end_conversation},
        }, .expects = started(who)},

        tell(id_of<who, "meet">),
        say(id_of<who, "meet.2">, who),
        tell(id_of<who, "meet.3">),
        say(id_of<who, "meet.4">, who),
        {.id = id_of<who, "meet.5">, .speaker = who, .effects = {set_stage(id_of<who, "met">)}, .to = end_conversation},

        {.id = id_of<who, "chat">, .random = {
            {.to = id_of<who, "chat_a">},
            {.to = id_of<who, "chat_b">},
            {.when = love<who> >= 10, .to = id_of<who, "chat_c">},
        }},
        {.id = id_of<who, "chat_a">, .speaker = who, .to = id_of<who, "menu">},
        {.id = id_of<who, "chat_b">, .speaker = who, .to = id_of<who, "menu">},
        {.id = id_of<who, "chat_c">, .speaker = who, .to = id_of<who, "menu">},

        {.id = id_of<who, "offer">, .line = silent, .choices = {
            {.id = id_of<who, "give">, .when = has(gift), .effects = {take(gift), add(love<who>, 7)}, .to = id_of<who, "gift">},
            {.id = id_of<who, "give_coffee">, .when = has("coffee"), .effects = {take("coffee"), add(love<who>, 1)}, .to = id_of<who, "gift_meh">},
        }},
        {.id = id_of<who, "gift">, .speaker = who, .to = id_of<who, "menu">},
        {.id = id_of<who, "gift_meh">, .speaker = who, .to = id_of<who, "menu">},

        tell(id_of<who, "one">),
        say(id_of<who, "one.2">, who),
        say(id_of<who, "one.3">, who),
        {.id = id_of<who, "one.4">, .speaker = who, .choices = {
            {.id = id_of<who, "one.good">, .effects = {add(love<who>, 8)}, .to = id_of<who, "one_good">},
            {.id = id_of<who, "one.bad">, .effects = {subtract(love<who>, 5)}, .to = id_of<who, "one_bad">},
        }},
        {.id = id_of<who, "one_good">, .speaker = who, .to = end_conversation},
        {.id = id_of<who, "one_bad">, .speaker = who, .to = end_conversation},

        say(id_of<who, "sms">, who),
        {.id = id_of<who, "sms.2">, .speaker = who, .effects = {add(love<who>, 3)}, .to = "phone"},

        tell(id_of<who, "two">),
        say(id_of<who, "two.2">, who),
        tell(id_of<who, "two.3">),
        tell(id_of<who, "two.4">),
        {.id = id_of<who, "two.5">, .speaker = who, .choices = {
            {.id = id_of<who, "two.good">, .effects = {add(love<who>, 10)}, .to = id_of<who, "two_good">},
            {.id = id_of<who, "two.bad">, .effects = {subtract(love<who>, 10)}, .to = id_of<who, "two_bad">},
        }},
        {.id = id_of<who, "two_good">, .to = end_conversation},
        {.id = id_of<who, "two_bad">, .speaker = who, .to = end_conversation},

        tell(id_of<who, "date">),
        say(id_of<who, "date.2">, who),
        {.id = id_of<who, "date.3">, .to = end_conversation},

        tell(id_of<who, "love">),
        say(id_of<who, "love.2">, who),
        say(id_of<who, "love.3">, who),
        {.id = id_of<who, "love.4">, .speaker = who, .choices = {
            {.id = id_of<who, "love.good">, .when = partner == "",
             .effects = {set(partner, who.text), set_stage(id_of<who, "together">)}, .to = id_of<who, "love_good">},
            {.id = id_of<who, "love.bad">, .effects = {set_stage(id_of<who, "friends">)}, .to = id_of<who, "love_bad">},
        }},
        {.id = id_of<who, "love_good">, .cues = {cue("kiss", who)}, .to = end_conversation},
        {.id = id_of<who, "love_bad">, .speaker = who, .to = end_conversation},

        {.id = id_of<who, "ending">, .speaker = who, .cues = {cue("ending", who)}, .to = following, .expects = completed(who)},
        {.id = id_of<who, "ending.2">, .to = end_story},
    },
    .goals = {{.id = id_of<who, "ending">, .reach = visited(id_of<who, "ending">)}},
};

} // namespace lantern
