"""What NVIDIA's Math API and PTX manuals say that each intrinsic returns, in exact arithmetic."""

import math
import operator
from fractions import Fraction
from functools import partial

from intrinsics.evaluation import Case
from intrinsics.numbers import (
    BFLOAT16,
    BFLOAT162,
    DOUBLE,
    FLOAT,
    FLOAT2,
    HALF,
    HALF2,
    MODES,
    S8,
    S16,
    S32,
    S64,
    U8,
    U16,
    U32,
    U64,
    Packed,
    to_whole,
)

ORDERS = {name: getattr(operator, name) for name in ("ge", "gt", "le", "lt")}
EQUALITIES = {"eq": operator.eq, "ne": operator.ne}
INTEGERS = {"short": S16, "ushort": U16, "int": S32, "uint": U32, "ll": S64, "ull": U64}


def word_of(part, name="unsigned"):
    return Packed(name, part, 32 // part.width)


def each(function):
    return lambda *words: list(map(function, *words))


def on_parts(name, part, count, function):
    return Case(name, (word_of(part),) * count, word_of(part), each(function))


def nth_set_bit(mask, base, offset):
    places = [base] if offset == 0 else range(base, 32) if offset > 0 else range(base, -1, -1)
    found = [place for place in places if mask >> place & 1]
    return found[max(abs(offset), 1) - 1] if len(found) >= max(abs(offset), 1) else -1


def integer_cases():
    """The second group is plain HIP after the port, and is here to show that it may be."""
    yield Case("__popc", (U32,), S32, int.bit_count)
    yield Case("__popcll", (U64,), S32, int.bit_count)
    yield Case("__ffs", (U64,), S32, lambda a: (a & -a & 0xFFFFFFFF).bit_length())
    yield Case("__ffsll((unsigned long)a)", (U64,), S32, lambda a: (a & -a).bit_length())
    yield Case("__umul24", (U32, U32), U32, lambda a, b: a % 2**24 * (b % 2**24))
    yield Case("__sad", (S32, S32, U32), U32, lambda a, b, c: abs(a - b) + c)
    yield Case("__nv_bswap32", (U32,), U32, lambda a: int.from_bytes(a.to_bytes(4, "big"), "little"))
    for pick in (min, max):
        for prefix, kind in (("u", U32), ("ll", S64), ("ull", U64)):
            yield Case(prefix + pick.__name__, (kind, kind), kind, pick)
        yield Case(pick.__name__, (S32, U32), U32, lambda a, b, pick=pick: pick(a % 2**32, b))
        yield Case(pick.__name__, (U64, S64), U64, lambda a, b, pick=pick: pick(a, b % 2**64))

    yield Case("__mul24", (S32, S32), S32, lambda a, b: ((a + 2**23) % 2**24 - 2**23) * ((b + 2**23) % 2**24 - 2**23))
    yield Case("__clz", (S32,), S32, lambda a: 32 - (a % 2**32).bit_length())
    yield Case("__mulhi", (S32, S32), S32, lambda a, b: a * b >> 32)
    yield Case("__mul64hi", (S64, S64), S64, lambda a, b: a * b >> 64)
    yield Case("__umul64hi", (U64, U64), U64, lambda a, b: a * b >> 64)
    yield Case("__hadd", (S32, S32), S32, lambda a, b: a + b >> 1)
    yield Case("__rhadd", (S32, S32), S32, lambda a, b: a + b + 1 >> 1)
    yield Case("__usad", (U32, U32, U32), U32, lambda a, b, c: abs(a - b) + c)
    yield Case(
        "unsigned(__fns(a, b % 32, c % 9))",
        (U32, U32, S32),
        U32,
        lambda a, b, c: nth_set_bit(a, b % 32, int(math.fmod(c, 9))),
    )
    yield Case(
        "__byte_perm",
        (word_of(U8), word_of(U8), U32),
        word_of(U8),
        lambda a, b, c: [(a + b)[c >> 4 * i & 7] for i in range(4)],
    )
    for suffix, limit in (("", lambda count: count % 32), ("c", partial(min, 32))):
        yield Case(
            f"__funnelshift_l{suffix}", (U32,) * 3, U32, lambda a, b, c, limit=limit: (b << 32 | a) << limit(c) >> 32
        )
        yield Case(f"__funnelshift_r{suffix}", (U32,) * 3, U32, lambda a, b, c, limit=limit: (b << 32 | a) >> limit(c))


def dot_product_cases():
    def dot(first):
        return lambda a, b, c: sum(map(operator.mul, a, b[first:])) + c

    for byte, short, total, u in ((S8, S16, S32, ""), (U8, U16, U32, "u")):
        for four, two in ((total.name, total.name), (f"{u}char4", f"{u}short2")):
            yield Case("__dp4a", (word_of(byte, four), word_of(byte, four), total), total, dot(0))
            yield Case("__dp2a_lo", (word_of(short, two), word_of(byte, four), total), total, dot(0))
            yield Case("__dp2a_hi", (word_of(short, two), word_of(byte, four), total), total, dot(2))


def packed_cases_by_sign(n, letter, part):
    yield on_parts(f"__vadd{letter}s{n}", part, 2, lambda a, b: part.clamp(a + b))
    yield on_parts(f"__vsub{letter}s{n}", part, 2, lambda a, b: part.clamp(a - b))
    yield on_parts(f"__vabsdiff{letter}{n}", part, 2, lambda a, b: abs(a - b))
    yield on_parts(f"__vmax{letter}{n}", part, 2, max)
    yield on_parts(f"__vmin{letter}{n}", part, 2, min)
    yield on_parts(f"__vavg{letter}{n}", part, 2, lambda a, b: math.copysign(math.ceil(abs(a + b) / 2), a + b))
    yield Case(f"__vsad{letter}{n}", (word_of(part),) * 2, U32, lambda a, b: sum(map(abs, map(operator.sub, a, b))))
    comparisons = {name + letter: holds for name, holds in ORDERS.items()} | ({} if part.signed else EQUALITIES)
    for name, holds in comparisons.items():
        yield on_parts(f"__vset{name}{n}", part, 2, holds)
        yield on_parts(f"__vcmp{name}{n}", part, 2, lambda a, b, holds=holds: -holds(a, b))


def packed_cases_by_width(n, signed, unsigned):
    yield from packed_cases_by_sign(n, "s", signed)
    yield from packed_cases_by_sign(n, "u", unsigned)
    yield on_parts(f"__vadd{n}", unsigned, 2, operator.add)
    yield on_parts(f"__vsub{n}", unsigned, 2, operator.sub)
    yield on_parts(f"__vhaddu{n}", unsigned, 2, lambda a, b: (a + b) // 2)
    yield on_parts(f"__vabs{n}", signed, 1, abs)
    yield on_parts(f"__vneg{n}", signed, 1, operator.neg)
    yield on_parts(f"__vabsss{n}", signed, 1, lambda a: signed.clamp(abs(a)))
    yield on_parts(f"__vnegss{n}", signed, 1, lambda a: signed.clamp(-a))


def dynamic_programming_cases(pick, suffix, part):
    def case(name, count, function):
        return (
            on_parts(name, part, count, function) if part.width == 16 else Case(name, (part,) * count, part, function)
        )

    name = pick.__name__
    yield case(f"__vi{name}3_{suffix}", 3, pick)
    yield case(f"__viadd{name}_{suffix}", 3, lambda a, b, c: pick(part.value(a + b), c))
    if part.signed:
        yield case(f"__vi{name}_{suffix}_relu", 2, lambda a, b: max(pick(a, b), 0))
        yield case(f"__vi{name}3_{suffix}_relu", 3, lambda a, b, c: max(pick(a, b, c), 0))
        yield case(f"__viadd{name}_{suffix}_relu", 3, lambda a, b, c: max(pick(part.value(a + b), c), 0))
    call = f"__vib{name}_{suffix}(a, b, {'&high, ' * (part.width == 16)}&low)"
    yield case(call, 2, pick)
    yield case(
        f"({call}, ({U32.name if part.width == 16 else part.name})(high << 16 | low))", 2, lambda a, b: pick(a, b) == a
    )


def packed_cases():
    yield from packed_cases_by_width(2, S16, U16)
    yield from packed_cases_by_width(4, S8, U8)
    for pick in (min, max):
        for suffix, part in (("s32", S32), ("u32", U32), ("s16x2", S16), ("u16x2", U16)):
            yield from dynamic_programming_cases(pick, suffix, part)


def saturating(real, integer, mode, a):
    if math.isnan(a):
        return 1 << integer.width - 1 if 64 in (real.width, integer.width) else 0
    return integer.clamp(a if math.isinf(a) else to_whole(a, mode))


def unit_clamp(a):
    return min(a, 1) if a > 0 else 0


def conversion_cases():
    yield Case("__saturatef", (FLOAT,), FLOAT, unit_clamp)
    for name, real in (("float", FLOAT), ("double", DOUBLE), ("half", HALF), ("bfloat16", BFLOAT16)):
        for mode in MODES:
            for word, integer in INTEGERS.items():
                if real.width == 16 or integer.width > 16:
                    yield Case(f"__{name}2{word}_{mode}", (real,), integer, partial(saturating, real, integer, mode))
                if real.width == 16:
                    yield Case(f"__{word}2{name}_{mode}", (integer,), real, int, mode)
            if real.width == 16:
                yield Case(f"__float2{name}_{mode}", (FLOAT,), real, float, mode)
        if real.width == 16:
            yield Case(f"__double2{name}", (DOUBLE,), real, float)


def exact_fma(mode, a, b, c):
    if not all(map(math.isfinite, (a, b, c))):
        return c if math.isfinite(a) and math.isfinite(b) else a * b + c
    signs = {math.copysign(1, a) * math.copysign(1, b), math.copysign(1, c)}
    negative_zero = -1 in signs if mode == "rd" else signs == {-1}
    return Fraction(a) * Fraction(b) + Fraction(c) or (-0.0 if negative_zero else 0.0)


def exact_sum(mode, a, b):
    return exact_fma(mode, a, 1.0, b)


def exact_product(a, b):
    return Fraction(a) * Fraction(b) if a and b and math.isfinite(a) and math.isfinite(b) else a * b


def exact_quotient(a, b):
    if not b:
        return a * math.copysign(math.inf, b)
    return Fraction(a) / Fraction(b) if a and math.isfinite(a) and math.isfinite(b) else a / b


def exact_root(a):
    """Exact, or else strictly between the same two multiples of 2^-700 as the root."""
    if not 0 < a < math.inf:
        return math.nan if a < 0 else a
    square = Fraction(a) * 4**700
    root = math.isqrt(int(square))
    return (root + Fraction(root * root != square, 2)) / 2**700


def rounding_cases_for(letter, real, mode):
    yield Case(f"__{letter}add_{mode}", (real,) * 2, real, partial(exact_sum, mode), mode)
    yield Case(f"__{letter}sub_{mode}", (real,) * 2, real, lambda a, b: exact_sum(mode, a, -b), mode)
    yield Case(f"__{letter}mul_{mode}", (real,) * 2, real, exact_product, mode)
    yield Case(f"__{letter}div_{mode}", (real,) * 2, real, exact_quotient, mode)
    yield Case(f"__{letter}rcp_{mode}", (real,), real, partial(exact_quotient, 1.0), mode)
    yield Case(f"__{letter}sqrt_{mode}", (real,), real, exact_root, mode)
    fma = f"__fma{'f' * (real is FLOAT)}_{mode}"
    yield Case(fma, (real,) * 3, real, partial(exact_fma, mode), mode)

    def cancelling(a, b):
        return exact_fma(mode, a, b, -real.value(real.bits(exact_product(a, b))))

    yield Case(f"{fma}(a, b, -__{letter}mul_rn(a, b))", (real,) * 2, real, cancelling, mode)


def pair_rounding_cases(mode):
    def rounded(function):
        return each(lambda *operands: FLOAT.value(FLOAT.bits(function(*operands), mode)))

    yield Case(f"__fadd2_{mode}", (FLOAT2,) * 2, FLOAT2, rounded(partial(exact_sum, mode)))
    yield Case(f"__fmul2_{mode}", (FLOAT2,) * 2, FLOAT2, rounded(exact_product))
    yield Case(f"__ffma2_{mode}", (FLOAT2,) * 3, FLOAT2, rounded(partial(exact_fma, mode)))


def rounding_cases():
    yield Case(
        "__frsqrt_rn",
        (FLOAT,),
        FLOAT,
        lambda a: exact_root(exact_quotient(1.0, a)) if a and a != -math.inf else exact_quotient(1.0, exact_root(a)),
    )
    for mode in MODES:
        yield from rounding_cases_for("f", FLOAT, mode)
        yield from rounding_cases_for("d", DOUBLE, mode)
        yield from pair_rounding_cases(mode)


def device_only_half_cases_for(real, pair):
    def fma(a, b, c):
        return real.value(real.bits(exact_fma("rn", a, b, c)))

    def complex_fma(a, b, c):
        return [fma(-a[1], b[1], fma(a[0], b[0], c[0])), fma(a[1], b[0], fma(a[0], b[1], c[1]))]

    for suffix, finish in (("sat", unit_clamp), ("relu", lambda a: 0 if a <= 0 else a)):
        one = partial(lambda finish, *operands: finish(fma(*operands)), finish)
        yield Case(f"__hfma_{suffix}", (real,) * 3, real, one)
        yield Case(f"__hfma2_{suffix}", (pair,) * 3, pair, each(one))
    yield Case("__hcmadd", (pair,) * 3, pair, complex_fma)
    for suffix in ("", "_approx"):
        yield Case(f"h2tanh{suffix}", (pair,), pair, each(math.tanh))


def device_only_half_cases():
    yield from device_only_half_cases_for(HALF, HALF2)
    yield from device_only_half_cases_for(BFLOAT16, BFLOAT162)


GROUPS = {
    "integer": integer_cases,
    "dot product": dot_product_cases,
    "packed": packed_cases,
    "conversion": conversion_cases,
    "rounding": rounding_cases,
    "half": device_only_half_cases,
}
