// A school year of 200 days: five stats, stress, money, four exams, three clubs and four routes.
// Graduation day picks one of nine endings, unless expulsion or burnout comes first.
#include <plotproof/authoring.hpp>
#include <plotproof/gate.hpp>

using namespace plotproof::authoring;

constexpr Variable player_name{"player.name", ""};
constexpr Variable summer_pack{"dlc.summer_pack", false, {.host = true}};

constexpr Variable academics{"stat.academics", 20, {.min = 0, .max = 999, .clamped = true}};
constexpr Variable arts{"stat.arts", 20, {.min = 0, .max = 999, .clamped = true}};
constexpr Variable fitness{"stat.fitness", 20, {.min = 0, .max = 999, .clamped = true}};
constexpr Variable charm{"stat.charm", 20, {.min = 0, .max = 999, .clamped = true}};
constexpr Variable grit{"stat.grit", 20, {.min = 0, .max = 999, .clamped = true}};
constexpr Variable stress{"stress", 0, {.min = 0, .max = 100, .clamped = true}};
constexpr Variable money{"money", 50, {.min = 0, .max = 50000}};
constexpr Variable demerits{"demerits", 0, {.min = 0, .max = 12, .clamped = true}};
constexpr Variable collapses{"collapses", 0, {.min = 0, .max = 3}};
constexpr Variable next_allowance{"allowance.next", 7};
constexpr Variable next_spa{"spa.next", 0};
constexpr Variable next_date{"date.next", 0};

constexpr Variable pass_mark{"exam.pass_mark", 0};
constexpr Variable score{"exam.score", 0};
constexpr Variable exams_passed{"exam.passed", 0, {.min = 0, .max = 4}};

constexpr Variable club{"club", "none"};
constexpr Variable painting{"art.painting", 0, {.min = 0, .max = 8, .clamped = true}};
constexpr Variable preparations{"council.preparations", 0, {.min = 0, .max = 30, .clamped = true}};
constexpr Variable hired{"cafe.hired", false};
constexpr Variable shifts{"cafe.shifts", 0};

constexpr Variable partner{"partner", "none"};
constexpr Variable lonely_after{"partner.lonely_after", 0};
constexpr Variable quarrels{"partner.quarrels", 0, {.min = 0, .max = 3, .clamped = true}};
constexpr Variable aoi{"aoi.affection", 0, {.min = 0, .max = 100, .clamped = true}};
constexpr Variable ren{"ren.affection", 0, {.min = 0, .max = 100, .clamped = true}};
constexpr Variable mei{"mei.affection", 0, {.min = 0, .max = 100, .clamped = true}};
constexpr Variable kai{"kai.affection", 0, {.min = 0, .max = 100, .clamped = true}};

constexpr int all_round = 500;

constexpr auto weekend = on("sat") || on("sun");
constexpr auto class_time = !weekend && during("morning");
constexpr auto free_time = !class_time;
constexpr auto after_school = !weekend && during("afternoon");
constexpr auto single = partner == "none";

