import pytest
from release_support import RELEASES

assert RELEASES, "no release is recorded"


# The oldest takes every migration, so it alone also runs under the sanitizers.
LATER = [pytest.param(release, marks=pytest.mark.slow) for release in RELEASES[1:]]


@pytest.fixture(params=[RELEASES[0], *LATER], ids=repr)
def release(request):
    return request.param
