"""Files that users keep, as each release wrote them, still open. A release's folder is never made again."""

import json
import shutil

import pytest
from harness import ROOT, cu2hip, write_tree

RELEASES = sorted(path for path in (ROOT / "tests/stored").glob("[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def kept(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "kept")


def test_this_release_is_among_them():
    major, minor, _ = cu2hip("--version").stdout.split()[1].split(".")
    assert f"{major}.{minor}" in [path.name for path in RELEASES]


def test_the_config_with_its_rules_and_baseline(kept):
    done = cu2hip("check", "--format", "json", cwd=kept / "cuda")
    report = json.loads(done.stdout)
    assert (done.returncode, report["findings"]) == (0, [])
    assert (report["summary"]["accepted"], report["summary"]["outdated"]) == (2, 0)
    assert (report["settings"]["rocm"], report["settings"]["arch"]) == ("7.0", ["gfx90a", "gfx942"])
    assert report["libraries"][0]["link"] == "-lacmefft"


def test_the_report(kept):
    done = cu2hip("merge", "report.json", "--format", "json", cwd=kept)
    stored, read = json.loads((kept / "report.json").read_text()), json.loads(done.stdout)
    assert done.returncode == 1
    for part in ("findings", "files", "libraries"):
        assert stored[part]
        assert all(new.items() >= old.items() for old, new in zip(stored[part], read[part], strict=True))


def test_the_manifest_keeps_an_edit_made_by_hand(kept):
    write_tree(kept, {"cuda/fft.cpp": (kept / "cuda/fft.cpp").read_text() + "// from upstream\n"})
    done = cu2hip("port", "cuda", "-o", "hip", cwd=kept)
    assert done.returncode == 0
    assert "damaged" not in done.stderr
    merged = (kept / "hip/fft.cpp").read_text()
    assert "// mended by hand" in merged
    assert merged.endswith("// from upstream\n")
