"""`port -i` changes only what could be brought back."""

import os

from harness import cu2hip, read_tree, write_tree
from trees import PLAIN, PLAIN_PORTED, WARP, commit_all, git, refusal


def test_without_git_nothing_is_touched(tmp_path):
    write_tree(tmp_path, {"a.cu": PLAIN, "b.cu": WARP})
    assert "git could not restore a.cu and 1 more" in refusal("port", "-i", ".", cwd=tmp_path)
    assert read_tree(tmp_path) == {"a.cu": PLAIN.encode(), "b.cu": WARP.encode()}


def test_a_file_must_be_committed_or_staged_as_it_is(tmp_path):
    commit_all(write_tree(tmp_path, {"a.cu": "", "b.cu": PLAIN, "notes": ""}))
    write_tree(tmp_path, {"a.cu": PLAIN, "notes": "Only files that would change matter."})
    assert "git could not restore a.cu:" in refusal("port", "-i", ".", cwd=tmp_path)
    assert (tmp_path / "b.cu").read_text() == PLAIN
    git(tmp_path, "add", "a.cu")
    assert cu2hip("port", "-i", ".", cwd=tmp_path).returncode == 0
    assert (tmp_path / "a.cu").read_text() == (tmp_path / "b.cu").read_text() == PLAIN_PORTED


def test_a_nested_repository_and_converted_line_ends_count_as_restorable(tmp_path):
    commit_all(write_tree(tmp_path, {".gitattributes": "*.cu text eol=crlf\n", "a.cu": PLAIN.replace("\n", "\r\n")}))
    commit_all(write_tree(tmp_path / "inner", {"b.cu": PLAIN}))
    assert cu2hip("port", "-i", ".", cwd=tmp_path).returncode == 0
    assert (tmp_path / "a.cu").read_text() == (tmp_path / "inner/b.cu").read_text() == PLAIN_PORTED


def test_support_headers_go_to_the_root_and_a_second_run_changes_nothing(tmp_path):
    commit_all(write_tree(tmp_path, {"src/k.cu": WARP}))
    cu2hip("port", "-i", "k.cu", cwd=tmp_path / "src")
    assert '#include "../cu2hip/warp.h"' in (tmp_path / "src/k.cu").read_text()
    assert (tmp_path / "cu2hip/warp.h").is_file()
    before = read_tree(tmp_path)
    assert cu2hip("port", "-i", ".", cwd=tmp_path).returncode == 0
    assert read_tree(tmp_path) == before


def test_an_edited_support_header_is_kept(tmp_path):
    write_tree(tmp_path, {"k.cu": WARP, "cu2hip/warp.h": "// mine\n"})
    assert "[output-kept]" in cu2hip("port", "-i", "--force", ".", cwd=tmp_path).stdout
    assert (tmp_path / "cu2hip/warp.h").read_text() == "// mine\n"


def test_a_backup_never_replaces_an_older_one(tmp_path):
    write_tree(tmp_path, {"a.cu": PLAIN, "b.cu": PLAIN, "b.cu.orig": "older"})
    (tmp_path / "a.cu").chmod(0o600)
    cu2hip("port", "-i", "--backup", ".", cwd=tmp_path)
    assert read_tree(tmp_path) == {
        **dict.fromkeys(("a.cu", "b.cu"), PLAIN_PORTED.encode()),
        **dict.fromkeys(("a.cu.orig", "b.cu.orig.1"), PLAIN.encode()),
        "b.cu.orig": b"older",
    }
    assert {(tmp_path / name).stat().st_mode & 0o777 for name in ("a.cu", "a.cu.orig")} == {0o600}


def test_links_never_carry_a_write_out_of_the_tree(tmp_path):
    outside = write_tree(tmp_path / "outside", {"soft.cu": PLAIN, "hard.cu": PLAIN, "up.h": PLAIN})
    tree = write_tree(tmp_path / "tree", {"a.cu": '#include "../outside/up.h"\n' + PLAIN})
    (tree / "soft.cu").symlink_to(outside / "soft.cu")
    (tree / "folder").symlink_to(outside)
    os.link(outside / "hard.cu", tree / "hard.cu")
    cu2hip("port", "-i", "--force", tree)
    assert "it is a symbolic link" in refusal("port", "-i", "--force", tree / "soft.cu")
    assert set(read_tree(outside).values()) == {PLAIN.encode()}
    assert (tree / "hard.cu").read_text() == PLAIN_PORTED
    assert (tree / "soft.cu").is_symlink()


def test_a_link_that_is_named_with_its_file_follows_the_rename(tmp_path):
    write_tree(tmp_path, {"a.cu": PLAIN})
    (tmp_path / "b.cu").symlink_to("a.cu")
    assert cu2hip("port", "-i", "--force", "--rename", "a.cu", "b.cu", cwd=tmp_path).returncode == 0
    assert read_tree(tmp_path) == dict.fromkeys(("a.hip", "b.hip"), PLAIN_PORTED.encode())
    assert (tmp_path / "b.hip").is_symlink()


def test_a_linked_support_folder_is_refused(tmp_path):
    tree = write_tree(tmp_path / "tree", {"k.cu": WARP})
    (tree / "cu2hip").symlink_to(tmp_path)
    assert "cu2hip: it is a symbolic link" in refusal("port", "-i", "--force", tree)
    assert [path.name for path in tmp_path.iterdir()] == ["tree"]
    assert (tree / "k.cu").read_text() == WARP
