"""A second port into one folder keeps what people did there."""

import os
import shutil

import pytest
from harness import cu2hip, port_files, port_tree, read_tree, write_tree
from trees import PLAIN, PLAIN_PORTED, UNSUPPORTED, WARP, commit_all, git, refusal

LONG = PLAIN + "".join(f"int v{number} = {number};\n" for number in range(9))
LONG_PORTED = LONG.replace(PLAIN, PLAIN_PORTED)


def edit(path, old, new, encoding="utf-8"):
    text = path.read_bytes().decode(encoding)
    assert old in text
    path.write_bytes(text.replace(old, new).encode(encoding))


def again(folder, *flags):
    return port_tree(folder / "cuda", folder / "hip", *flags)


def identities(folder):
    return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def test_unchanged_outputs_are_not_written(tmp_path):
    out = port_files(tmp_path, {"a.cu": PLAIN, "w.cu": WARP, "README": "text"}).out
    before = identities(out)
    assert again(tmp_path).findings == []
    assert identities(out) == before


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_an_edit_is_merged_with_each_new_port(tmp_path, encoding, line_end):
    port_files(tmp_path, {"a.cu": LONG.replace("\n", line_end).encode(encoding)})
    edit(tmp_path / "hip/a.cu", "v0 = 0", "v0 = 64", encoding)
    assert again(tmp_path).findings == []
    for old, new in (("v4 = 4", "v4 = cudaSuccess"), ("v8 = 8", "v8 = 80")):
        edit(tmp_path / "cuda/a.cu", old, new, encoding)
        assert again(tmp_path).findings == []
    expected = LONG_PORTED.replace("= 0", "= 64").replace("= 4", "= hipSuccess").replace("= 8", "= 80")
    assert (tmp_path / "hip/a.cu").read_bytes() == expected.replace("\n", line_end).encode(encoding)


def test_a_conflict_is_marked_and_reported_until_it_is_resolved(tmp_path):
    port_files(tmp_path, {"a.cu": LONG})
    edit(tmp_path / "hip/a.cu", "v1 = 1", "v1 = 64")
    edit(tmp_path / "cuda/a.cu", "v1 = 1", "v1 = 32")
    marked = "<<<<<<< edited by hand\nint v1 = 64;\n=======\nint v1 = 32;\n>>>>>>> ported by cu2hip\n"
    port = again(tmp_path)
    assert (port.status, port.ids()) == (1, ["merge-conflict"])
    assert "hip/a.cu:5" in port.findings[0]["message"]
    edit(tmp_path / "cuda/a.cu", "v8 = 8", "v8 = 80")
    assert again(tmp_path).ids() == ["merge-conflict"]
    assert port.text("a.cu") == LONG_PORTED.replace("int v1 = 1;\n", marked)
    edit(tmp_path / "hip/a.cu", marked, "int v1 = 96;\n")
    assert again(tmp_path).findings == []
    assert port.text("a.cu") == LONG_PORTED.replace("= 1", "= 96").replace("= 8", "= 80")


def test_the_output_of_a_deleted_source_goes_only_if_nobody_edited_it(tmp_path):
    out = port_files(tmp_path, {"a.cu": PLAIN, "gone/b.cu": WARP, "edited.cu": PLAIN}).out
    shutil.rmtree(tmp_path / "cuda/gone")
    write_tree(out, {"mine.txt": "added by hand"})
    assert again(tmp_path).findings == []
    assert sorted(path.name for path in out.iterdir()) == [".cu2hip", "a.cu", "edited.cu", "mine.txt"]
    edit(out / "edited.cu", "release", "drop")
    (tmp_path / "cuda/edited.cu").unlink()
    assert again(tmp_path).ids() == ["output-orphaned"]
    assert "drop" in (out / "edited.cu").read_text()


def test_another_tree_does_not_replace_the_port_but_a_newer_checkout_does(tmp_path):
    out = port_files(tmp_path, {"a.cu": PLAIN, "b.cu": PLAIN}).out
    assert "holds the port of another tree" in refusal("port", write_tree(tmp_path / "x", {"c.cu": PLAIN}), "-o", out)
    assert sorted(read_tree(out)) == ["a.cu", "b.cu"]
    port_tree(write_tree(tmp_path / "newer", {"a.cu": PLAIN, "c.cu": PLAIN}), out)
    assert sorted(read_tree(out)) == ["a.cu", "c.cu"]


