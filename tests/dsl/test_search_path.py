"""Finding rule files without parsing them."""

from casegen.dsl.loading.search_path import SearchPath


def test_no_built_in_test_has_the_name_of_a_built_in_suite():
    """So `--only SUITE` need not look into the other suites' files."""
    search = SearchPath(None)
    assert [path.parent.name for path in search.declaring("F13")] == ["ljpcheck"]
    suites = {name.partition("/")[0] for name in search.by_name}
    assert not [path for suite in suites for path in search.declaring(suite)]
