"""`verify`, `port --verify` and -p: with the real compiler, and with one that only records its arguments."""

import json
import shutil
import sys

import pytest
from harness import CLANG, cu2hip, port_files, toolchain, write_tree

NOTHING = {"PATH": "/nonexistent", "HIPCXX": "", "ROCM_PATH": ""}

# Code that nvcc accepts or that needs a macro, so that `port` has nothing to say of it.
BROKEN = {
    "include/util/bad.h": "#pragma once\n\nMissing make();\n",
    "src/one.cu": '#include "util/bad.h"\n',
    "src/two.cu": '#include "util/bad.h"\n',
    "src/late.cu": "// A kernel.\n__global__ void k(int *out) {\n    *out = SIZE;\n    out[1] = SIZE;\n}\n",
    "src/good.cu": '#include "part.cu"\n',
    "src/part.cu": "int part;\n",
    "src/host.c": "#include <cuda_runtime_api.h>\nint f(void) { return cudaFree(0) + absent; }\n",
    "src/plain.cpp": "#include <windows.h>\n",
}


def verify(*arguments, tmp_path, **options):
    report = tmp_path / "verify.json"
    done = cu2hip(*arguments, "--report", report, **options)
    assert done.returncode in (0, 1), done.stderr
    return done, json.loads(report.read_text())["findings"]


def places(findings):
    return [(found["file"], found["line"]) for found in findings]


@pytest.fixture
def real():
    return {"ROCM_PATH": str(toolchain("rocm")), "HIPCXX": CLANG}


def fake_compiler(path, body=""):
    """Appends its arguments to PATH.log, and then runs `body`."""
    log = f"import json, sys\nprint(json.dumps(sys.argv[1:]), file=open({str(path) + '.log'!r}, 'a'), flush=True)\n"
    write_tree(path.parent, {path.name: f"#!{sys.executable} -S\n{log}{body}\n"})
    path.chmod(0o755)
    return path


def calls(compiler):
    log = compiler.with_name(compiler.name + ".log")
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


def test_each_cause_is_one_finding_at_its_cuda_line(real, tmp_path):
    source = write_tree(tmp_path / "cuda tree", BROKEN)
    arguments = ("port", source, "-o", tmp_path / "hip", "--rename", "--verify", "--arch", "gfx942")
    done, findings = verify(*arguments, tmp_path=tmp_path, env=real)
    assert done.returncode == 1
    assert places(findings) == [("include/util/bad.h", 3), ("src/host.c", 2), ("src/late.cu", 3)]
    assert {found["id"] for found in findings} == {"compile-error"}
    header, _, late = findings
    assert "stops 2 files" in header["message"]
    ported_line = (tmp_path / "hip/src/late.hip").read_text().splitlines().index("    *out = SIZE;") + 1
    assert ported_line != 3
    assert "on 2 lines" in late["message"]
    assert f"late.hip:{ported_line})" in late["message"]
    assert late["column"] == 12
    assert "-D" in late["help"]
    assert "1 of 5 files compile" in done.stderr


def test_code_is_generated_for_each_gpu(real, tmp_path):
    source = '__attribute__((device, used)) void f() {\n    asm volatile("v_accvgpr_write_b32 a0, 0");\n}\n'
    tree = write_tree(tmp_path / "hip", {"a.hip": source})
    done, findings = verify("verify", tree, "--arch", "gfx942", tmp_path=tmp_path, env=real)
    assert (done.returncode, findings) == (0, [])
    done, findings = verify("verify", tree, "--arch", "gfx942,gfx1100", tmp_path=tmp_path, env=real)
    assert places(findings) == [("a.hip", 2)]
    assert "only for gfx1100" in findings[0]["message"]


def test_verify_names_the_cuda_line_and_the_tables_advice(real, tmp_path):
    source = "#include <cuda_runtime_api.h>\n\nvoid f() { cudaFree(0); cudaCtxResetPersistingL2Cache(); }\n"
    port = port_files(tmp_path, {"a.cpp": source})
    (port.out / "a.cpp").write_text("// Added by hand.\n" + port.text("a.cpp") + "int n = cudaSuccess;\n")
    _, (known, added) = verify("verify", "hip", tmp_path=tmp_path, env=real, cwd=tmp_path)
    assert known["line"] > 3
    assert known["message"].endswith("(from cuda/a.cpp:3)")
    assert known["help"] == port.findings[0]["help"]
    assert "from" not in added["message"]
    assert "hipSuccess" in added["help"]

    arguments = ("port", "cuda", "-o", "fresh", "--verify")
    _, findings = verify(*arguments, tmp_path=tmp_path, env=real, cwd=tmp_path)
    assert [found["id"] for found in findings] == ["unsupported-name"]


