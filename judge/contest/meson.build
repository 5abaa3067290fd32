contest_sources = files(
  'bundle.c',
  'contest.c',
  'judgement_types.c',
  'objects.c',
  'rule.c',
  'rule_classic.c',
  'rule_icpc.c',
  'rule_ioi.c',
  'rule_ioi_2013.c',
  'scoreboard.c',
  'times.c',
  'values.c',
)

contest_dep = declare_dependency(
  link_with: static_library('contest', contest_sources, dependencies: engine_dep),
  dependencies: engine_dep,
)