def test_a_committed_port_merges_in_a_checkout_with_other_line_ends_and_modes(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    first.mkdir()
    edit(port_files(first, {"a.cu": LONG}).out / "a.cu", "v2 = 2", "v2 = 20")
    git(commit_all(first), "-c", "core.autocrlf=true", "clone", "-q", ".", second)
    edit(second / "cuda/a.cu", "v7 = 7", "v7 = 70")
    (second / "cuda/a.cu").chmod(0o664)
    port = again(second)
    assert port.findings == []
    merged = LONG_PORTED.replace("v2 = 2", "v2 = 20").replace("v7 = 7", "v7 = 70")
    assert (port.out / "a.cu").read_bytes().decode() == merged.replace("\n", "\r\n")
    assert "\t644\ta.cu" in (port.out / ".cu2hip/manifest").read_text()


def test_a_run_on_some_files_leaves_the_other_outputs(tmp_path):
    out = port_files(tmp_path, {".cu2hip.ini": "", "src/a.cu": PLAIN, "src/w.cu": WARP}).out
    before = read_tree(out)
    assert cu2hip("port", tmp_path / "cuda/src/a.cu", "-o", out).returncode == 0
    assert read_tree(out) == before


def test_renames_modes_and_changes_of_kind_are_carried_over(tmp_path):
    source = write_tree(tmp_path / "cuda", {"a.cu": PLAIN, "was-file": "1", "was-folder/x": "2", "run": "3"})
    again(tmp_path)
    (source / "was-file").unlink()
    shutil.rmtree(source / "was-folder")
    write_tree(source, {"was-file/x": "4", "was-folder": "5"})
    (source / "run").chmod(0o755)
    port = again(tmp_path, "--rename")
    assert read_tree(port.out) == {"a.hip": PLAIN_PORTED.encode(), "run": b"3", "was-file/x": b"4", "was-folder": b"5"}
    assert os.access(port.out / "run", os.X_OK)


def test_what_cannot_be_merged_is_kept(tmp_path):
    write_tree(tmp_path / "hip", {"theirs.cu": "from another tool", "same.cu": PLAIN_PORTED})
    port_files(tmp_path, {"theirs.cu": PLAIN, "same.cu": PLAIN, "data": b"\0\0\0\1"})
    write_tree(tmp_path, {"hip/data": b"\0\0\0\2", "cuda/data": b"\0\0\0\3"})
    port = again(tmp_path)
    assert [(found["file"], found["id"]) for found in port.findings] == [
        ("data", "output-kept"),
        ("theirs.cu", "output-kept"),
    ]
    assert (port.text("data"), port.text("theirs.cu")) == ("\0\0\0\2", "from another tool")


def test_check_fails_only_while_the_output_is_behind(tmp_path):
    write_tree(tmp_path / "cuda", {"a.cu": LONG, "b.cu": PLAIN, "bad.cu": UNSUPPORTED})
    assert again(tmp_path, "--check").ids() == ["output-out-of-date"] * 3
    assert not (tmp_path / "hip").exists()
    out = again(tmp_path).out
    edit(out / "a.cu", "v0 = 0", "v0 = 64")
    current = cu2hip("port", "cuda", "-o", "hip", "--check", cwd=tmp_path)
    assert (current.returncode, current.stdout) == (0, "The port is up to date.\n")
    edit(tmp_path / "cuda/a.cu", "v8 = 8", "v8 = 80")
    (tmp_path / "cuda/b.cu").unlink()
    before = identities(out)
    behind = again(tmp_path, "--check", "--fail-on", "never")
    assert (behind.status, [found["file"] for found in behind.findings]) == (1, ["a.cu", "b.cu"])
    assert identities(out) == before


@pytest.mark.parametrize("damage", [b"", b"\0\xff junk", b"cu2hip manifest 1\n0123\t6", None])
def test_a_damaged_or_lost_manifest_loses_no_edit(tmp_path, damage):
    out = port_files(tmp_path, {"edited.cu": LONG, "plain.cu": LONG}).out
    edit(out / "edited.cu", "v0 = 0", "v0 = 64")
    write_tree(tmp_path / "cuda", {"edited.cu": PLAIN, "plain.cu": PLAIN})
    (out / ".cu2hip/manifest").unlink()
    if damage is not None:
        write_tree(out, {".cu2hip/manifest": damage})
    port = again(tmp_path)
    assert [(found["file"], found["id"]) for found in port.findings] == [("edited.cu", "output-kept")]
    assert (port.text("edited.cu"), port.text("plain.cu")) == (LONG_PORTED.replace("= 0", "= 64"), PLAIN_PORTED)


def test_a_damaged_base_is_never_merged_from(tmp_path):
    out = port_files(tmp_path, {"a.cu": LONG}).out
    for path in (out / "a.cu", *(out / ".cu2hip/base").iterdir()):
        edit(path, "v0 = 0", "v0 = 64")
    edit(tmp_path / "cuda/a.cu", "v8 = 8", "v8 = 80")
    assert again(tmp_path).ids() == ["output-kept"]
    assert "v0 = 64" in (out / "a.cu").read_text()


def test_a_manifest_from_a_newer_version_is_refused(tmp_path):
    write_tree(tmp_path, {"cuda/a.cu": PLAIN, "hip/.cu2hip/manifest": "cu2hip manifest 2\n"})
    assert "manifest has version 2" in refusal("port", "cuda", "-o", "hip", cwd=tmp_path)
    assert read_tree(tmp_path / "hip") == {}


def test_nothing_in_the_output_folder_leads_a_write_out_of_it(tmp_path):
    files = dict.fromkeys(("soft.cu", "hard.cu", "sub/a.cu", "old/a.cu"), PLAIN)
    out = port_files(tmp_path, files).out
    outside = write_tree(tmp_path / "outside", {"soft.cu": PLAIN_PORTED, "a.cu": PLAIN_PORTED})
    os.link(out / "hard.cu", outside / "hard.cu")
    (out / "soft.cu").unlink()
    (out / "soft.cu").symlink_to(outside / "soft.cu")
    for name in ("sub", "old"):
        shutil.rmtree(out / name)
        (out / name).symlink_to(outside)
    (out / ".cu2hip/journal").symlink_to(outside / "journal")
    manifest = out / ".cu2hip/manifest"
    record = manifest.read_text().splitlines()[1]
    manifest.write_text(manifest.read_text() + record.replace("hard.cu", "../outside/a.cu\tgone.cu") + "\n")
    write_tree(tmp_path / "cuda", dict.fromkeys(files, LONG))
    shutil.rmtree(tmp_path / "cuda/old")
    assert "hip/sub: it is a symbolic link" in refusal("port", "cuda", "-o", "hip", cwd=tmp_path)
    assert read_tree(outside) == dict.fromkeys(("a.cu", "hard.cu", "soft.cu"), PLAIN_PORTED.encode())
    assert (out / "hard.cu").read_text() == LONG_PORTED
