judge_sources = files(
  'judge/batch_view.c',
  'judge/client.c',
  'judge/command_batch.c',
  'judge/command_bench.c',
  'judge/command_browse.c',
  'judge/command_challenge.c',
  'judge/command_collect.c',
  'judge/command_compare.c',
  'judge/command_contest.c',
  'judge/command_doctor.c',
  'judge/command_import.c',
  'judge/command_new.c',
  'judge/command_rankings.c',
  'judge/command_regen.c',
  'judge/command_rejudge.c',
  'judge/command_run.c',
  'judge/command_scoreboard.c',
  'judge/command_stress.c',
  'judge/command_submit.c',
  'judge/command_try.c',
  'judge/command_user.c',
  'judge/command_verify.c',
  'judge/contest_call.c',
  'judge/contest_export.c',
  'judge/contest_import.c',
  'judge/contest_messages.c',
  'judge/contest_people.c',
  'judge/contest_rankings.c',
  'judge/contest_rulings.c',
  'judge/contest_settings.c',
  'judge/contest_summary.c',
  'judge/invocation.c',
  'judge/judging_flags.c',
  'judge/main.c',
  'judge/output_file.c',
  'judge/remote_grader.c',
  'judge/report_view.c',
  'judge/request_flags.c',
  'judge/scoreboard_view.c',
  'judge/table.c',
  'judge/terminal.c',
  'judge/user_list.c',
  'judge/watch.c',
)

judged_sources = files(
  'judged/backup.c',
  'judged/daemon.c',
  'judged/data_folder.c',
  'judged/listener.c',
  'judged/main.c',
  'judged/options.c',
)

transfer_sources = files(
  'transfer/archive.c',
  'transfer/http.c',
  'transfer/listen.c',
  'transfer/main.c',
  'transfer/relay.c',
)

markup_needs = [
  base_dep,
  render_dep,
  dependency('tomlplusplus', include_type: 'system'),
]
markup_dep = declare_dependency(
  link_with: static_library(
    'markup',
    files('transfer/markup.c', 'transfer/toml_parser.cpp'),
    dependencies: markup_needs,
  ),
  dependencies: markup_needs,
)

configure_file(
  input: 'judged/judged.service.in',
  output: 'judged.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
)
