contest_sources = files(
  'contest.c',
  'judgement_types.c',
  'rule.c',
  'rule_classic.c',
  'rule_icpc.c',
  'rule_ioi.c',
  'rule_ioi_2013.c',
  'scoreboard.c',
  'times.c',
)

contest_dep = declare_dependency(
  link_with: static_library('contest', contest_sources, dependencies: engine_dep),
  dependencies: engine_dep,
)
