http_sources = files(
  'hub.c',
  'reply.c',
  'request.c',
  'route_problems.c',
  'route_service.c',
  'route_submissions.c',
  'routes.c',
  'server.c',
)
http_needs = [dependency('libmicrohttpd', version: '>=0.9.75')]
