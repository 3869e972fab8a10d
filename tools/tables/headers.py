"""A library -> its names on the CUDA side and on the ROCm side. Parses are cached under build/tables."""

import hashlib
import pickle
import re
import tempfile
from pathlib import Path

from . import declarations
from .declarations import Declaration, Declarations
from .library import Library
from .places import CACHE, ToolError, clang_resource_folder, toolchain

HIP_PLATFORM = "-D__HIP_PLATFORM_AMD__"


def include_lines(library: Library, headers: list[str]) -> str:
    return "".join([library.preamble, "\n", *(f"#include <{header}>\n" for header in headers)])


def expand(headers: list[str], folder: Path) -> list[str]:
    """Replaces each glob with the files that it matches."""
    expanded = []
    for header in headers:
        matches = sorted(str(path.relative_to(folder)) for path in folder.glob(header)) if "*" in header else [header]
        if not matches:
            raise ToolError(f"{folder} has no header that matches {header}")
        expanded += matches
    return expanded


def public_headers(library: Library) -> list[str]:
    """The headers of a template library outside its detail folders, as code includes them."""
    tree = toolchain("cuda") / "include" / library.tree
    paths = (path.relative_to(tree.parent) for path in tree.rglob("*") if path.suffix in (".h", ".cuh"))
    return sorted(str(path) for path in paths if "detail" not in path.parts)


def parse_cached(source: str, flags: list[str], folder: Path, with_signatures: bool) -> Declarations:
    flags = ["-std=c++17", "-w", "-resource-dir", clang_resource_folder(), f"-I{folder}", *flags]
    inputs = (source, flags, folder.stat().st_mtime, Path(declarations.__file__).read_text())
    path = CACHE / hashlib.sha256(repr(inputs).encode()).hexdigest()
    if path.exists():
        cached: Declarations = pickle.loads(path.read_bytes())
        return cached
    found = declarations.parse(source, flags, folder, with_signatures)
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=CACHE, delete=False) as file:
        pickle.dump(found, file)
    Path(file.name).replace(path)
    return found


def cuda_names(library: Library) -> Declarations:
    """The library's public names, in the order of its headers."""
    if not library.cuda_headers:
        return {}
    root = toolchain("cuda").resolve()
    folder = (root / "include").resolve()
    language = ["-xcuda", "--cuda-host-only", f"--cuda-path={root}", "-nocudalib"] if library.device else ["-xc++"]
    flags = [*language, f"-I{folder}/cccl", *library.cuda_flags]
    headers = expand(library.cuda_headers, (folder / library.tree).parent) if library.tree else library.cuda_headers
    found = parse_cached(include_lines(library, headers), flags, folder, with_signatures=True)
    for owner in [found[name] for name in found if re.fullmatch(library.classes, name)]:
        names = (f"{owner.name}::{function}" for function in owner.functions)
        found |= {name: Declaration(name, "function", owner.file) for name in names}
    return {name: found[name] for name in found if library.owns(found[name].file) and library.is_public(name)}


def hip_language(device: bool) -> list[str]:
    if not device:
        return ["-xc++", HIP_PLATFORM]
    target = ["--offload-arch=gfx90a", "-D__AMDGCN_WAVEFRONT_SIZE=64", "-nogpulib"]
    return ["-xhip", "--cuda-host-only", f"--rocm-path={toolchain('rocm').resolve()}", *target]


def hip_names(library: Library) -> Declarations:
    """Every name that the library's ROCm headers reach, the runtime's included."""
    if not library.hip_headers:
        return {}
    flags = [*hip_language(library.device), *library.hip_flags]
    folder = (toolchain("rocm") / "include").resolve()
    source = include_lines(library, expand(library.hip_headers, folder))
    return parse_cached(source, flags, folder, with_signatures=False)