extern constinit const Module calendar = {
    .id = "calendar",
    .variables = {player_name, summer_pack, academics, arts, fitness, charm, grit, stress, money,
                  demerits, collapses, next_allowance, pass_mark, score, exams_passed},
    .characters = {{.id = "teacher"}, {.id = "mother"}, {.id = "nurse"}},
    .quests = {{.id = "scholarship", .stages = {
        {.id = "scholarship.applied"},
        {.id = "scholarship.won", .outcome = Outcome::completed},
        {.id = "scholarship.lost", .outcome = Outcome::failed},
    }}},
    .interactions = {
        {.id = "event.allowance", .when = day >= next_allowance, .automatic = true,
         .effects = {add(next_allowance, 7)}, .to = "allowance"},
        {.id = "event.collapse", .when = stress >= 100, .automatic = true,
         .effects = {add(collapses, 1)}, .to = "collapse"},
        {.id = "event.exam1", .when = day >= 47, .once = true, .automatic = true,
         .effects = {set(pass_mark, 150)}, .to = "exam.day"},
        {.id = "event.exam2", .when = day >= 96, .once = true, .automatic = true,
         .effects = {set(pass_mark, 320)}, .to = "exam.day"},
        {.id = "event.exam3", .when = day >= 145, .once = true, .automatic = true,
         .effects = {set(pass_mark, 500)}, .to = "exam.day"},
        {.id = "event.exam4", .when = day >= 194, .once = true, .automatic = true,
         .effects = {set(pass_mark, 700)}, .to = "exam.finals"},
        {.id = "event.expulsion", .when = demerits >= 12, .automatic = true, .to = "ending.expelled"},

        {.id = "class.attend", .when = class_time,
         .effects = {add(academics, 3), add(stress, 2), advance_time()}, .to = "class"},
        {.id = "class.skip", .when = class_time,
         .effects = {subtract(stress, 10), advance_time()}, .to = "truant"},
        {.id = "office.apply", .when = after_school && day <= 40 && academics >= 80, .once = true,
         .to = "office.application"},
        {.id = "office.detention", .when = after_school && demerits > 0,
         .effects = {subtract(demerits, 1), add(stress, 6), advance_time()}, .to = "office.detention"},
        {.id = "trip.beach", .when = summer_pack && on("sat") && during("morning") && day >= 60 && day <= 90,
         .once = true, .effects = {set(stress, 0), add(charm, 15), advance_time(5)}, .to = "beach"},
    },
    .nodes = {
        {.id = "prologue", .speaker = "teacher", .cues = {"music.spring"}, .to = following},
        {.id = "prologue.name", .input = player_name, .to = following},
        {.id = "prologue.past", .choices = {
            {.id = "prologue.bookworm", .effects = {add(academics, 30)}, .to = end_conversation},
            {.id = "prologue.runner", .effects = {add(fitness, 30)}, .to = end_conversation},
            {.id = "prologue.heir", .effects = {add(money, 200)}, .to = end_conversation},
        }},

        {.id = "class", .random = {
            {.weight = 12, .to = end_conversation},
            {.weight = 2, .to = "class.question"},
            {.weight = 1, .effects = {add(stress, 4)}, .to = "class.quiz"},
        }},
        {.id = "class.question", .speaker = "teacher", .choices = {
            {.id = "class.answer", .when = academics >= 100, .shown = always,
             .effects = {add(academics, 2)}, .to = end_conversation},
            {.id = "class.joke", .effects = {add(charm, 2)}, .to = end_conversation},
        }},
        {.id = "class.quiz", .speaker = "teacher", .to = end_conversation},
        {.id = "truant", .random = {
            {.weight = 2, .to = "truant.roof"},
            {.weight = 1, .effects = {add(demerits, 1)}, .to = "truant.caught"},
        }},
        {.id = "truant.roof", .to = end_conversation},
        {.id = "truant.caught", .speaker = "teacher", .to = end_conversation},
        {.id = "office.application", .speaker = "teacher", .effects = {set_stage("scholarship.applied")},
         .to = end_conversation},
        {.id = "office.detention", .to = end_conversation},
        {.id = "beach", .cues = {"music.summer"}, .to = end_conversation},

        {.id = "allowance", .branch = {
            {.when = demerits >= 6, .to = "allowance.withheld"},
            {.when = exams_passed >= 2, .effects = {add(money, 35)}, .to = end_conversation},
            {.effects = {add(money, 20)}, .to = end_conversation},
        }},
        {.id = "allowance.withheld", .speaker = "mother", .to = end_conversation},
        {.id = "collapse", .branch = {
            {.when = collapses >= 3, .to = "ending.burnout"},
            {.to = "collapse.bed"},
        }},
        {.id = "collapse.bed", .speaker = "nurse",
         .effects = {set(stress, 40), subtract(fitness, 20), advance_time(9)}, .to = end_conversation},

        {.id = "exam.day", .speaker = "teacher", .call = "exam", .to = end_conversation},
        {.id = "exam.finals", .speaker = "teacher", .call = "exam", .to = following},
        {.id = "exam.board", .branch = {
            {.when = at_stage("scholarship.applied"), .effects = {set_stage("scholarship.won")},
             .to = "exam.letter"},
            {.to = end_conversation},
        }},
        {.id = "exam.letter", .speaker = "mother", .to = end_conversation},
        {.id = "exam", .effects = {set(score, academics), advance_time(2)}, .branch = {
            {.when = stress >= 70, .effects = {subtract(score, 40)}, .to = following},
            {.when = has("amulet"), .effects = {take("amulet"), add(score, 20)}, .to = following},
            {.to = following},
        }},
        {.id = "exam.paper", .random = {
            {.weight = 1, .effects = {add(score, 15)}, .to = following},
            {.weight = 3, .to = following},
            {.weight = 1, .effects = {subtract(score, 15)}, .to = following},
        }},
        {.id = "exam.marks", .branch = {
            {.when = score >= pass_mark, .to = "exam.pass"},
            {.when = at_stage("scholarship.applied"), .effects = {set_stage("scholarship.lost")},
             .to = "exam.fail"},
            {.to = "exam.fail"},
        }},
        {.id = "exam.pass", .effects = {add(exams_passed, 1), subtract(stress, 15)}, .to = return_to_caller},
        {.id = "exam.fail", .effects = {add(stress, 15)}, .to = return_to_caller},
    },
    .invariants = {{.id = "scholarship_is_earned", .holds = !completed("scholarship") || exams_passed == 4}},
};

