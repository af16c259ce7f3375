"""The quick look for a long number never hides one from the full search."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casegen.lang.zh.anonymise.identifiers import _BY_SHAPE, _ID_OR_PHONE, _LONG_NUMBER


@pytest.mark.parametrize("pattern", [_BY_SHAPE, _ID_OR_PHONE], ids=["by shape", "id or phone"])
@given(data=st.data())
@settings(max_examples=60, deadline=None)
def test_every_number_that_is_sought_passes_the_quick_look(pattern, data):
    number = data.draw(st.from_regex(pattern, fullmatch=True))
    assert "@" in number or _LONG_NUMBER.search(number)
