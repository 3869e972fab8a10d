"""The promises in docs/architecture.md, each checked on all of corpus/."""

import codecs
import os
import re
import shutil

import pytest
from harness import CORPUS, assert_hip_compiles, cu2hip, nvcc, port_tree, read_tree, write_tree

UNITS = sorted(str(path.relative_to(CORPUS)) for path in CORPUS.rglob("*.cu"))
SOURCE_SUFFIXES = (".cu", ".cuh", ".h", ".hpp", ".c", ".cpp")
COMMENT_OR_STRING = re.compile(
    rb'^[ \t]*#[ \t]*include[^\n/]*(?:/[^/*\n][^\n/]*)*|//[^\n]*|/\*.*?\*/|\'(?:\\.|[^\'\\\n])\'|"(?:\\.|[^"\\\n])*"',
    re.S | re.M,
)


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    return port_tree(CORPUS, tmp_path_factory.mktemp("corpus") / "hip")


def include_flags(root, unit):
    """Each folder of the unit's project that holds a header."""
    project = root / unit.split("/")[0]
    return sorted({f"-I{path.parent}" for path in project.rglob("*") if path.suffix in (".h", ".cuh", ".hpp")})


def sources(tree):
    return {name: data for name, data in read_tree(tree).items() if name.endswith(SOURCE_SUFFIXES)}


@pytest.mark.parametrize("unit", UNITS)
def test_nvcc_accepts_the_original(unit):
    done = nvcc(
        "--extended-lambda", "-rdc=true", "-w", "-cuda", *include_flags(CORPUS, unit), CORPUS / unit, "-o", os.devnull
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("unit", UNITS)
def test_the_port_compiles_for_both_wavefront_sizes(port, unit):
    flags = include_flags(port.out, unit)
    if any("extern __device__" in path.read_text() for path in (CORPUS / unit).parent.parent.glob("*/*.cu*")):
        flags.append("-fgpu-rdc")
    assert_hip_compiles(port.out / unit, *flags)
    assert_hip_compiles(port.out / unit, *flags, "--cuda-device-only", arch="gfx1100")


def test_nothing_that_compiles_has_an_error(port):
    assert port.ids("error") == []


def test_comments_and_strings_stay(port):
    for name, original in sources(CORPUS).items():
        ported = (port.out / name).read_bytes()
        pieces = (piece for piece in COMMENT_OR_STRING.findall(original) if not piece.lstrip().startswith(b"#"))
        # Inline PTX is written anew, with its text in a comment.
        kept = (piece for piece in pieces if piece.startswith(b"/") or b"asm" not in original)
        assert [piece for piece in kept if piece not in ported] == [], name


def test_no_cuda_call_is_left_in_any_branch(port):
    for name in sources(CORPUS):
        code = COMMENT_OR_STRING.sub(b"", (port.out / name).read_bytes())
        assert re.findall(rb"\b(?:cudaMalloc|cudaMemcpy|cudaError_t|__CUDA_ARCH__|__shfl\w*)\b", code) == [], name


def test_a_second_run_changes_nothing(port, tmp_path):
    assert read_tree(port_tree(port.out, tmp_path / "again").out) == read_tree(port.out)


@pytest.mark.parametrize("flags", [("-j1",), ("-j7",), ("--cuda-path", "none")], ids=" ".join)
def test_the_result_depends_on_neither_jobs_nor_toolkit(port, tmp_path, flags):
    other = port_tree(CORPUS, tmp_path / "hip", *flags)
    assert read_tree(other.out) == read_tree(port.out)
    assert other.findings == port.findings


def test_a_file_named_alone_gives_the_same_port(port, tmp_path):
    root = shutil.copytree(CORPUS, tmp_path / "cuda")
    (root / ".git").mkdir()
    for name in sources(CORPUS):
        assert cu2hip("port", name, cwd=root, text=False).stdout == (port.out / name).read_bytes(), name


SAVED_FORMS = {
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "byte-order-mark": lambda data: codecs.BOM_UTF8 + data,
    "utf-16": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    "latin-1": lambda data: data + b"// caf\xe9\n",
    "no-final-newline": lambda data: data.removesuffix(b"\n"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_how_a_file_was_saved_is_kept_and_changes_nothing_else(port, tmp_path, form):
    save = SAVED_FORMS[form]
    originals = sources(CORPUS)
    saved = write_tree(
        tmp_path / "cuda", {**read_tree(CORPUS), **{name: save(data) for name, data in originals.items()}}
    )
    other = port_tree(saved, tmp_path / "hip")
    for name in originals:
        assert (other.out / name).read_bytes() == save((port.out / name).read_bytes()), name
    assert [(found["id"], found["file"], found["line"], found["column"]) for found in other.findings] == [
        (found["id"], found["file"], found["line"], found["column"]) for found in port.findings
    ]
