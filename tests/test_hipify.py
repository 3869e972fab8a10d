"""The stand-in for hipify-perl and hipify-clang."""

import pytest
from harness import CU2HIP, assert_hip_compiles, cu2hip, read_tree, run, write_tree
from trees import PLAIN, PLAIN_PORTED, UNSUPPORTED, WARP, refusal


def as_link(folder, name, *arguments):
    link = folder / "bin" / name
    if not link.exists():
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(CU2HIP)
    return run(link, *arguments, cwd=folder)


def test_as_hipify_perl_files_go_to_standard_output_in_order(tmp_path):
    write_tree(tmp_path, {"z.cu": PLAIN, "a.cu": "// second\n"})
    done = as_link(tmp_path, "hipify-perl", "-experimental", "--miopen", "z.cu", "a.cu")
    assert (done.returncode, done.stdout, done.stderr) == (0, PLAIN_PORTED + "// second\n", "")
    assert as_link(tmp_path, "hipify-perl", "missing.cu").returncode == 2


def test_as_hipify_clang_files_go_beside_their_source(tmp_path):
    write_tree(tmp_path, {"src/a.cu": PLAIN, "build/compile_commands.json": "[]"})
    flags = ("--cuda-path=none", "-p", "build", "-Isrc", "-D", "A=1", "--", "-x", "cuda", "-std=c++17", "-I", "src")
    assert as_link(tmp_path, "hipify-clang", "src/a.cu", *flags).returncode == 0
    assert (tmp_path / "src/a.cu.hip").read_text() == PLAIN_PORTED
    assert as_link(tmp_path, "hipify-clang", "missing.cu").returncode == 1


@pytest.mark.parametrize(
    ("flags", "written"),
    [(["-o", "b.cpp"], "b.cpp"), (["-o=out/b.cpp"], "out/b.cpp"), (["--o-dir", "out"], "out/a.cu.hip")],
)
def test_output_names(tmp_path, flags, written):
    cu2hip("hipify", "src/a.cu", *flags, cwd=write_tree(tmp_path, {"src/a.cu": PLAIN}))
    assert read_tree(tmp_path) == {"src/a.cu": PLAIN.encode(), written: PLAIN_PORTED.encode()}


def test_a_port_on_standard_output_compiles_by_itself(tmp_path):
    ported = cu2hip("hipify", write_tree(tmp_path, {"k.cu": WARP}) / "k.cu").stdout
    assert "cu2hip_shfl_sync(0xffffffff" in ported
    assert_hip_compiles(write_tree(tmp_path / "elsewhere", {"k.hip": ported}) / "k.hip", "--cuda-device-only")


def test_in_place_keeps_the_original_and_a_second_run_keeps_edits(tmp_path):
    write_tree(tmp_path, {"a.cu": PLAIN, "b.h": "// no CUDA\n"})
    cu2hip("hipify", "-inplace", "a.cu", "b.h", cwd=tmp_path)
    write_tree(tmp_path, {"a.cu": (tmp_path / "a.cu").read_text() + "// by hand\n"})
    cu2hip("hipify", "-inplace", "a.cu", "b.h", cwd=tmp_path)
    assert read_tree(tmp_path) == {
        "a.cu": f"{PLAIN_PORTED}// by hand\n".encode(),
        "a.cu.prehip": PLAIN.encode(),
        **dict.fromkeys(("b.h", "b.h.prehip"), b"// no CUDA\n"),
    }


def test_findings_are_printed_but_do_not_fail_the_script(tmp_path):
    write_tree(tmp_path, {"a.cu": UNSUPPORTED})
    loud, quiet = (cu2hip("hipify", "-no-output", "a.cu", *flags, cwd=tmp_path) for flags in ([], ["-quiet-warnings"]))
    assert (loud.returncode, loud.stdout, quiet.stderr) == (0, "", "")
    assert "a.cu:2:16: error" in loud.stderr


def test_statistics(tmp_path):
    write_tree(tmp_path, {"a.cu": PLAIN, "b.cu": UNSUPPORTED})
    done = cu2hip("hipify", "-examine", "--print-stats-csv", "a.cu", "b.cu", cwd=tmp_path)
    assert done.stdout == ""
    assert (
        "file 'a.cu' statistics:\n  CONVERTED refs count: 2\n  TOTAL lines of code: 3\n  WARNINGS: 0\n" in done.stderr
    )
    total = "file 'GLOBAL' statistics:\nCONVERTED refs count;3\nTOTAL lines of code;5\nWARNINGS;1\n"
    assert total in (tmp_path / "sum_stat.csv").read_text()


def test_exclusions_the_whitelist_and_launch_syntax(tmp_path):
    launch = PLAIN + "__global__ void k(int) {}\nvoid go() { k<<<1, 2>>>(3); }\n"
    write_tree(tmp_path, {"a.cu": launch, "b.cu": "// b\n", "old/c.cu": "// c\n"})
    flags = ("-exclude-files=x.cu,b.cu", "-exclude-dirs=old", "-whitelist=x,cudaFree", "-hip-kernel-execution-syntax")
    ported = cu2hip("hipify", *flags, "a.cu", "b.cu", "old/c.cu", cwd=tmp_path).stdout
    assert "cudaFree(p)" in ported
    assert "hipLaunchKernelGGL(" in ported
    assert "//" not in ported


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["-roc", "a.cu"], "option -roc is not supported"),
        (["-o", "x", "a.cu", "sub/a.cu"], "-o takes one input file"),
        (["-o", "a.cu", "a.cu"], "which belongs to a.cu"),
        (["--o-dir=out", "a.cu", "sub/a.cu"], "out/a.cu.hip, which belongs to a.cu"),
        (["-inplace", "-examine", "a.cu"], "do not go with -inplace"),
        (["sub"], "sub is a folder"),
    ],
)
def test_refusals_change_nothing(tmp_path, arguments, said):
    before = read_tree(write_tree(tmp_path, {"a.cu": PLAIN, "sub/a.cu": PLAIN}))
    assert said in refusal("hipify", *arguments, cwd=tmp_path)
    assert read_tree(tmp_path) == before