extern constinit const Module leisure = {
    .id = "leisure",
    .variables = {next_spa, hired, shifts},
    .characters = {{.id = "clerk"}, {.id = "owner"}},
    .items = {{.id = "textbook"}, {.id = "shoes"}, {.id = "canvas"}, {.id = "amulet"},
              {.id = "sweets", .limit = 5}, {.id = "ticket", .limit = 2}},
    .interactions = {
        {.id = "free.study", .when = free_time, .effects = {add(stress, 6), advance_time()}, .to = "study"},
        {.id = "free.sketch", .when = free_time,
         .effects = {add(arts, 6), add(stress, 4), advance_time()}, .to = end_conversation},
        {.id = "free.jog", .when = free_time,
         .effects = {add(fitness, 6), add(grit, 2), add(stress, 5), advance_time()}, .to = end_conversation},
        {.id = "free.town", .when = free_time,
         .effects = {add(charm, 6), add(stress, 3), advance_time()}, .to = "town"},
        {.id = "free.rest", .when = free_time, .effects = {subtract(stress, 25), advance_time()},
         .to = end_conversation},
        {.id = "free.spa", .when = weekend && money >= 40 && day >= next_spa, .shown = weekend,
         .effects = {subtract(money, 40), set(next_spa, day), add(next_spa, 14), advance_time()}, .to = "spa"},
        {.id = "free.shop", .when = free_time && !during("evening"), .to = "shop"},
        {.id = "cafe.apply", .when = after_school && !hired && charm >= 60, .to = "cafe.interview"},
        {.id = "cafe.work", .when = hired && free_time && !on("sun"),
         .effects = {add(grit, 5), add(stress, 8), add(shifts, 1), advance_time()}, .to = "cafe.shift"},
    },
    .nodes = {
        {.id = "study", .branch = {
            {.when = has("textbook"), .effects = {add(academics, 7)}, .to = end_conversation},
            {.effects = {add(academics, 5)}, .to = end_conversation},
        }},
        {.id = "town", .random = {
            {.weight = 10, .to = end_conversation},
            {.weight = 1, .to = "town.wallet"},
            {.weight = 1, .effects = {add(stress, 5)}, .to = "town.rain"},
        }},
        {.id = "town.wallet", .choices = {
            {.id = "town.hand_in", .effects = {add(grit, 2)}, .to = end_conversation},
            {.id = "town.keep", .effects = {add(money, 30), add(stress, 5)}, .to = end_conversation},
        }},
        {.id = "town.rain", .to = end_conversation},
        {.id = "spa", .effects = {subtract(stress, 60), add(charm, 4)}, .to = end_conversation},
        {.id = "shop", .speaker = "clerk", .choices = {
            {.id = "shop.textbook", .when = money >= 120 && !has("textbook"),
             .effects = {subtract(money, 120), give("textbook")}, .to = "shop"},
            {.id = "shop.shoes", .when = money >= 150 && !has("shoes"),
             .effects = {subtract(money, 150), give("shoes")}, .to = "shop"},
            {.id = "shop.canvas", .when = money >= 60 && !has("canvas"),
             .effects = {subtract(money, 60), give("canvas")}, .to = "shop"},
            {.id = "shop.amulet", .when = money >= 25 && !has("amulet"),
             .effects = {subtract(money, 25), give("amulet")}, .to = "shop"},
            {.id = "shop.sweets", .when = money >= 15 && count("sweets") < 5,
             .effects = {subtract(money, 15), give("sweets")}, .to = "shop"},
            {.id = "shop.ticket", .when = money >= 30 && count("ticket") < 2,
             .effects = {subtract(money, 30), give("ticket")}, .to = "shop"},
            {.id = "shop.leave", .to = end_conversation},
        }},
        {.id = "cafe.interview", .speaker = "owner", .effects = {set(hired, true), advance_time()},
         .to = end_conversation},
        {.id = "cafe.shift", .branch = {
            {.when = stress >= 90, .effects = {add(money, 10)}, .to = "cafe.spill"},
            {.when = shifts == 30, .effects = {add(money, 100)}, .to = "cafe.raise"},
            {.when = shifts > 30, .effects = {add(money, 40)}, .to = end_conversation},
            {.effects = {add(money, 25)}, .to = end_conversation},
        }},
        {.id = "cafe.spill", .speaker = "owner", .to = end_conversation},
        {.id = "cafe.raise", .speaker = "owner", .to = end_conversation},
    },
};

