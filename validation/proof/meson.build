# Never compiled along with the searches, so that it cannot come to use their code.
checker_sources = files('trusted/checker/checker.cpp')

lowering_sources = files(
  'trusted/formulas.cpp',
  'trusted/lowering/differences.cpp',
  'trusted/lowering/divisions.cpp',
  'trusted/lowering/indexes.cpp',
  'trusted/lowering/lowering.cpp',
  'trusted/lowering/story_lowerer.cpp',
  'trusted/lowering/track.cpp',
  'trusted/lowering/updates.cpp',
  'trusted/lowering/vocabulary.cpp',
  'trusted/lowering/watches.cpp',
)

search_sources = files(
  'search/archive.cpp',
  'search/atlas.cpp',
  'search/backward.cpp',
  'search/diagrams.cpp',
  'search/explorer.cpp',
  'search/lemmas.cpp',
  'search/lockstep.cpp',
  'search/macros.cpp',
  'search/plain_search.cpp',
  'search/planner.cpp',
  'search/player.cpp',
  'search/preimage.cpp',
  'search/rankings.cpp',
  'search/saturation.cpp',
  'search/searches.cpp',
  'search/topology.cpp',
  'search/value_sets.cpp',
  'search/way_out.cpp',
  'search/winning.cpp',
)

question_sources = files(
  'proof.cpp',
  'questions/bounds.cpp',
  'questions/breaches.cpp',
  'questions/catch_up.cpp',
  'questions/closed_content.cpp',
  'questions/endless_gains.cpp',
  'questions/evidence.cpp',
  'questions/history.cpp',
  'questions/inquiry.cpp',
  'questions/losses.cpp',
  'questions/prove.cpp',
  'questions/reachability.cpp',
  'questions/rehearsal.cpp',
  'questions/scheduler.cpp',
  'questions/shortening.cpp',
  'questions/unused.cpp',
  'questions/ways_out.cpp',
)
