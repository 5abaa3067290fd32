work_sources = files(
  'challenge.c',
  'edition.c',
  'findings.c',
  'inventory.c',
  'order.c',
  'parcel.c',
  'setup.c',
  'snapshot.c',
)