extern constinit const Module clubs = {
    .id = "clubs",
    .variables = {club, painting, preparations},
    .characters = {{.id = "coach"}},
    .quests = {
        {.id = "regionals", .stages = {
            {.id = "regionals.training"},
            {.id = "regionals.won", .outcome = Outcome::completed},
            {.id = "regionals.lost", .outcome = Outcome::failed},
        }},
        {.id = "exhibition", .stages = {
            {.id = "exhibition.painting"},
            {.id = "exhibition.submitted"},
            {.id = "exhibition.prize", .outcome = Outcome::completed},
            {.id = "exhibition.missed", .outcome = Outcome::failed},
        }},
        {.id = "festival", .stages = {
            {.id = "festival.planning"},
            {.id = "festival.triumph", .outcome = Outcome::completed},
            {.id = "festival.flop", .outcome = Outcome::failed},
        }},
    },
    .interactions = {
        {.id = "club.board", .when = after_school && club == "none" && day <= 125, .to = "club.board"},
        {.id = "club.quit", .when = after_school && club != "none", .to = "club.quit"},
        {.id = "club.track", .when = after_school && club == "track" && (on("tue") || on("thu")),
         .effects = {add(fitness, 9), add(grit, 3), add(stress, 7), advance_time()}, .to = "track.practice"},
        {.id = "club.art", .when = after_school && club == "art" && (on("mon") || on("wed")),
         .effects = {add(arts, 9), add(stress, 4), advance_time()}, .to = "art.room"},
        {.id = "club.council", .when = after_school && club == "council" && (on("wed") || on("fri")),
         .effects = {add(charm, 7), add(grit, 3), add(stress, 6), advance_time()}, .to = "council.meeting"},
        {.id = "event.festival", .when = day >= 111, .once = true, .automatic = true, .to = "festival"},
        {.id = "event.regionals", .when = day >= 160 && at_stage("regionals.training"), .automatic = true,
         .to = "track.race"},
        {.id = "event.exhibition", .when = day >= 174 && started("exhibition") && !failed("exhibition"),
         .once = true, .automatic = true, .to = "art.jury"},
    },
    .nodes = {
        {.id = "club.board", .choices = {
            {.id = "club.join_track", .when = fitness >= 50, .shown = always, .once = true,
             .effects = {set(club, "track"), set_stage("regionals.training")}, .to = "club.welcome"},
            {.id = "club.join_art", .once = true,
             .effects = {set(club, "art"), set_stage("exhibition.painting")}, .to = "club.welcome"},
            {.id = "club.join_council", .when = demerits == 0 && day <= 90, .once = true,
             .effects = {set(club, "council"), set_stage("festival.planning")}, .to = "club.welcome"},
            {.id = "club.not_now", .to = end_conversation},
        }},
        {.id = "club.welcome", .effects = {advance_time()}, .to = end_conversation},
        {.id = "club.quit", .effects = {set(club, "none"), subtract(grit, 20)}, .branch = {
            {.when = at_stage("regionals.training"), .effects = {set_stage("regionals.lost")}, .to = following},
            {.when = at_stage("exhibition.painting"), .effects = {set_stage("exhibition.missed")}, .to = following},
            {.when = at_stage("festival.planning"), .effects = {set_stage("festival.flop")}, .to = following},
            {.to = following},
        }},
        {.id = "club.farewell", .to = end_conversation},

        {.id = "track.practice", .random = {
            {.weight = 9, .effects = {add(ren, 1)}, .to = end_conversation},
            {.weight = 1, .effects = {subtract(fitness, 12)}, .to = "track.sprain"},
        }},
        {.id = "track.sprain", .speaker = "coach", .to = end_conversation},
        {.id = "track.race", .effects = {advance_time(2)}, .branch = {
            {.when = fitness >= 750 || (fitness >= 650 && has("shoes")), .to = "track.gold"},
            {.when = fitness >= 550 && grit >= 300, .to = "track.photo_finish"},
            {.to = "track.beaten"},
        }},
        {.id = "track.photo_finish", .random = {{.to = "track.gold"}, {.weight = 2, .to = "track.beaten"}}},
        {.id = "track.gold", .speaker = "coach", .effects = {set_stage("regionals.won")}, .to = end_conversation},
        {.id = "track.beaten", .speaker = "coach", .effects = {set_stage("regionals.lost")}, .to = end_conversation},

        {.id = "art.room", .choices = {
            {.id = "art.paint", .when = at_stage("exhibition.painting") && has("canvas") && arts >= 250,
             .effects = {add(painting, 1)}, .to = end_conversation},
            {.id = "art.submit", .when = at_stage("exhibition.painting") && painting >= 8,
             .effects = {take("canvas"), set_stage("exhibition.submitted")}, .to = end_conversation},
            {.id = "art.chat", .effects = {add(mei, 1), subtract(stress, 4)}, .to = end_conversation},
        }},
        {.id = "art.jury", .branch = {
            {.when = at_stage("exhibition.submitted") && arts >= 650, .to = "art.prize"},
            {.to = "art.passed_over"},
        }},
        {.id = "art.prize", .effects = {set_stage("exhibition.prize"), add(money, 300)}, .to = end_conversation},
        {.id = "art.passed_over", .effects = {set_stage("exhibition.missed")}, .to = end_conversation},

        {.id = "council.meeting", .choices = {
            {.id = "council.plan", .when = at_stage("festival.planning"),
             .effects = {add(preparations, 1)}, .to = end_conversation},
            {.id = "council.donate", .when = at_stage("festival.planning") && money >= 50,
             .effects = {subtract(money, 50), add(preparations, 3)}, .to = end_conversation},
            {.id = "council.tea", .effects = {subtract(stress, 6)}, .to = end_conversation},
        }},
        {.id = "festival", .cues = {"music.festival"}, .effects = {advance_time(2)}, .branch = {
            {.when = at_stage("festival.planning") && preparations >= 24, .to = "festival.cheers"},
            {.when = at_stage("festival.planning"), .effects = {set_stage("festival.flop")}, .to = "festival.stalls"},
            {.to = "festival.stalls"},
        }},
        {.id = "festival.cheers", .effects = {set_stage("festival.triumph"), add(charm, 30)}, .to = following},
        {.id = "festival.stalls", .choices = {
            {.id = "festival.with_aoi", .when = aoi >= 30, .effects = {add(aoi, 10)}, .to = following},
            {.id = "festival.with_ren", .when = ren >= 30, .effects = {add(ren, 10)}, .to = following},
            {.id = "festival.with_mei", .when = mei >= 30, .effects = {add(mei, 10)}, .to = following},
            {.id = "festival.with_kai", .when = kai >= 30, .effects = {add(kai, 10)}, .to = following},
            {.id = "festival.alone", .to = following},
        }},
        {.id = "festival.fireworks", .effects = {subtract(stress, 20)}, .to = end_conversation},
    },
    .invariants = {{.id = "runners_are_members", .holds = !at_stage("regionals.training") || club == "track"}},
};

