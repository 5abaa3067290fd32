contest_sources = files(
  'awards.c',
  'board.c',
  'bundle.c',
  'contest.c',
  'judgement_types.c',
  'objects.c',
  'rank_list.c',
  'results.c',
  'row_text.c',
  'rule.c',
  'rule_classic.c',
  'rule_icpc.c',
  'rule_ioi.c',
  'rule_ioi_2013.c',
  'scoreboard.c',
  'scorebook.c',
  'team_row.c',
  'times.c',
  'values.c',
)

contest_dep = declare_dependency(
  link_with: static_library('contest', contest_sources, dependencies: engine_dep),
  dependencies: engine_dep,
)
