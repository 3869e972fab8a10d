"""Turns the LLVM IR of HIP device code into IR for this machine, with calls into the hardware model."""

import itertools
import re

from simulator import convergence

NAME = r'(?:[-\w.$]+|"[^"]+")'
FUNCTION = re.compile(rf"^(define [^@\n]*@({NAME})\([^\n]*\{{)\n(.*?)^\}}$", re.M | re.S)

# Device functions that talk to the real runtime. The C library's stand in for them.
FROM_LIBC = {"__assert_fail"}

REWRITES = [
    (r"^(target |attributes #|@llvm\.compiler\.used|@__hip_cuid|\$).*$", ""),
    (r"^(@\S+) = external .*addrspace\(3\) global \[0 x .*$", r"\1 = internal alias i8, ptr @sim_dynamic_shared"),
    (r"^(@\S+ = .*addrspace\(3\) global .*?)(, align \d+)?$", r'\1, section "sim_shared"\2'),
    (r",? addrspace\(\d+\)", ""),
    (r"\baddrspacecast\b", "bitcast"),
    (r"externally_initialized constant", "global"),
    (r" #\d+\b", ""),
    (r"\b(amdgpu_kernel|protected|hidden|nocallback|tail) | immarg\b", ""),
    (r' syncscope\("[^"]*"\)', ""),
    (r"byref\([^)]*\)", ""),
    (r", !noalias\.addrspace !\d+", ""),
    (r'(asm (?:sideeffect )?"", "=)[vs],', r"\1r,"),
    (r"@llvm\.trap\b", "@sim_trap"),
]

PRELUDE = """
@sim_lanes = constant i32 {lanes}
@sim_dynamic_shared = global [65536 x i8] zeroinitializer, section "sim_shared", align 1024
declare void @sim_at(i32)
declare void @sim_loop(i32, i32)
declare void @sim_enter()
declare void @sim_leave()
declare void @sim_unmodelled(ptr)
"""


def thunk(name, header):
    """A function that unpacks a launch's array of arguments and calls the kernel."""
    parameters = re.sub(r"\([^()]*\)", "", re.sub(r"\(\([^@]*?\)\)", "", header.split(name + "(", 1)[1])).split(")")[0]
    lines, values = [f"define void @thunk.{name}(ptr %all) {{"], []
    for i, parameter in enumerate(filter(None, map(str.strip, parameters.split(",")))):
        lines += [f"%slot{i} = getelementptr ptr, ptr %all, i32 {i}", f"%at{i} = load ptr, ptr %slot{i}"]
        if "byref" in parameter:
            values.append(f"ptr %at{i}")
        else:
            kind = re.match(r"[<\[].*[>\]]|\S+", parameter)[0]
            lines.append(f"%value{i} = load {kind}, ptr %at{i}")
            values.append(f"{kind} %value{i}")
    return "\n".join([*lines, f"call void @device.{name}({', '.join(values)})", "ret void", "}"])


def prefix_definitions(text):
    """Renames what the device defines, since the host defines many of the same names."""
    defined = set(re.findall(r"^define [^@\n]*@([\w.$]+)\(", text, re.M))
    defined |= set(re.findall(r"^@(?!llvm\.|__hip_cuid)([\w.$]+) = ", text, re.M))
    return re.sub(r"@([\w.$]+)", lambda use: f"@device.{use[1]}" if use[1] in defined else use[0], text)


def call_the_model(text):
    """Each primitive gets a weak definition that fails by name, which the model's own replaces."""

    def fallback(declared):
        name = f"llvm.amdgcn.{declared[2]}"
        return (
            f'@name.{declared[2]} = private constant [{len(name) + 1} x i8] c"{name}\\00"\n'
            f"define weak {declared[1]}@{name}{declared[3]} {{\n"
            f"call void @sim_unmodelled(ptr @name.{declared[2]})\nunreachable\n}}"
        )

    text = re.sub(r"^declare ([^@\n]*)@llvm\.amdgcn\.([\w.]+)(\(.*\)).*$", fallback, text, flags=re.M)
    return re.sub(r"@llvm\.amdgcn\.([\w.]+)", lambda use: "@sim_" + use[1].replace(".", "_"), text)


def retarget(text, lanes):
    text = re.sub(r",? comdat(\([^)]*\))?(?=[ ,\n])(?! any)", "", text)
    crossing = convergence.cross_lane_primitives(text)
    places = itertools.count(1)
    thunks = []

    def translate(function):
        header, name, body = function.groups()
        if name in FROM_LIBC:
            return re.sub(r"^define (weak |internal |linkonce_odr )?", "declare ", header)[:-1]
        if "amdgpu_kernel" in header:
            thunks.append(thunk(name, header))
        return f"{header}\n{convergence.mark(body, crossing, places)}}}"

    text = prefix_definitions(FUNCTION.sub(translate, text))
    for pattern, replacement in REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.M)
    return "\n".join([call_the_model(text), PRELUDE.format(lanes=lanes), *thunks])