extern constinit const Module routes = {
    .id = "routes",
    .variables = {partner, lonely_after, quarrels, next_date, aoi, ren, mei, kai},
    .characters = {{.id = "aoi"}, {.id = "ren"}, {.id = "mei"}, {.id = "kai"}},
    .quests = {
        {.id = "aoi", .stages = {
            {.id = "aoi.met"}, {.id = "aoi.close"},
            {.id = "aoi.together", .outcome = Outcome::completed},
            {.id = "aoi.parted", .outcome = Outcome::failed},
        }},
        {.id = "ren", .stages = {
            {.id = "ren.met"}, {.id = "ren.close"},
            {.id = "ren.together", .outcome = Outcome::completed},
            {.id = "ren.parted", .outcome = Outcome::failed},
        }},
        {.id = "mei", .stages = {
            {.id = "mei.met"}, {.id = "mei.close"},
            {.id = "mei.together", .outcome = Outcome::completed},
            {.id = "mei.parted", .outcome = Outcome::failed},
        }},
        {.id = "kai", .stages = {
            {.id = "kai.met"}, {.id = "kai.close"},
            {.id = "kai.together", .outcome = Outcome::completed},
            {.id = "kai.parted", .outcome = Outcome::failed},
        }},
    },
    .interactions = {
        {.id = "meet.aoi", .when = after_school && !on("wed") && !failed("aoi"),
         .effects = {advance_time()}, .to = "aoi"},
        {.id = "meet.ren", .when = during("evening") && (on("tue") || on("thu") || on("sat")) && !failed("ren"),
         .effects = {advance_time()}, .to = "ren"},
        {.id = "meet.mei", .when = weekend && !during("evening") && arts >= 80 && !failed("mei"),
         .effects = {advance_time()}, .to = "mei"},
        {.id = "meet.kai", .when = during("evening") && !weekend && hired && !failed("kai"),
         .effects = {advance_time()}, .to = "kai"},
        {.id = "meet.date", .when = !single && weekend && has("ticket") && day >= next_date,
         .effects = {take("ticket"), set(next_date, day), add(next_date, 6), advance_time()}, .to = "date"},
        {.id = "event.lonely", .when = !single && day > lonely_after, .automatic = true, .to = "lonely"},
        {.id = "event.mei_leaves", .when = day >= 180 && (at_stage("mei.met") || at_stage("mei.close")),
         .automatic = true, .to = "mei.abroad"},
    },
    .nodes = {
        {.id = "aoi", .branch = {
            {.when = !started("aoi"), .to = "aoi.first"},
            {.when = at_stage("aoi.met") && aoi >= 40 && academics >= 300, .to = "aoi.secret"},
            {.when = at_stage("aoi.close") && aoi >= 85 && day >= 120, .to = "aoi.confession"},
            {.to = "aoi.library"},
        }},
        {.id = "aoi.first", .speaker = "aoi", .effects = {set_stage("aoi.met")}, .to = end_conversation},
        {.id = "aoi.library", .speaker = "aoi", .choices = {
            {.id = "aoi.read", .effects = {add(aoi, 2), add(academics, 3)}, .to = end_conversation},
            {.id = "aoi.gift", .when = has("sweets"), .effects = {take("sweets"), add(aoi, 5)}, .to = end_conversation},
        }},
        {.id = "aoi.secret", .speaker = "aoi", .choices = {
            {.id = "aoi.praise", .effects = {set_stage("aoi.close"), add(aoi, 5)}, .to = end_conversation},
            {.id = "aoi.laugh", .effects = {set_stage("aoi.parted")}, .to = end_conversation},
        }},
        {.id = "aoi.confession", .speaker = "aoi", .choices = {
            {.id = "aoi.yes", .when = single, .effects = {set(partner, "aoi"), set_stage("aoi.together")}, .to = "couple"},
            {.id = "aoi.no", .effects = {set_stage("aoi.parted")}, .to = end_conversation},
        }},

        {.id = "ren", .branch = {
            {.when = !started("ren"), .to = "ren.first"},
            {.when = at_stage("ren.met") && ren >= 40, .to = "ren.dare"},
            {.when = at_stage("ren.close") && ren >= 85 && day >= 120, .to = "ren.confession"},
            {.to = "ren.river"},
        }},
        {.id = "ren.first", .speaker = "ren", .effects = {set_stage("ren.met")}, .to = end_conversation},
        {.id = "ren.river", .speaker = "ren", .choices = {
            {.id = "ren.run", .effects = {add(ren, 3), add(fitness, 3), add(stress, 3)}, .to = end_conversation},
            {.id = "ren.gift", .when = has("sweets"), .effects = {take("sweets"), add(ren, 2)}, .to = end_conversation},
        }},
        {.id = "ren.dare", .speaker = "ren", .choices = {
            {.id = "ren.race", .when = fitness >= 350, .shown = always, .effects = {set_stage("ren.close")}, .to = end_conversation},
            {.id = "ren.back_out", .effects = {subtract(ren, 10)}, .to = end_conversation},
        }},
        {.id = "ren.confession", .speaker = "ren", .choices = {
            {.id = "ren.yes", .when = single, .effects = {set(partner, "ren"), set_stage("ren.together")}, .to = "couple"},
            {.id = "ren.no", .effects = {set_stage("ren.parted")}, .to = end_conversation},
        }},

        {.id = "mei", .branch = {
            {.when = !started("mei") && day >= 170, .to = "mei.abroad"},
            {.when = !started("mei"), .to = "mei.first"},
            {.when = at_stage("mei.met") && mei >= 45 && arts >= 300, .to = "mei.portrait"},
            {.when = at_stage("mei.close") && mei >= 90 && day >= 120, .to = "mei.confession"},
            {.to = "mei.park"},
        }},
        {.id = "mei.first", .speaker = "mei", .effects = {set_stage("mei.met")}, .to = end_conversation},
        {.id = "mei.park", .speaker = "mei", .choices = {
            {.id = "mei.draw", .effects = {add(mei, 2), add(arts, 3)}, .to = end_conversation},
            {.id = "mei.museum", .when = has("ticket"), .effects = {take("ticket"), add(mei, 7)}, .to = end_conversation},
        }},
        {.id = "mei.portrait", .speaker = "mei", .effects = {set_stage("mei.close")}, .to = end_conversation},
        {.id = "mei.confession", .speaker = "mei", .choices = {
            {.id = "mei.yes", .when = single, .effects = {set(partner, "mei"), set_stage("mei.together")}, .to = "couple"},
            {.id = "mei.no", .effects = {set_stage("mei.parted")}, .to = end_conversation},
        }},
        {.id = "mei.abroad", .effects = {set_stage("mei.parted")}, .to = end_conversation},

        {.id = "kai", .branch = {
            {.when = !started("kai"), .to = "kai.first"},
            {.when = at_stage("kai.met") && kai >= 40 && shifts >= 15, .to = "kai.debt"},
            {.when = at_stage("kai.close") && kai >= 80 && day >= 120, .to = "kai.confession"},
            {.to = "kai.closing_time"},
        }},
        {.id = "kai.first", .speaker = "kai", .effects = {set_stage("kai.met")}, .to = end_conversation},
        {.id = "kai.closing_time", .speaker = "kai", .effects = {add(kai, 3), subtract(stress, 4)}, .to = end_conversation},
        {.id = "kai.debt", .speaker = "kai", .choices = {
            {.id = "kai.lend", .when = money >= 500, .shown = always,
             .effects = {subtract(money, 500), set_stage("kai.close")}, .to = end_conversation},
            {.id = "kai.later", .to = end_conversation},
            {.id = "kai.refuse", .effects = {set_stage("kai.parted")}, .to = end_conversation},
        }},
        {.id = "kai.confession", .speaker = "kai", .choices = {
            {.id = "kai.yes", .when = single, .effects = {set(partner, "kai"), set_stage("kai.together")}, .to = "couple"},
            {.id = "kai.no", .effects = {set_stage("kai.parted")}, .to = end_conversation},
        }},

        {.id = "couple", .line = silent, .call = "walk_home", .to = end_conversation},
        {.id = "date", .effects = {subtract(stress, 30), subtract(quarrels, 1)}, .call = "walk_home", .to = end_conversation},
        {.id = "lonely", .effects = {add(quarrels, 1), add(stress, 10)}, .call = "walk_home", .to = end_conversation},
        {.id = "walk_home", .effects = {set(lonely_after, day), add(lonely_after, 14)}, .to = return_to_caller},
    },
    .invariants = {
        {.id = "aoi_is_the_only_one", .holds = !completed("aoi") || partner == "aoi"},
        {.id = "ren_is_the_only_one", .holds = !completed("ren") || partner == "ren"},
        {.id = "mei_is_the_only_one", .holds = !completed("mei") || partner == "mei"},
        {.id = "kai_is_the_only_one", .holds = !completed("kai") || partner == "kai"},
    },
};

