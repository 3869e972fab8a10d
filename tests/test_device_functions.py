"""Every device function of the toolkit has a row, and each overload that is mapped compiles after the port."""

import ctypes
import re

import pytest
from clang.cindex import Index, TranslationUnit
from harness import ROOT, hip_cxx, nvcc, port_files, toolchain

from tools.tables.declarations import Collector
from tools.tables.places import clang_resource_folder
from tools.tables.rows import load_tables

pytestmark = pytest.mark.xdist_group("device-functions")

HEADERS = ["cuda_runtime.h", "cuda_bf16.h", "cuda_fp4.h", "cuda_pipeline_primitives.h", "cuda_awbarrier_primitives.h"]
INCLUDES = "".join(f"#include <{header}>\n" for header in HEADERS)
DEVICE_FILES = re.compile(r"(crt/)?(sm_\d+|device_(?!launch)|math_f|vector_f|cuda_(fp|bf|pipeline_p|awbarrier_p)).*")
# What the public functions are made of, and classification that the C library gives as macros.
INTERNAL = re.compile(
    r"std::.*|.*_impl|__(internal|cuda|float_simpl|nv_memcpy_async).*|.*_internal|__\w+Atomic\w+|__(is|finite|signbit)[a-z]*"
)
# Votes that nvcc rejects since Volta. As ordinary words, they are better left to the project.
RETIRED = {"any", "all", "ballot"}


def in_c_library(name):
    """glibc has only lately gained these three, so their rows must not depend on it."""
    is_recent = re.fullmatch(r"(rsqrt|sinpi|cospi)f?", name)
    return not is_recent and not name.startswith("_") and hasattr(ctypes.CDLL("libm.so.6"), name)


@pytest.fixture(scope="module")
def functions():
    """As nvcc sees them. clang objects to some of NVIDIA's declarations, but still lists them."""
    folder = (toolchain("cuda") / "include").resolve()
    flags = ["-xcuda", "--cuda-device-only", "--cuda-gpu-arch=sm_100", "-nocudainc", "-nocudalib", "-D__CUDACC__", "-w"]
    flags += ["-ferror-limit=0", "-resource-dir", clang_resource_folder(), f"-I{folder}", f"-I{folder}/cccl"]
    unit = Index.create().parse("all.cu", flags, [("all.cu", INCLUDES)], TranslationUnit.PARSE_SKIP_FUNCTION_BODIES)
    collector = Collector(folder, with_signatures=True)
    collector.visit(unit.cursor)
    found = [one for one in collector.found.values() if one.signatures and DEVICE_FILES.fullmatch(one.file)]
    return [one for one in found if not INTERNAL.fullmatch(one.name) and one.name not in RETIRED]


def call_lines(functions):
    """One function for each overload, which calls it on the device, and on the host if the toolkit allows."""
    overloads = [(one, signature) for one in functions for signature in one.signatures]
    for number, (one, signature) in enumerate(overloads):
        parameters = ", ".join(f"{kind} a{i}" for i, kind in enumerate(signature.parameters))
        arguments = ", ".join(f"a{i}" for i in range(len(signature.parameters)))
        on_host = not signature.device_only and not re.match(r"crt/math_functions", one.file)
        space = "__host__ __device__" if on_host else "__device__"
        yield f"{space} {signature.result} call_{number}({parameters}) {{ return {one.name}({arguments}); }}\n"


def test_every_function_has_a_row(functions):
    tables = load_tables(ROOT / "rules", [])
    names = {one.name for one in functions}
    assert {"__dp4a", "__vadd4", "rsqrtf", "__hfma2", "atomicAdd_block", "__nv_cvt_float_to_fp8"} <= names
    assert [name for name in sorted(names) if not tables.find(name) and not in_c_library(name)] == []


@pytest.fixture(scope="module")
def port(functions, tmp_path_factory):
    tables = load_tables(ROOT / "rules", [])
    supported = [one for one in functions if all(row.is_mapped for row in tables.find(one.name))]
    includes = INCLUDES.replace(f"#include <{HEADERS[-1]}>\n", "")
    return port_files(tmp_path_factory.mktemp("overloads"), {"calls.cu": includes + "".join(call_lines(supported))})


def test_every_overload_compiles(port):
    assert port.ids("error") == []
    done = hip_cxx("-c", "-w", "-O0", "-ferror-limit=0", port.out / "calls.cu", "-o", port.out / "calls.o")
    assert done.returncode == 0, "\n".join(re.findall(r".*error.*", done.stderr))


def test_helpers_forward_under_nvcc(port):
    """The calls of helpers, with HIP's names for two types put back, as HIP's headers for NVIDIA would."""
    lines = port.text("calls.cu").replace("__hip_bfloat16", "__nv_bfloat16").splitlines(keepends=True)
    kept = [line for line in lines if re.search(r'#include "cu2hip/|return cu2hip_', line)]
    (port.out / "forward.cu").write_text("".join(kept))
    done = nvcc("-arch=sm_100", "-w", "-ptx", port.out / "forward.cu", "-o", port.out / "forward.ptx")
    assert done.returncode == 0, done.stderr
