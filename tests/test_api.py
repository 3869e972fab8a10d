"""What the signature check cannot reach: function templates, old CUDA, plain C, and what the host helpers do."""

import pytest
from harness import ROOT, SUPPORT, assert_hip_compiles, hip_cxx, nvcc, port_files, succeed, toolchain

PROGRAMS = ROOT / "tests" / "api"


def host_flags():
    return "-D__HIP_PLATFORM_AMD__", "-isystem", toolchain("rocm") / "include"


def port_program(tmp_path, name, *flags):
    port = port_files(tmp_path, {name: (PROGRAMS / name).read_text()}, *flags)
    return port, port.out / name


@pytest.mark.parametrize("compiler", [("gcc", "-xc", "-std=c11"), ("g++", "-xc++", "-std=c++11")], ids=["c", "c++"])
def test_host_helpers_ask_hip_for_the_right_thing(tmp_path, compiler):
    succeed(*compiler, *host_flags(), f"-I{SUPPORT}", PROGRAMS / "helpers.c", "-o", tmp_path / "helpers")
    succeed(tmp_path / "helpers")


def test_every_template_overload_compiles(tmp_path):
    checked = nvcc("-c", PROGRAMS / "templates.cu", "-o", tmp_path / "templates.o")
    assert checked.returncode == 0, checked.stderr
    port, source = port_program(tmp_path, "templates.cu", "--arch", "gfx1100")
    assert port.ids("error") == []
    assert_hip_compiles(source, "-w", arch="gfx1100")


def test_textures_are_an_error_exactly_where_they_do_not_compile(tmp_path):
    port, source = port_program(tmp_path, "cuda10.cu", "--arch", "gfx90a")
    assert port.ids("error") == []
    assert_hip_compiles(source, "-w", arch="gfx90a")
    port, source = port_program(tmp_path / "mi300", "cuda10.cu", "--arch", "gfx942")
    assert port.ids("error") == ["texture-unsupported"]
    assert "texture API not supported" in hip_cxx("-fsyntax-only", "--cuda-device-only", source).stderr


def test_a_c_program_stays_c(tmp_path):
    strict = "-std=c11", "-fsyntax-only", "-pedantic-errors"
    succeed("gcc", *strict, "-isystem", toolchain("cuda") / "include", PROGRAMS / "plain.c")
    port, source = port_program(tmp_path, "plain.c")
    assert port.ids("error") == []
    succeed("gcc", *strict, *host_flags(), source)
