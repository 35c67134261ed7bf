// A detective's week at Harrow Hall: five suspects on schedules, 26 clues, and trust that can be lost.
// Six two-hour turns a day, and an accusation before the coroner by Sunday, with seven outcomes.
#include <plotproof/authoring.hpp>
#include <plotproof/gate.hpp>

using namespace plotproof::authoring;

constexpr Variable hints{"settings.hints", false, {.host = true}};
constexpr Variable today{"today", 1};
constexpr Variable shillings{"shillings", 12, {.min = 0, .max = 40}};
constexpr Variable standing{"standing", 3, {.min = 0, .max = 6, .clamped = true}};
constexpr Variable alarm{"killer.alarm", 0, {.min = 0, .max = 5, .clamped = true}};
constexpr Variable dial{"safe.dial", 0, {.min = 0, .max = 9999}};
constexpr Variable lab_ready{"lab.ready_on", 0};
constexpr Variable wire_ready{"wire.ready_on", 0};
constexpr Variable widow_calm{"widow.calm_on", 0};
constexpr Variable accused{"inquest.accused", "nobody"};
constexpr Variable weight{"inquest.weight", 0, {.min = 0, .max = 12}};

constexpr Variable widow{"widow.trust", 2, {.min = 0, .max = 5, .clamped = true}};
constexpr Variable heir{"heir.trust", 2, {.min = 0, .max = 5, .clamped = true}};
constexpr Variable doctor{"doctor.trust", 3, {.min = 0, .max = 5, .clamped = true}};
constexpr Variable butler{"butler.trust", 2, {.min = 0, .max = 5, .clamped = true}};
constexpr Variable maid{"maid.trust", 1, {.min = 0, .max = 5, .clamped = true}};

// Things found.
constexpr Variable pupils{"clue.pupils", false};
constexpr Variable dregs{"clue.dregs", false};
constexpr Variable stopped_clock{"clue.stopped_clock", false};
constexpr Variable burnt_letter{"clue.burnt_letter", false};
constexpr Variable footprints{"clue.footprints", false};
constexpr Variable vial{"clue.vial", false};
constexpr Variable new_will{"clue.new_will", false};
constexpr Variable ledger{"clue.ledger", false};
constexpr Variable markers{"clue.markers", false};
constexpr Variable poison_book{"clue.poison_book", false};
constexpr Variable boots{"clue.boots", false};
constexpr Variable morphine{"clue.morphine", false};
constexpr Variable struck_off{"clue.struck_off", false};
// Things said.
constexpr Variable nightcap{"said.nightcap", false};
constexpr Variable quarrel{"said.quarrel", false};
constexpr Variable garden_door{"said.garden_door", false};
constexpr Variable late_caller{"said.late_caller", false};
constexpr Variable wedding_year{"said.wedding_year", false};
constexpr Variable affair{"said.affair", false};
constexpr Variable weak_heart{"said.weak_heart", false};
constexpr Variable doctor_alibi{"said.doctor_alibi", false};
constexpr Variable heir_alibi{"said.heir_alibi", false};
constexpr Variable gig_seen{"said.gig_seen", false};
// Things deduced.
constexpr Variable means{"deduced.means", false};
constexpr Variable motive{"deduced.motive", false};
constexpr Variable opportunity{"deduced.opportunity", false};

constexpr LocationId hall = "hall", study = "study", garden = "garden", kitchen = "kitchen",
                     street = "street", inn = "inn", surgery = "surgery";

constexpr auto morning = during("h08") || during("h10");
constexpr auto afternoon = during("h12") || during("h14") || during("h16");
constexpr auto evening = during("h18");
constexpr auto at_manor = at(hall) || at(study) || at(garden) || at(kitchen);
constexpr auto funeral = on("thu") && morning;
constexpr auto on_rounds = during("h14") || during("h16");
constexpr auto maid_is_gone = failed("witness");
constexpr auto case_is_made = means && motive && opportunity;

extern constinit const Module week = {
    .id = "week",
    .variables = {hints, today, shillings, standing, alarm},
    .characters = {{.id = "sergeant"}},
    .locations = {{.id = hall}, {.id = study}, {.id = garden}, {.id = kitchen},
                  {.id = street}, {.id = inn}, {.id = surgery}},
    .interactions = {
        {.id = "auto.dawn", .when = day > today && day < 7, .automatic = true,
         .effects = {set(today, day), add(shillings, 2)}, .to = "dawn"},
        {.id = "auto.dismissed", .when = standing == 0, .automatic = true, .to = "ending.dismissed"},
        {.id = "go.hall", .when = at_manor && !at(hall), .effects = {move_to(hall)}, .to = end_conversation},
        {.id = "go.study", .when = at(hall), .effects = {move_to(study)}, .to = end_conversation},
        {.id = "go.garden", .when = at(hall), .effects = {move_to(garden)}, .to = end_conversation},
        {.id = "go.kitchen", .when = at(hall), .effects = {move_to(kitchen)}, .to = end_conversation},
        {.id = "go.village", .when = at(hall), .effects = {move_to(street)}, .to = "road"},
        {.id = "go.manor", .when = at(street), .effects = {move_to(hall)}, .to = "road"},
        {.id = "go.street", .when = at(inn) || at(surgery), .effects = {move_to(street)}, .to = end_conversation},
        {.id = "go.inn", .when = at(street), .effects = {move_to(inn)}, .to = end_conversation},
        {.id = "go.surgery", .when = at(street) && !evening, .effects = {move_to(surgery)}, .to = end_conversation},
        {.id = "wait", .effects = {advance_time()}, .to = end_conversation},
        {.id = "ask.sergeant", .when = hints && at(hall), .to = "hint"},
    },
    .nodes = {
        {.id = "arrival", .speaker = "sergeant", .cues = {"music.rain"}, .to = following},
        {.id = "arrival.brief", .speaker = "sergeant", .effects = {set_stage("murder.open")}, .to = end_conversation},
        {.id = "road", .choices = {
            {.id = "road.walk", .effects = {advance_time()}, .to = following},
            {.id = "road.cab", .when = shillings >= 3, .shown = always, .effects = {subtract(shillings, 3)},
             .to = end_conversation},
        }},
        {.id = "road.luck", .random = {{.weight = 4, .to = end_conversation}, {.to = "road.reporter"}}},
        {.id = "road.reporter", .choices = {
            {.id = "reporter.talk", .once = true, .effects = {add(shillings, 6), add(alarm, 1), subtract(standing, 1)},
             .to = end_conversation},
            {.id = "reporter.refuse", .to = end_conversation},
        }},
        {.id = "dawn", .branch = {
            {.when = day == 3, .to = "dawn.downpour"},
            {.when = day == 5 && !morphine && !new_will, .to = "dawn.telegram"},
            {.to = end_conversation},
        }},
        {.id = "dawn.downpour", .to = end_conversation},
        {.id = "dawn.telegram", .speaker = "sergeant", .effects = {subtract(standing, 1)}, .to = end_conversation},
        {.id = "hint", .branch = {
            {.when = !means, .to = "hint.means"},
            {.when = !motive, .to = "hint.motive"},
            {.to = "hint.night"},
        }},
        {.id = "hint.means", .speaker = "sergeant", .to = end_conversation},
        {.id = "hint.motive", .speaker = "sergeant", .to = end_conversation},
        {.id = "hint.night", .speaker = "sergeant", .to = end_conversation},
        // Every interview ends here.
        {.id = "notes", .line = silent, .effects = {advance_time()}, .to = end_conversation},
        {.id = "complaint", .speaker = "sergeant", .effects = {subtract(standing, 1)}, .to = return_to_caller},
    },
};

extern constinit const Module searches = {
    .id = "searches",
    .variables = {dial, lab_ready, wire_ready, pupils, dregs, stopped_clock, burnt_letter, footprints, vial, new_will,
                  ledger, markers, poison_book, boots, morphine, struck_off, gig_seen, means, motive, opportunity},
    .characters = {{.id = "chemist"}, {.id = "landlord"}},
    .items = {{.id = "glass"}, {.id = "glasshouse_key"}, {.id = "warrant"}, {.id = "brandy"}},
    .quests = {{.id = "analysis", .stages = {
        {.id = "analysis.sample"}, {.id = "analysis.sent"},
        {.id = "analysis.read", .outcome = Outcome::completed},
    }}},
    .interactions = {
        {.id = "search.study", .when = at(study), .to = "study"},
        {.id = "search.beds", .when = at(garden) && day < 3 && !evening && !footprints, .to = "garden.prints"},
        {.id = "search.glasshouse", .when = at(garden) && has("glasshouse_key") && !vial, .to = "garden.vial"},
        {.id = "search.bedroom", .when = at(hall) && (evening || funeral) && !markers, .to = "bedroom"},
        {.id = "search.surgery", .when = at(surgery) && on_rounds && !boots, .to = "surgery"},
        {.id = "visit.chemist", .when = at(street) && !evening && !(on("wed") && afternoon), .to = "chemist"},
        {.id = "visit.post", .when = at(street) && !evening, .to = "post"},
        {.id = "visit.landlord", .when = at(inn) && !morning, .to = "landlord"},
        {.id = "notebook", .to = "notebook"},
    },
    .nodes = {
        {.id = "study", .choices = {
            {.id = "study.body", .when = day == 1 && !pupils, .to = "study.body"},
            {.id = "study.desk", .when = !dregs, .to = "study.glass"},
            {.id = "study.mantel", .when = !stopped_clock, .to = "study.clock"},
            {.id = "study.grate", .when = stopped_clock && !burnt_letter, .to = "study.letter"},
            {.id = "study.safe", .when = wedding_year && !new_will, .to = "safe"},
            {.id = "study.locksmith", .when = has("warrant") && shillings >= 5 && !new_will,
             .effects = {subtract(shillings, 5), advance_time()}, .to = "safe.open"},
            {.id = "study.leave", .to = end_conversation},
        }},
        {.id = "study.body", .effects = {set(pupils, true)}, .to = "notes"},
        {.id = "study.glass", .effects = {set(dregs, true), give("glass"), set_stage("analysis.sample")}, .to = "notes"},
        {.id = "study.clock", .effects = {set(stopped_clock, true)}, .to = "notes"},
        {.id = "study.letter", .effects = {set(burnt_letter, true)}, .to = "notes"},
        {.id = "safe", .input = dial, .to = following},
        {.id = "safe.tumblers", .branch = {{.when = dial == 1897, .to = "safe.open"}, {.to = "notes"}}},
        {.id = "safe.open", .effects = {set(new_will, true), set(ledger, true)}, .to = "notes"},
        {.id = "garden.prints", .effects = {set(footprints, true)}, .to = "notes"},
        {.id = "garden.vial", .effects = {set(vial, true)}, .to = "notes"},
        {.id = "bedroom", .effects = {set(markers, true)}, .random = {
            {.weight = 3, .to = "notes"},
            {.effects = {subtract(heir, 1)}, .to = "bedroom.seen"},
        }},
        {.id = "bedroom.seen", .call = "complaint", .to = "notes"},
        {.id = "surgery", .choices = {
            {.id = "surgery.warrant", .when = has("warrant"), .effects = {add(alarm, 1)}, .to = "surgery.boots"},
            {.id = "surgery.window", .to = following},
            {.id = "surgery.leave", .to = end_conversation},
        }},
        {.id = "surgery.climb", .random = {{.to = "surgery.boots"}, {.to = "surgery.caught"}}},
        {.id = "surgery.caught", .effects = {set(doctor, 0), add(alarm, 2)}, .call = "complaint", .to = "notes"},
        {.id = "surgery.boots", .effects = {set(boots, true)}, .to = "notes"},

        {.id = "chemist", .speaker = "chemist", .choices = {
            {.id = "chemist.send", .when = has("glass") && shillings >= 4,
             .effects = {take("glass"), subtract(shillings, 4)}, .to = "chemist.sent"},
            {.id = "chemist.favour", .when = has("glass") && shillings < 4,
             .effects = {take("glass"), advance_time()}, .to = "chemist.sent"},
            {.id = "chemist.result", .when = at_stage("analysis.sent") && day >= lab_ready, .to = "chemist.result"},
            {.id = "chemist.book", .when = (morphine || vial) && !poison_book, .to = "chemist.book"},
            {.id = "chemist.leave", .to = end_conversation},
        }},
        {.id = "chemist.sent", .speaker = "chemist",
         .effects = {set_stage("analysis.sent"), set(lab_ready, day), add(lab_ready, 2)}, .to = "notes"},
        {.id = "chemist.result", .speaker = "chemist",
         .effects = {set(morphine, true), set_stage("analysis.read"), add(standing, 1)}, .to = "chemist"},
        {.id = "chemist.book", .speaker = "chemist", .effects = {set(poison_book, true)}, .to = "notes"},
        {.id = "post", .choices = {
            {.id = "post.wire", .when = burnt_letter && ledger && shillings >= 2, .once = true,
             .effects = {subtract(shillings, 2), set(wire_ready, day), add(wire_ready, 1)}, .to = "notes"},
            {.id = "post.reply", .when = chosen("post.wire") && day >= wire_ready && !struck_off, .to = "post.reply"},
            {.id = "post.magistrate", .when = morphine && standing >= 3 && !has("warrant"), .to = "post.warrant"},
            {.id = "post.leave", .to = end_conversation},
        }},
        {.id = "post.reply", .effects = {set(struck_off, true)}, .to = "post"},
        {.id = "post.warrant", .effects = {give("warrant")}, .to = "notes"},
        {.id = "landlord", .speaker = "landlord", .choices = {
            {.id = "landlord.brandy", .when = shillings >= 3 && !has("brandy"),
             .effects = {subtract(shillings, 3), give("brandy")}, .to = "landlord"},
            {.id = "landlord.round", .when = evening && doctor_alibi && !gig_seen && shillings >= 2,
             .effects = {subtract(shillings, 2)}, .to = "landlord.ostler"},
            {.id = "landlord.leave", .to = end_conversation},
        }},
        {.id = "landlord.ostler", .effects = {set(gig_seen, true)}, .to = "notes"},

        {.id = "notebook", .choices = {
            {.id = "deduce.means", .when = !means && morphine && poison_book && (vial || (pupils && weak_heart)),
             .effects = {set(means, true)}, .to = following},
            {.id = "deduce.motive", .when = !motive && ledger && struck_off,
             .effects = {set(motive, true)}, .to = following},
            {.id = "deduce.opportunity",
             .when = !opportunity && stopped_clock && gig_seen && (late_caller || (footprints && boots)),
             .effects = {set(opportunity, true)}, .to = following},
            {.id = "notebook.close", .to = end_conversation},
        }},
        {.id = "notebook.click", .cues = {"sound.insight"}, .to = "notebook"},
    },
    .invariants = {
        {.id = "no_result_without_sample", .holds = !morphine || (dregs && !has("glass"))},
        {.id = "motive_comes_from_the_safe", .holds = !motive || new_will},
    },
};

