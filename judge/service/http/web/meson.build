page_files = files(
  'accounts.js',
  'admin.css',
  'admin.js',
  'api.js',
  'app.js',
  'board.css',
  'contest.js',
  'controls.js',
  'diff.js',
  'dom.js',
  'editor.css',
  'editor.js',
  'format.js',
  'frame.js',
  'icon.svg',
  'index.html',
  'jury.js',
  'languages.js',
  'messages.js',
  'names.js',
  'news.js',
  'openapi.json',
  'page.js',
  'result.js',
  'rules.js',
  'rulings.js',
  'scoreboard.js',
  'session.js',
  'source_box.js',
  'statement.css',
  'statement.js',
  'stored.js',
  'style.css',
  'topics.js',
  'trial.js',
  'upload.js',
  'view_admin.js',
  'view_admin_contest.js',
  'view_admin_log.js',
  'view_admin_people.js',
  'view_admin_questions.js',
  'view_admin_rejudges.js',
  'view_admin_settings.js',
  'view_admin_users.js',
  'view_booklet.js',
  'view_clarifications.js',
  'view_compare.js',
  'view_problem.js',
  'view_problems.js',
  'view_projector.js',
  'view_rankings.js',
  'view_sign_in.js',
  'view_standings.js',
  'view_submission.js',
  'view_submissions.js',
  'workbench.js',
)

# Debian's KaTeX typesets maths. Without it, statements show their TeX.
fs = import('fs')
katex = '/usr/share/javascript/katex'
maths_files = []
if fs.is_file(katex / 'katex.min.js')
  maths_files += [katex / 'katex.min.js', katex / 'katex.min.css']
  foreach font : [
    'AMS-Regular',
    'Caligraphic-Regular',
    'Fraktur-Regular',
    'Main-Bold',
    'Main-BoldItalic',
    'Main-Italic',
    'Main-Regular',
    'Math-BoldItalic',
    'Math-Italic',
    'SansSerif-Regular',
    'Script-Regular',
    'Size1-Regular',
    'Size2-Regular',
    'Size3-Regular',
    'Size4-Regular',
    'Typewriter-Regular',
  ]
    maths_files += katex / 'fonts/KaTeX_@0@.woff2'.format(font)
  endforeach
else
  warning('libjs-katex is not installed, so the page will show maths as TeX')
endif

# Debian's CodeMirror is the editor. Without it, the page has a plain text box.
codemirror = '/usr/share/javascript/codemirror'
editor_files = []
if fs.is_file(codemirror / 'lib/codemirror.js')
  bundles = {
    'codemirror.css': ['lib/codemirror.css'],
    'codemirror.js': [
      'lib/codemirror.js',
      'addon/comment/comment.js',
      'addon/edit/closebrackets.js',
      'addon/edit/matchbrackets.js',
      'addon/mode/simple.js',
      'addon/runmode/runmode.js',
    ],
    'codemirror-rare.js': [],
  }
  # languages.js says which of these each language uses.
  modes = {
    'codemirror.js': 'clike go javascript python rust',
    'codemirror-rare.js': 'commonlisp d fortran haskell julia lua mllike pascal perl php ruby scheme shell vb',
  }
  foreach name, parts : bundles
    paths = []
    foreach part : parts
      paths += codemirror / part
    endforeach
    foreach mode : modes.get(name, '').split()
      paths += codemirror / 'mode' / mode / mode + '.js'
    endforeach
    editor_files += custom_target(input: paths, output: name, command: ['cat', '@INPUT@'], capture: true)
  endforeach
else
  warning('libjs-codemirror is not installed, so the page will have no code editor')
endif

web_sources = [
  custom_target(output: 'editor_files.c', command: [embed, '@OUTDIR@', editor_files]),
  custom_target(output: 'web_files.c', command: [embed, '@CURRENT_SOURCE_DIR@', page_files]),
  custom_target(output: 'maths_files.c', command: [embed, katex, files(maths_files)]),
]