def test_a_file_that_fails_is_tried_with_the_build_files_macros(real, tmp_path):
    files = {
        "CMakeLists.txt": "target_compile_definitions(app PRIVATE\n  SIZE=4)\nadd_library(OTHER x)\n",
        "src/Makefile": "FLAGS=-DGPU -DWINDOWS # -DOTHER\n",
        "src/size.hip": "int a[SIZE];\n",
        "src/gpu.hip": "#if !defined(GPU) || defined(WINDOWS)\n#error\n#endif\n",
        "src/other.hip": "int a[OTHER];\n",
    }
    done, findings = verify(
        "verify", write_tree(tmp_path / "hip", files), "--arch", "gfx942", tmp_path=tmp_path, env=real
    )
    assert places(findings) == [("src/other.hip", 1)]
    assert "src/gpu.hip with -DGPU" in done.stderr


def test_a_compiler_that_cannot_compile_hip_is_not_blamed_on_the_code(tmp_path):
    tree = write_tree(tmp_path / "hip", {"a.hip": "int a;\n"})
    done = cu2hip("verify", tree, "--compiler", shutil.which("gcc"))
    assert done.returncode == 2
    assert "cannot compile an empty HIP file" in done.stderr


def test_with_no_compiler_it_says_how_to_get_one_and_writes_nothing(tmp_path):
    tree = write_tree(tmp_path / "cuda", {"a.cu": "int a;\n"})
    done = cu2hip("port", tree, "-o", tmp_path / "hip", "--verify", env={**NOTHING, "HIPCXX": "absent"})
    assert done.returncode == 2
    assert "HIPCXX names 'absent'" in done.stderr
    assert "Install ROCm" in done.stderr
    assert not (tmp_path / "hip").exists()


def test_order_of_the_search_for_a_compiler(tmp_path):
    tree = write_tree(tmp_path / "hip", {"a.hip": "int a;\n"})
    on_path, in_rocm, named, chosen = (
        fake_compiler(tmp_path / name) for name in ("bin/hipcc", "rocm/bin/hipcc", "named", "my compiler")
    )
    env = {**NOTHING, "PATH": str(on_path.parent)}
    for expected, more_env, flags in (
        (on_path, {}, ()),
        (in_rocm, {"ROCM_PATH": str(tmp_path / "rocm")}, ()),
        (named, {"HIPCXX": f"{named} --own-flag"}, ()),
        (chosen, {}, ("--compiler", chosen)),
    ):
        env.update(more_env)
        assert cu2hip("verify", tree, "--arch", "gfx90a", *flags, env=env).returncode == 0
        assert len(calls(expected)) == 1
    assert calls(named)[0][0] == "--own-flag"


