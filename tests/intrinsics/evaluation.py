"""Cases -> a CUDA program that evaluates each on its operands, and a comparison of what it gives."""

import array
import functools
import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass

from harness import succeed

RANDOM_OPERANDS = 250


@dataclass
class Case:
    """`code` is a function's name, or an expression of a, b and c. `reference` maps their values to the result's."""

    code: str
    operands: tuple
    result: object
    reference: Callable | None = None
    mode: str = ""  # How the reference's exact value is rounded, if not to nearest.

    @property
    def expression(self):
        return f"{self.code}({', '.join('abc'[: len(self.operands)])})" if self.code.isidentifier() else self.code

    def expected(self, operands):
        value = self.reference(*(kind.value(bits) for kind, bits in zip(self.operands, operands, strict=True)))
        return self.result.bits(value, self.mode) if self.mode else self.result.bits(value)


@functools.cache
def operands_for(kinds):
    """Combinations of edge values, then seeded random ones. A narrow operand alone takes every value."""
    if len(kinds) == 1 and kinds[0].width == 8:
        return [(bits,) for bits in range(256)]
    chance = random.Random(" ".join(kind.name for kind in kinds))
    edges = list(itertools.product(*(kind.edges() for kind in kinds)))
    count = RANDOM_OPERANDS * (4 if len(kinds) == 1 else 1)
    drawn = [tuple(kind.draw(chance) for kind in kinds) for _ in range(count)]
    return [*chance.sample(edges, min(len(edges), 400)), *drawn]


PROGRAM = """
#include <cuda_fp4.h>
#include <cuda_bf16.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstring>
#include <type_traits>

typedef unsigned long long Word;

// The result must have the expected type, not only convert to it.
#define CASE(number, A, B, C, Result, ...) \\
    case number: { \\
        A a; B b; C c; \\
        __builtin_memcpy((void *)&a, row + 1, sizeof a), __builtin_memcpy((void *)&b, row + 2, sizeof b); \\
        __builtin_memcpy((void *)&c, row + 3, sizeof c); \\
        auto result = __VA_ARGS__; \\
        static_assert(std::is_same<decltype(result), Result>::value, #__VA_ARGS__); \\
        __builtin_memcpy(row + 4, &result, sizeof result); \\
    } break;

// A row is the number of a case, three operands and the result.
__global__ void evaluate(Word *rows, size_t count) {
    for (Word *row = rows; row < rows + count; row += 5) {
        bool high = false, low = false;
        switch (row[0]) {
@CASES@
        }
    }
}

int main(int, char **arguments) {
    const size_t most = 1 << 23;
    Word *rows;
    FILE *file = fopen(arguments[1], "r+b");
#ifdef ON_HOST
    rows = new Word[most];
    size_t count = fread(rows, sizeof *rows, most, file);
    evaluate(rows, count);
#else
    (void)cudaMallocManaged(&rows, most * sizeof *rows);
    size_t count = fread(rows, sizeof *rows, most, file);
    evaluate<<<1, 1>>>(rows, count);
    (void)cudaDeviceSynchronize();
#endif
    rewind(file);
    return fwrite(rows, sizeof *rows, count, file) != count || fclose(file);
}
"""


def program(cases):
    def line(number, case):
        types = [*(kind.name for kind in case.operands), "int", "int"][:3]
        return f"CASE({number}, {', '.join(types)}, {case.result.name}, {case.expression})"

    return PROGRAM.replace("@CASES@", "\n".join(itertools.starmap(line, enumerate(cases))))


def evaluate(executable, cases, scratch):
    """For each case, the bits of its result for each of its operands."""
    rows = array.array("Q")
    for number, case in enumerate(cases):
        for operands in operands_for(case.operands):
            rows.extend((number, *(*operands, 0, 0)[:3], 0))
    scratch.write_bytes(rows.tobytes())
    succeed(executable, scratch)
    results = iter(array.array("Q", scratch.read_bytes())[4::5])
    return [list(itertools.islice(results, len(operands_for(case.operands)))) for case in cases]


def first_difference(case, results, expected):
    """A line that describes it, or None. All NaNs count as the same."""
    for operands, got, wanted in zip(operands_for(case.operands), results, expected, strict=True):
        if got != wanted and case.result.canonical(got) != case.result.canonical(wanted):
            shown = ", ".join(f"{kind.name} {bits:#x}" for kind, bits in zip(case.operands, operands, strict=True))
            return f"{case.expression} of {shown} is {got:#x}, not {wanted:#x}"
    return None