extern constinit const Module suspects = {
    .id = "suspects",
    .variables = {widow, heir, doctor, butler, maid, widow_calm, nightcap, quarrel, garden_door, late_caller,
                  wedding_year, affair, weak_heart, doctor_alibi, heir_alibi},
    .characters = {{.id = "widow"}, {.id = "heir"}, {.id = "doctor"}, {.id = "butler"}, {.id = "maid"}},
    .quests = {
        {.id = "witness", .stages = {
            {.id = "witness.frightened"},
            {.id = "witness.safe", .outcome = Outcome::completed},
            {.id = "witness.fled", .outcome = Outcome::failed},
        }},
        {.id = "debts", .stages = {
            {.id = "debts.admitted"},
            {.id = "debts.cleared", .outcome = Outcome::completed},
            {.id = "debts.bolted", .outcome = Outcome::failed},
        }},
    },
    .interactions = {
        {.id = "talk.widow", .when = !funeral && ((at(garden) && morning) || (at(hall) && afternoon)), .to = "widow"},
        {.id = "talk.heir", .when = !failed("debts") && ((at(garden) && afternoon) || (at(inn) && evening)), .to = "heir"},
        {.id = "talk.doctor", .when = !funeral && alarm < 5 && ((at(surgery) && !on_rounds && !evening) ||
                                      (at(hall) && on_rounds && (on("tue") || on("fri")))), .to = "doctor"},
        {.id = "talk.butler", .when = !funeral && ((at(hall) && morning) || (at(kitchen) && !morning)), .to = "butler"},
        {.id = "talk.maid", .when = !maid_is_gone && ((at(kitchen) && morning) || (at(street) && on("wed") && afternoon) ||
                                    (at(study) && during("h16"))), .to = "maid"},
        {.id = "talk.funeral", .when = at(street) && funeral, .once = true, .to = "funeral"},
        {.id = "auto.maid_flees", .when = at_stage("witness.frightened") && (day >= 6 || alarm >= 3 || maid == 0),
         .automatic = true, .to = "maid.gone"},
        {.id = "auto.heir_bolts", .when = at_stage("debts.admitted") && (day >= 6 || heir == 0),
         .automatic = true, .to = "heir.gone"},
    },
    .nodes = {
        {.id = "funeral", .cues = {"music.bell"}, .effects = {add(widow, 1), add(butler, 1)}, .to = "notes"},
        {.id = "rebuff", .to = end_conversation},

        {.id = "widow", .branch = {{.when = widow == 0 || day < widow_calm, .to = "rebuff"}, {.to = following}}},
        {.id = "widow.menu", .speaker = "widow", .choices = {
            {.id = "widow.condole", .once = true, .effects = {add(widow, 1)}, .to = "notes"},
            {.id = "widow.marriage", .when = widow >= 3 && !wedding_year, .to = "widow.wedding"},
            {.id = "widow.letter", .when = burnt_letter && !affair, .to = "widow.letter"},
            {.id = "widow.will", .when = new_will, .once = true, .to = "widow.will"},
            {.id = "widow.leave", .to = end_conversation},
        }},
        {.id = "widow.wedding", .speaker = "widow", .effects = {set(wedding_year, true)}, .to = "notes"},
        {.id = "widow.letter", .speaker = "widow", .choices = {
            {.id = "widow.gently", .when = widow >= 4, .shown = always, .to = "widow.affair"},
            {.id = "widow.press", .effects = {subtract(widow, 2), set(widow_calm, day), add(widow_calm, 2)},
             .to = "widow.tears"},
            {.id = "widow.drop", .to = "widow.menu"},
        }},
        {.id = "widow.tears", .speaker = "widow", .call = "complaint", .to = following},
        {.id = "widow.affair", .speaker = "widow", .effects = {set(affair, true)}, .to = "notes"},
        {.id = "widow.will", .speaker = "widow", .effects = {add(widow, 1)}, .to = "notes"},

        {.id = "heir", .branch = {{.when = heir == 0, .to = "rebuff"}, {.to = following}}},
        {.id = "heir.menu", .speaker = "heir", .choices = {
            {.id = "heir.drink", .when = has("brandy"), .effects = {take("brandy"), add(heir, 2)}, .to = "notes"},
            {.id = "heir.quarrel", .when = quarrel, .once = true, .effects = {subtract(heir, 1)}, .to = "heir.bluster"},
            {.id = "heir.markers", .when = markers && !started("debts"), .to = "heir.debts"},
            {.id = "heir.night", .when = at_stage("debts.admitted") && heir >= 3, .to = "heir.alibi"},
            {.id = "heir.threaten", .when = at_stage("debts.admitted"), .effects = {subtract(heir, 2)}, .to = "heir.bluster"},
            {.id = "heir.leave", .to = end_conversation},
        }},
        {.id = "heir.bluster", .speaker = "heir", .to = "notes"},
        {.id = "heir.debts", .speaker = "heir", .effects = {set_stage("debts.admitted")}, .to = "notes"},
        {.id = "heir.alibi", .speaker = "heir", .effects = {set(heir_alibi, true), set_stage("debts.cleared")}, .to = "notes"},
        {.id = "heir.gone", .speaker = "sergeant", .effects = {set_stage("debts.bolted")}, .call = "complaint",
         .to = end_conversation},

        {.id = "doctor", .branch = {{.when = doctor == 0, .to = "rebuff"}, {.to = following}}},
        {.id = "doctor.menu", .speaker = "doctor", .choices = {
            {.id = "doctor.cause", .when = !weak_heart, .to = "doctor.heart"},
            {.id = "doctor.night", .when = stopped_clock && doctor >= 2 && !doctor_alibi, .to = "doctor.alibi"},
            {.id = "doctor.morphine", .when = morphine, .once = true,
             .effects = {subtract(doctor, 1), add(alarm, 1)}, .to = "doctor.cold"},
            {.id = "doctor.ledger", .when = ledger, .once = true,
             .effects = {subtract(doctor, 2), add(alarm, 2)}, .to = "doctor.cold"},
            {.id = "doctor.leave", .to = end_conversation},
        }},
        {.id = "doctor.heart", .speaker = "doctor", .effects = {set(weak_heart, true)}, .to = "notes"},
        {.id = "doctor.alibi", .speaker = "doctor", .effects = {set(doctor_alibi, true)}, .to = "notes"},
        {.id = "doctor.cold", .speaker = "doctor", .to = "notes"},

        {.id = "butler", .branch = {{.when = butler == 0, .to = "rebuff"}, {.to = following}}},
        {.id = "butler.menu", .speaker = "butler", .choices = {
            {.id = "butler.routine", .when = dregs && !nightcap, .to = "butler.nightcap"},
            {.id = "butler.family", .when = butler >= 3 && !quarrel, .to = "butler.quarrel"},
            {.id = "butler.doors", .when = nightcap && butler >= 2 && !garden_door, .to = "butler.door"},
            {.id = "butler.tip", .when = shillings >= 2, .once = true,
             .effects = {subtract(shillings, 2), subtract(butler, 1)}, .to = "butler.offended"},
            {.id = "butler.blame", .when = nightcap && morphine, .once = true,
             .effects = {subtract(butler, 3), subtract(maid, 1)}, .to = "butler.offended"},
            {.id = "butler.leave", .to = end_conversation},
        }},
        {.id = "butler.nightcap", .speaker = "butler", .effects = {set(nightcap, true), add(butler, 1)}, .to = "notes"},
        {.id = "butler.quarrel", .speaker = "butler", .effects = {set(quarrel, true)}, .to = "notes"},
        {.id = "butler.door", .speaker = "butler", .effects = {set(garden_door, true), give("glasshouse_key")}, .to = "notes"},
        {.id = "butler.offended", .speaker = "butler", .to = "notes"},

        {.id = "maid", .branch = {{.when = maid == 0, .to = "rebuff"}, {.to = following}}},
        {.id = "maid.menu", .speaker = "maid", .choices = {
            {.id = "maid.tea", .once = true, .effects = {add(maid, 1)}, .to = "notes"},
            {.id = "maid.basket", .when = at(street), .once = true, .effects = {add(maid, 2)}, .to = "notes"},
            {.id = "maid.door", .when = garden_door && !started("witness"), .to = "maid.afraid"},
            {.id = "maid.fare", .when = at_stage("witness.frightened") && shillings >= 4, .once = true,
             .effects = {subtract(shillings, 4), add(maid, 1)}, .to = "maid.menu"},
            {.id = "maid.promise", .when = at_stage("witness.frightened") && maid >= 3, .to = "maid.tells"},
            {.id = "maid.bully", .when = at_stage("witness.frightened"), .effects = {subtract(maid, 2)}, .to = "notes"},
            {.id = "maid.leave", .to = end_conversation},
        }},
        {.id = "maid.afraid", .speaker = "maid", .effects = {set_stage("witness.frightened")}, .to = "notes"},
        {.id = "maid.tells", .speaker = "maid", .effects = {set(late_caller, true), set_stage("witness.safe")}, .to = "notes"},
        {.id = "maid.gone", .speaker = "sergeant", .effects = {set_stage("witness.fled")}, .to = end_conversation},
    },
    .invariants = {{.id = "only_a_safe_witness_talks", .holds = !late_caller || completed("witness")}},
};