extern constinit const Module endings = {
    .id = "endings",
    .interactions = {{.id = "event.graduation", .when = day >= 200, .automatic = true, .to = "graduation"}},
    .nodes = {
        {.id = "graduation", .speaker = "teacher", .cues = {"music.graduation"}, .to = following},
        {.id = "graduation.verdict", .branch = {
            {.when = exams_passed == 0, .to = "ending.repeat"},
            {.when = academics >= all_round && arts >= all_round && fitness >= all_round &&
                     charm >= all_round && grit >= all_round, .to = "ending.polymath"},
            {.when = completed("scholarship") && academics >= 900, .to = "ending.scholar"},
            {.when = completed("regionals") && fitness >= 850, .to = "ending.athlete"},
            {.when = completed("exhibition") && arts >= 800, .to = "ending.artist"},
            {.when = completed("festival") && charm >= 700 && exams_passed >= 2, .to = "ending.president"},
            {.when = money >= 4000 && grit >= 600, .to = "ending.cafe"},
            {.when = !single && quarrels < 2, .to = "ending.sweethearts"},
            {.to = "ending.ordinary"},
        }},
        {.id = "ending.repeat", .to = end_story},
        {.id = "ending.polymath", .to = "epilogue"},
        {.id = "ending.scholar", .to = "epilogue"},
        {.id = "ending.athlete", .to = "epilogue"},
        {.id = "ending.artist", .to = "epilogue"},
        {.id = "ending.president", .to = "epilogue"},
        {.id = "ending.cafe", .to = "epilogue"},
        {.id = "ending.sweethearts", .to = "epilogue"},
        {.id = "ending.ordinary", .to = "epilogue"},
        {.id = "ending.expelled", .speaker = "teacher", .to = end_story},
        {.id = "ending.burnout", .speaker = "nurse", .to = end_story},
        {.id = "epilogue", .branch = {
            {.when = single, .to = end_story},
            {.when = quarrels >= 3, .to = "epilogue.drifted"},
            {.to = "epilogue.together"},
        }},
        {.id = "epilogue.drifted", .to = end_story},
        {.id = "epilogue.together", .to = end_story},
    },
    .goals = {
        {.id = "polymath", .reach = visited("ending.polymath")},
        {.id = "scholar", .reach = visited("ending.scholar"), .open_while = day <= 10},
        {.id = "athlete", .reach = visited("ending.athlete")},
        {.id = "artist", .reach = visited("ending.artist")},
        {.id = "president", .reach = visited("ending.president")},
        {.id = "cafe", .reach = visited("ending.cafe")},
        {.id = "sweethearts", .reach = visited("ending.sweethearts")},
        {.id = "scholar_in_love", .reach = visited("ending.scholar") && partner == "aoi"},
        {.id = "sees_graduation", .reach = visited("graduation"), .open_while = collapses < 2 && demerits < 12},
    },
};

constinit const Story story = {
    .id = "school",
    .start = "prologue",
    .periods = {"morning", "afternoon", "evening"},
    .weekdays = {"mon", "tue", "wed", "thu", "fri", "sat", "sun"},
    .modules = {&calendar, &leisure, &clubs, &routes, &endings},
};

int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }
