"""Properties that hold for any input, tried on seeded random programs, whole and damaged."""

import random
import re

import pytest
from harness import port_files, port_tree, read_tree

SEEDS = range(120)
INCLUDES = ["cuda_runtime.h", "cuda.h", "cuda_fp16.h", "cublas_v2.h", "device_launch_parameters.h", "stdio.h"]
CONDITIONS = ["#if 0", "#ifdef __CUDACC__", "#if __CUDA_ARCH__ >= 700", "#ifndef FAST", "#if CUDART_VERSION < 11000"]
EXPRESSIONS = [
    "cudaMalloc(&p, @)",
    "__shfl_down_sync(~0u, @, 1)",
    "__ballot_sync(__activemask(), @)",
    "cudaFuncSetCacheConfig(k<1, 2>, @)",
    "__dp4a(@, @, 0)",
    "min(@, @)",
    "(@ + warpSize)",
    "prop.warpSize",
    "dim3{n, @}.x",
    "__half2float(__float2half(@))",
    "cublasCreate(&handle)",
]
STATEMENTS = [
    "x = @;",
    "k << <@, 64 >> > (p);",
    'asm("bfe.u32 %0, %1, 4, 8;" : "=r"(x) : "r"(@));',
    "cudaDeviceProp prop;",
    "CUdeviceptr base = 0; base += @;",
    "#define STEP(v) \\\n    (v += @)",
]
SCOPES = ["__global__ void __launch_bounds__(64, 2) k(int *p) {", "void host(int n) {", 'extern "C" {', "namespace a {"]


def expression(rng, depth=0):
    template = rng.choice(EXPRESSIONS) if rng.random() < 0.7 - depth / 4 else "n"
    return re.sub("@", lambda _: expression(rng, depth + 1), template)


def lines(rng, depth=0):
    for _ in range(rng.randint(2, 6)):
        choice = rng.random()
        if choice < 0.2:
            yield f'const char *kept{rng.randrange(10**6)} = "cudaFree <<<"; /* __shfl kept */ // warpSize'
        elif choice < 0.3 and depth < 2:
            yield f"#include <{rng.choice(INCLUDES)}>"
        elif choice < 0.45 and depth < 3:
            yield from [rng.choice(CONDITIONS), *lines(rng, depth + 1), "#else", *lines(rng, depth + 1), "#endif"]
        elif choice < 0.65 and depth < 3:
            yield from [rng.choice(SCOPES), *lines(rng, depth + 1), "}"]
        else:
            yield re.sub("@", lambda _: expression(rng), rng.choice(STATEMENTS))


def program(seed):
    rng = random.Random(seed)
    return "\n".join(lines(rng)) + "\n"


def damaged(seed):
    """A program with pieces cut out, as an editor might hold it halfway through a change."""
    rng = random.Random(seed)
    text = program(seed)
    for _ in range(4):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", "(", "}", '"', "#", "\\\n", "<<<"]) + text[at + rng.randrange(12) :]
    return text


PROGRAMS = {f"p{seed}{['.cu', '.cuh', '.cpp'][seed % 3]}": program(seed) for seed in SEEDS}
pytestmark = pytest.mark.xdist_group("properties")


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    return port_files(tmp_path_factory.mktemp("programs"), PROGRAMS)


def test_a_second_run_changes_nothing(port, tmp_path):
    again = read_tree(port_tree(port.out, tmp_path / "again").out)
    for name, text in read_tree(port.out).items():
        assert again[name].decode() == text.decode(), name


def test_lines_without_cuda_are_kept_in_order(port):
    for name, text in PROGRAMS.items():
        assert re.findall(r".*kept.*", port.text(name)) == re.findall(r".*kept.*", text), name


def test_no_two_edits_collide(port):
    assert "edit-conflict" not in port.ids()


def test_line_ends_and_encoding_do_not_alter_the_result(port, tmp_path):
    def save(text):
        return text.replace("\n", "\r\n").encode("utf-16")

    other = port_files(tmp_path, {name: save(text) for name, text in PROGRAMS.items()})
    for name in PROGRAMS:
        assert (other.out / name).read_bytes() == save(port.text(name)), name
    assert other.ids() == port.ids()


def test_damaged_programs_are_ported_without_a_crash(tmp_path):
    port = port_files(tmp_path, {f"d{seed}.cu": damaged(seed) for seed in SEEDS})
    assert len(list(port.out.glob("*.cu"))) == len(SEEDS)
    assert [name for name in port.ids() if name.startswith("worker")] == []
