import pytest

from tests.seating.room import Evening


@pytest.fixture
async def evening(nursery, tmp_path):
    return Evening(nursery, tmp_path)
