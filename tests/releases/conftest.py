import pytest

from devstack.release import unpacked_release


@pytest.fixture(scope="session")
def release():
    with unpacked_release() as checkout:
        yield checkout