extern constinit const Module bystanders = {
    .id = "bystanders",
    .characters = {{.id = "cook"}, {.id = "vicar"}},
    .interactions = {
        {.id = "talk.cook", .when = at(kitchen) && !funeral && !evening, .to = "cook"},
        {.id = "talk.vicar", .when = at(street) && (during("h08") || evening) && !funeral, .to = "vicar"},
    },
    .nodes = {
        {.id = "cook", .speaker = "cook", .choices = {
            {.id = "cook.gossip", .to = following},
            {.id = "cook.key", .when = nightcap && butler < 2 && !garden_door, .to = "cook.key"},
            {.id = "cook.good_word", .when = maid == 0 && !maid_is_gone, .once = true, .to = "cook.good_word"},
            {.id = "cook.leave", .to = end_conversation},
        }},
        {.id = "cook.gossip", .random = {
            {.weight = 2, .to = "cook.prices"},
            {.to = "cook.shouting"},
            {.to = "cook.tramp"},
        }},
        {.id = "cook.prices", .speaker = "cook", .to = "notes"},
        {.id = "cook.shouting", .speaker = "cook", .effects = {set(quarrel, true)}, .to = "notes"},
        {.id = "cook.tramp", .speaker = "cook", .to = "notes"},
        {.id = "cook.key", .speaker = "cook", .effects = {set(garden_door, true), give("glasshouse_key")}, .to = "notes"},
        {.id = "cook.good_word", .speaker = "cook", .effects = {add(maid, 1)}, .to = "notes"},
        {.id = "vicar", .speaker = "vicar", .choices = {
            {.id = "vicar.register", .when = standing >= 3 && !wedding_year, .to = "vicar.register"},
            {.id = "vicar.roof", .when = shillings >= 5, .once = true, .effects = {subtract(shillings, 5)}, .to = "vicar.thanks"},
            {.id = "vicar.leave", .to = end_conversation},
        }},
        {.id = "vicar.register", .speaker = "vicar", .effects = {set(wedding_year, true)}, .to = "notes"},
        {.id = "vicar.thanks", .speaker = "vicar", .effects = {add(standing, 1)}, .to = "notes"},
    },
};

