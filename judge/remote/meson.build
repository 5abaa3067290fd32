http_client_sources = files('http_client.c')
remote_sources = http_client_sources + files('broker.c', 'complaint.c', 'refusal.c')
remote_needs = [dependency('libcurl'), dependency('libnats', version: '>=3.4')]
