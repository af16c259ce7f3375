"""What waits in temporary files comes back as it was, and takes little memory."""

import tempfile
import tracemalloc

import pytest

from casegen.core.errors import CasegenError
from casegen.io.spill import DiskDict, Spill, Spool


def test_a_dictionary_on_disk_is_ordered_as_one_in_memory_is():
    on_disk, plain = DiskDict(), {}
    for own in (on_disk, plain):
        own.update(((f"t-{at % 700}", at % 2, "\udcff"), [at]) for at in range(1500, 0, -1))
        del own["t-5", 1, "\udcff"]
    assert list(on_disk.items()) == list(plain.items()) and len(on_disk) == 699
    assert ("t-5", 1, "\udcff") not in on_disk and on_disk.get("t-6") is None


def test_contents_that_share_a_file_stay_apart():
    spill = Spill()
    first = spill.put([b"a" * 300_000, b"b"])
    second = spill.put(block.upper() for block in first)
    assert (bytes(first), bytes(second), bytes(spill.put([]))) == (b"a" * 300_000 + b"b", b"A" * 300_000 + b"B", b"")


def test_a_spool_holds_a_batch_at_a_time():
    tracemalloc.start()
    try:
        spool = Spool(f"{at:01000}" for at in range(10_250))
        assert len(spool) == sum(int(text) == at for at, text in enumerate(spool)) == 10_250
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()


def test_no_room_is_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    with pytest.raises(CasegenError, match="a temporary file cannot be written") as caught:
        Spill().put([b"a" * 300_000])
    assert "TMPDIR" in caught.value.hint