extern constinit const Module inquest = {
    .id = "inquest",
    .variables = {accused, weight},
    .characters = {{.id = "coroner"}},
    .quests = {{.id = "murder", .stages = {
        {.id = "murder.open"},
        {.id = "murder.solved", .outcome = Outcome::completed},
        {.id = "murder.unsolved", .outcome = Outcome::failed},
    }}},
    .interactions = {
        {.id = "auto.sunday", .when = day >= 7, .automatic = true, .to = "inquest"},
        {.id = "call.coroner", .when = at(inn) && day >= 4 && morphine, .to = "inquest"},
    },
    .nodes = {
        {.id = "inquest", .speaker = "coroner", .cues = {"music.inquest"}, .effects = {move_to(inn)}, .to = following},
        {.id = "inquest.name", .choices = {
            {.id = "accuse.doctor", .when = poison_book || ledger || gig_seen, .effects = {set(accused, "doctor")}, .to = "evidence"},
            {.id = "accuse.heir", .when = (quarrel || markers) && !heir_alibi, .effects = {set(accused, "heir")}, .to = "evidence"},
            {.id = "accuse.widow", .when = affair || new_will, .effects = {set(accused, "widow")}, .to = "evidence"},
            {.id = "accuse.butler", .when = nightcap, .effects = {set(accused, "butler")}, .to = "evidence"},
            {.id = "accuse.nobody", .to = "ending.natural_causes"},
        }},
        {.id = "evidence", .speaker = "coroner", .choices = {
            {.id = "show.means", .when = means && accused == "doctor", .once = true, .effects = {add(weight, 3)}, .to = following},
            {.id = "show.motive", .when = motive && accused == "doctor", .once = true, .effects = {add(weight, 3)}, .to = following},
            {.id = "show.opportunity", .when = opportunity && accused == "doctor", .once = true,
             .effects = {add(weight, 3)}, .to = following},
            {.id = "show.maid", .when = completed("witness") && accused == "doctor", .once = true,
             .effects = {add(weight, 1)}, .to = following},
            {.id = "show.analysis", .when = morphine, .once = true, .effects = {add(weight, 1)}, .to = following},
            {.id = "show.will", .when = new_will && (accused == "heir" || accused == "widow"), .once = true,
             .effects = {add(weight, 3)}, .to = following},
            {.id = "show.flight", .when = failed("debts") && accused == "heir", .once = true,
             .effects = {add(weight, 3)}, .to = following},
            {.id = "show.affair", .when = affair && accused == "widow", .once = true, .effects = {add(weight, 3)}, .to = following},
            {.id = "show.rest", .to = "verdict"},
        }},
        {.id = "evidence.murmur", .to = "evidence"},
        {.id = "verdict", .branch = {
            {.when = weight < 7, .to = "ending.laughed_out"},
            {.when = accused != "doctor", .to = "ending.wrong_neck"},
            {.when = alarm >= 5, .to = "ending.boat_train"},
            {.when = weight >= 11 && heir_alibi, .to = "ending.confession"},
            {.to = "ending.committed"},
        }},
        {.id = "ending.confession", .speaker = "doctor", .effects = {set_stage("murder.solved")}, .to = end_story},
        {.id = "ending.committed", .speaker = "coroner", .effects = {set_stage("murder.solved")}, .to = end_story},
        {.id = "ending.boat_train", .speaker = "sergeant", .to = "unsolved"},
        {.id = "ending.wrong_neck", .speaker = "coroner", .to = "unsolved"},
        {.id = "ending.laughed_out", .speaker = "coroner", .to = "unsolved"},
        {.id = "ending.natural_causes", .speaker = "coroner", .to = "unsolved"},
        {.id = "ending.dismissed", .speaker = "sergeant", .to = "unsolved"},
        {.id = "unsolved", .effects = {set_stage("murder.unsolved")}, .to = end_story},
    },
    .invariants = {{.id = "only_the_guilty_close_the_case", .holds = !completed("murder") || accused == "doctor"}},
    .goals = {
        {.id = "confession", .reach = visited("ending.confession")},
        {.id = "whole_case", .reach = case_is_made, .open_while = day == 1 && during("h08") && shillings >= 9},
        {.id = "poison_named", .reach = morphine, .open_while = day == 1 && standing >= 2},
        {.id = "miscarriage", .reach = visited("ending.wrong_neck")},
    },
};

constinit const Story story = {
    .id = "inquest",
    .start = "arrival",
    .location = hall,
    .periods = {"h08", "h10", "h12", "h14", "h16", "h18"},
    .weekdays = {"mon", "tue", "wed", "thu", "fri", "sat", "sun"},
    .modules = {&week, &searches, &suspects, &bystanders, &inquest},
};

int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }
