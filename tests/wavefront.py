"""Runs a one-file HIP program on the CPU, with wavefronts of 64 or 32 lanes.

The real compiler and the real HIP headers make the device code. It is retargeted to this machine, and simulator/
supplies the hardware's primitives and a small runtime. Memory is sequentially consistent, and time is not modelled.

usage: wavefront.py 64|32 FILE [compiler flags]
"""

import fcntl
import functools
import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import CLANG, ROOT, hip_cxx, run, succeed, toolchain
from simulator.retarget import retarget

MODEL = Path(__file__).resolve().parent / "simulator"
ARCH = {64: "gfx942", 32: "gfx1100"}
WIDTHS = tuple(ARCH)


@functools.cache
def model_object():
    """The model, compiled as one unit, once for each version of its sources."""
    sources = sorted(MODEL.glob("*.cpp"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in [*sources, *sorted(MODEL.glob("*.h"))]))
    target = ROOT / "build" / "tests" / f"simulator-{digest.hexdigest()[:16]}.o"
    target.parent.mkdir(parents=True, exist_ok=True)
    with (target.parent / "simulator.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not target.exists():
            flags = ["-std=c++17", "-O1", "-Wall", "-Wextra", "-Werror", "-U_FORTIFY_SOURCE", "-D__HIP_PLATFORM_AMD__"]
            unit = "".join(f'#include "{path}"\n' for path in sources)
            succeed(
                CLANG, *flags, "-isystem", toolchain("rocm") / "include", "-xc++", "-c", "-", "-o", target, input=unit
            )
    return target


def build(source, lanes, *flags, folder):
    """Builds the program in `folder`, and returns its path."""
    program = Path(folder) / f"{Path(source).stem}-{lanes}"
    device, host = Path(f"{program}.ll"), Path(f"{program}.o")
    device_flags = ["--cuda-device-only", "-O1", "-fno-builtin-printf", "-S", "-emit-llvm"]
    for side, output in ((device_flags, device), (["--cuda-host-only", "-O0", "-c"], host)):
        done = hip_cxx("-fuse-cuid=none", *side, *flags, source, "-o", output, arch=ARCH[lanes])
        assert done.returncode == 0, done.stderr
    device.write_text(retarget(device.read_text(), lanes))
    # Without PIE, shared memory has 32-bit addresses, as on the GPU. compiler-rt converts bfloat16.
    link = ["-no-pie", "-rdynamic", "-fuse-ld=lld", "--rtlib=compiler-rt", "--unwindlib=libgcc"]
    succeed(CLANG, "-w", "-O0", device, host, model_object(), *link, "-o", program)
    return program


def simulate(source, lanes, *flags):
    """Builds the program and runs it."""
    with tempfile.TemporaryDirectory() as folder:
        return run(build(source, lanes, *flags, folder=folder), timeout=300)


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in map(str, WIDTHS):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(subprocess.call([build(sys.argv[2], int(sys.argv[1]), *sys.argv[3:], folder=scratch)]))
