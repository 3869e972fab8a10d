"""Numbers the places in a function where lanes meet, in the order in which a wavefront reaches them.

Hardware runs the arms of a branch in turn, and finishes a loop before it runs what follows. So blocks are put in
topological order with each loop kept together, and the scheduler runs the lanes with the lowest number first.
"""

import re
import sys

ENTRY = ""  # the first block has no label
CALL = re.compile(r"^ +(?:%\S+ = )?(?:\w+ )?call (?!.*\basm\b)[^@\n]*(?:@([\w.$]+))?")

sys.setrecursionlimit(50000)


def cross_lane_primitives(module):
    groups = set(re.findall(r"^attributes (#\d+) = \{[^\n]*\bconvergent\b", module, re.M))
    declared = re.findall(r"^declare [^@\n]*@(llvm\.amdgcn\.[\w.]+)\(.* (#\d+)$", module, re.M)
    return {name for name, group in declared if group in groups} | {"llvm.amdgcn.s.sleep"}


def components(start, inside, successors):
    """The strongly connected components that `start` leads to, in topological order, each with its entry first."""
    found, stack, number, lowest = [], [], {}, {}

    def visit(block):
        number[block] = lowest[block] = len(number)
        depth = len(stack)
        stack.append(block)
        for following in reversed(successors[block]):
            if following in inside:
                if following not in number:
                    visit(following)
                lowest[block] = min(lowest[block], lowest[following])
        if lowest[block] == number[block]:
            found.append(stack[depth:])
            lowest.update(dict.fromkeys(stack[depth:], sys.maxsize))
            del stack[depth:]

    visit(start)
    return found[::-1]


def mark(body, crossing, places):
    """Adds the calls that tell the scheduler where a lane is. `places` counts on through the whole module."""
    pieces = [ENTRY, *re.split(r"^([-\w.$]+):.*\n", body, flags=re.M)]
    blocks = {label: text.splitlines() for label, text in zip(pieces[::2], pieces[1::2], strict=True)}
    successors = {label: re.findall(r"label %([-\w.$]+)", "\n".join(lines)) for label, lines in blocks.items()}

    def mark_calls(label):
        lines = []
        for line in blocks[label]:
            call = CALL.match(line)
            if call and (call[1] in crossing or not (call[1] or "").startswith("llvm.")):
                lines.append(f"  call void @sim_at(i32 {next(places)})")
            elif line.startswith("  ret "):
                lines.append("  call void @sim_leave()")
            lines.append(line)
        blocks[label] = lines

    def mark_region(start, inside):
        mark_calls(start)
        for component in components(start, inside - {start}, successors)[1:]:
            head = component[0]
            if len(component) == 1 and head not in successors[head]:
                mark_calls(head)
                continue
            top = next(places)
            mark_region(head, set(component))
            bottom = next(places)
            if bottom > top + 1:
                phis = sum(" = phi " in line for line in blocks[head])
                blocks[head].insert(phis, f"  call void @sim_loop(i32 {top}, i32 {bottom})")

    mark_region(ENTRY, set(blocks))
    blocks[ENTRY].insert(0, "  call void @sim_enter()")
    return "".join((label and f"{label}:\n") + "\n".join(lines) + "\n" for label, lines in blocks.items())
