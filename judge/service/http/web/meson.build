page_files = files(
  'accounts.js',
  'admin.css',
  'admin.js',
  'api.js',
  'app.js',
  'controls.js',
  'diff.js',
  'dom.js',
  'format.js',
  'frame.js',
  'icon.svg',
  'index.html',
  'jury.js',
  'names.js',
  'openapi.json',
  'page.js',
  'result.js',
  'rulings.js',
  'scoreboard.js',
  'session.js',
  'statement.css',
  'statement.js',
  'stored.js',
  'style.css',
  'upload.js',
  'view_admin.js',
  'view_admin_contest.js',
  'view_admin_people.js',
  'view_admin_questions.js',
  'view_admin_rejudges.js',
  'view_admin_settings.js',
  'view_admin_users.js',
  'view_booklet.js',
  'view_compare.js',
  'view_problems.js',
  'view_rankings.js',
  'view_sign_in.js',
  'view_submission.js',
  'view_submissions.js',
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

web_sources = [
  custom_target(output: 'web_files.c', command: [embed, '@CURRENT_SOURCE_DIR@', page_files]),
  custom_target(output: 'maths_files.c', command: [embed, katex, files(maths_files)]),
]