def test_nothing_from_the_tree_is_run(tmp_path):
    tree = tmp_path / "hip"
    planted = fake_compiler(tree / "hipcc")
    compiler = fake_compiler(tmp_path / "bin" / "hipcc")
    words = [str(planted), "-fplugin=x.so", "-Xclang", "-load", "-Xclang", "-DHIDDEN", "-MF", "x.d", "-B.", "-DSEEN"]
    database = [{"directory": str(tree), "file": "a.hip", "arguments": [*words, "-std=c++20", "-std=c++17;x"]}]
    write_tree(tree, {"a.hip": "int a;\n", "compile_commands.json": json.dumps(database)})
    env = {**NOTHING, "PATH": f".::{compiler.parent}"}
    assert cu2hip("verify", ".", "-p", ".", "--arch", "gfx942", env=env, cwd=tree).returncode == 0
    (call,) = calls(compiler)
    assert [word for word in call if word in words or word.endswith(";x")] == ["-DSEEN"]
    assert "-std=c++20" in call

    for setting in (f"compiler = {planted}", "arch = gfx942;x"):
        write_tree(tree, {".cu2hip.ini": setting + "\n"})
        assert cu2hip("verify", ".", env=env, cwd=tree).returncode == 2
    assert calls(planted) == []


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("import os; os.abort()", "the compiler crashed"),
        ("import signal; signal.pause()", "took more than 8 s"),
        ("sys.exit('lld: error: undefined hidden symbol: f()')", "undefined hidden symbol"),
    ],
)
def test_a_failure_with_no_place_is_blamed_on_the_file(tmp_path, body, said):
    tree = write_tree(tmp_path / "hip", {"a.hip": "int a;\n"})
    compiler = fake_compiler(tmp_path / "cc", f"if sys.argv[-1].endswith('a.hip'):\n    {body}")
    limit = "8" if "pause" in body else "120"
    arguments = ("verify", tree, "--compiler", compiler, "--arch", "gfx942", "--timeout", limit)
    _, findings = verify(*arguments, tmp_path=tmp_path, cwd=tmp_path)
    assert places(findings) == [("a.hip", 1)]
    assert said in findings[0]["message"]


def test_device_functions_of_other_files_are_not_missed_if_the_build_links_them(tmp_path):
    tree = write_tree(tmp_path / "hip", {"a.hip": "int a;\n", "Makefile": "FLAGS = -fgpu-rdc\n"})
    body = "if sys.argv[-1].endswith('a.hip'):\n    sys.exit('lld: error: undefined hidden symbol: f()')"
    assert cu2hip("verify", tree, "--compiler", fake_compiler(tmp_path / "cc", body)).returncode == 0


def test_compile_database_gives_nvccs_flags_for_the_ported_tree(tmp_path):
    source = tmp_path / "cuda"
    command = (
        "/usr/bin/nvcc -forward-unknown-to-host-compiler --options-file more.rsp -DA,B=2 '-DTEXT=\"x y\"' -UA "
        "-Xcompiler=-DHOST,-fPIC -isystem=/usr/local/cuda/include -gencode arch=compute_80,code=sm_80 "
        "-x cu -c ../a.cpp -o a.o"
    )
    files = {
        "a.cpp": "int a;\n",
        "my inc/a.h": "",
        "build/more.rsp": '-I"../my inc" @more.rsp\n',
        "build/compile_commands.json": json.dumps([{"directory": ".", "file": "../a.cpp", "command": command}]),
    }
    write_tree(source, files)
    compiler = fake_compiler(tmp_path / "cc")
    flags = ("-p", source / "build", "--verify", "--compiler", compiler, "--arch", "gfx942")
    assert cu2hip("port", source, "-o", tmp_path / "hip", *flags, env=NOTHING).returncode == 0
    (call,) = calls(compiler)
    given = [word for word in call if word.startswith(("-I", "-D")) and not word.startswith("-D__")]
    assert given == [f"-I{tmp_path.resolve()}/hip/my inc", "-DB=2", '-DTEXT="x y"', "-DHOST"]
    assert call[-2] == "hip"


def test_compile_database_decides_which_header_is_meant(tmp_path):
    database = [{"directory": str(tmp_path / "cuda"), "file": "a.cpp", "arguments": ["g++", "-I", "stubs/x", "a.cpp"]}]
    files = {"a.cpp": '#include "b.h"\n', "b.h": "#include <cufft.h>\n", "stubs/x/cufft.h": "int own;\n"}
    write_tree(tmp_path, {"commands.json": json.dumps(database)})
    assert "hipfft" in port_files(tmp_path, files).text("b.h")
    assert port_files(tmp_path, files, "-p", tmp_path / "commands.json").text("b.h") == files["b.h"]


@pytest.mark.parametrize(
    ("text", "said"),
    [("[\n{]", ":2: not valid JSON"), ("{}", "must be a list"), ('[{"file": "a.cu", "arguments": [1]}]', "entry 1")],
)
def test_a_bad_compile_database_is_an_error(tmp_path, text, said):
    write_tree(tmp_path, {"a.cu": "int a;\n", "compile_commands.json": text})
    done = cu2hip("check", tmp_path, "-p", tmp_path)
    assert done.returncode == 2
    assert "compile_commands.json" in done.stderr
    assert said in done.stderr
