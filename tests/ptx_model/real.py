"""Floating-point instructions and conversions. A model reads what to do from the instruction's own modifiers."""

import math
from fractions import Fraction
from functools import partial

from ptx_model.integer import COMPARISONS
from ptx_model.values import FLOATS, Form, clamp, decode, encode, number, to_integer, width

ROUNDINGS = ("rn", "rz", "rm", "rp")


def rounding(words):
    return next((word.rstrip("i") for word in words if word.rstrip("i") in (*ROUNDINGS, "rna")), "rn")


def flush(bits, kind, words):
    exponent_bits, fraction_bits = FLOATS[kind]
    is_tiny = not bits >> fraction_bits & ((1 << exponent_bits) - 1)
    return bits >> fraction_bits << fraction_bits if "ftz" in words and is_tiny else bits


def finish(value, kind, words):
    if "sat" in words:
        value = min(value, 1) if value > 0 else 0
    if "relu" in words and value <= 0:
        value = 0
    return flush(encode(value, kind, rounding(words), "satfinite" in words), kind, words)


def fma(words, a, b, c):
    if not (math.isfinite(a) and math.isfinite(b)):
        return a * b + c
    if not math.isfinite(c):
        return c
    signs = math.copysign(1, a) * math.copysign(1, b) < 0, math.copysign(1, c) < 0
    return Fraction(a) * Fraction(b) + Fraction(c) or (-0.0 if (any if "rm" in words else all)(signs) else 0.0)


def mul(_, a, b):
    return Fraction(a) * Fraction(b) if a and b and math.isfinite(a) and math.isfinite(b) else a * b


def div(_, a, b):
    if not b:
        return a * math.copysign(math.inf, b)
    return Fraction(a) / Fraction(b) if a and math.isfinite(a) and math.isfinite(b) else a / b


def sqrt(_, a):
    if not 0 < a < math.inf:
        return math.nan if a < 0 else a
    scaled = int(Fraction(a) * 4**640)
    root = math.isqrt(scaled)
    return Fraction(2 * root + (root * root != scaled), 2**641)


def extreme(choose, words, a, b):
    sign = math.copysign(1, a) * math.copysign(1, b) if "xorsign" in words else 1
    numbers = [abs(x) if "abs" in words else x for x in (a, b) if x == x]
    if len(numbers) < (2 if "NaN" in words else 1):
        return math.nan
    return sign * choose(numbers, key=lambda x: (x, math.copysign(1, x)))


OPERATIONS = {
    "add": (2, lambda words, a, b: fma(words, a, 1.0, b)),
    "sub": (2, lambda words, a, b: fma(words, b, -1.0, a)),
    "mul": (2, mul),
    "div": (2, div),
    "fma": (3, fma),
    "mad": (3, fma),
    "min": (2, partial(extreme, min)),
    "max": (2, partial(extreme, max)),
    "copysign": (2, lambda _, a, b: math.copysign(b, a)),
    "neg": (1, lambda _, a: -a),
    "abs": (1, lambda _, a: abs(a)),
    "rcp": (1, lambda words, a: div(words, 1.0, a)),
    "sqrt": (1, sqrt),
    "rsqrt": (1, lambda words, a: div(words, 1.0, float(sqrt(words, a)))),
    "sin": (1, lambda _, a: math.sin(a) if abs(a) < 100 else None),
    "cos": (1, lambda _, a: math.cos(a) if abs(a) < 100 else None),
    "tanh": (1, lambda _, a: math.tanh(a)),
    "lg2": (1, lambda _, a: math.log2(a) if a > 0 else -math.inf if a == 0 else math.nan),
    "ex2": (1, lambda _, a: math.inf if a > 1000 else 2.0**a),
}


def arithmetic(mnemonic):
    name, *words, kind = mnemonic.split(".")
    count, function = OPERATIONS[name]
    base = kind.removesuffix("x2")

    def model(*sources):
        result = 0
        for shift in range(0, width(kind), width(base)):
            parts = ((bits >> shift) % (1 << width(base)) for bits in sources)
            value = function(words, *(decode(flush(bits, base, words), base) for bits in parts))
            if value is None:
                return None
            result |= finish(value, base, words) << shift
        return result

    precision = 17 if "ftz" in words and base == "f64" else FLOATS[base][1] - 2
    operands = ", ".join(f"%{index}" for index in range(count + 1))
    return Form(f"{mnemonic} {operands};", kind, " ".join([kind] * count), model, 2.0**-precision * ("approx" in words))


def convert(words, to, source, bits):
    if source not in FLOATS:
        value = number(bits, source)
        return finish(value, to, words) if to in FLOATS else number(clamp(value, to) if "sat" in words else value, to)
    value = decode(flush(bits, source, words if source == "f32" else ()), source)
    if math.isfinite(value) and any(word in words for word in ("rni", "rzi", "rmi", "rpi")):
        value = math.copysign(to_integer(Fraction(value), rounding(words)), value)
    if to in FLOATS:
        result = finish(value, to, [word for word in words if word != "ftz" or to == "f32"])
        return result if to != "tf32" else result << 13
    if value != value:
        return number(1 << (width(to) - 1), to) if source == "f64" or width(to) == 64 else 0
    return int(clamp(value, to))


def conversion(mnemonic):
    """An 8-bit integer sits in a wider register."""
    _, *words, to, source = mnemonic.split(".")
    result, operand = (kind[0] + "32" if width(kind) == 8 else kind for kind in (to, source))
    return Form(f"{mnemonic} %0, %1;", result.replace("tf", "b"), operand, partial(convert, words, to, source))


def e4m3(code):
    size = (code & 7) / 512 if code & 0x78 == 0 else (8 + (code & 7)) * 2.0 ** ((code >> 3 & 15) - 10)
    return math.nan if code & 0x7F == 0x7F else -size if code & 0x80 else size


def to_e4m3(value):
    if value != value:
        return 0x7F
    nearest = min(range(0x7F), key=lambda code: (abs(e4m3(code) - min(abs(value), 512)), code % 2))
    return nearest | 0x80 * (math.copysign(1, value) < 0)


def packed_conversions():
    for mnemonic in ("rn.f16", "rz.relu.f16", "rn.satfinite.bf16"):
        *words, half = mnemonic.split(".")
        one = partial(convert, words, half, "f32")
        yield Form(f"cvt.{mnemonic}x2.f32 %0, %1, %2;", f"{half}x2", "f32 f32", lambda a, b, f=one: f(a) << 16 | f(b))
    e5m2 = partial(convert, ["satfinite"], "e5m2")
    yield Form(
        "cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2;", "b16", "f32 f32", lambda a, b: e5m2("f32", a) << 8 | e5m2("f32", b)
    )
    yield Form(
        "cvt.rn.satfinite.e4m3x2.f16x2 %0, %1;",
        "b16",
        "f16x2",
        lambda a: to_e4m3(decode(a >> 16, "f16")) << 8 | to_e4m3(decode(a, "f16")),
    )
    yield Form(
        "cvt.rn.f16x2.e4m3x2 %0, %1;",
        "f16x2",
        "b16",
        lambda a: encode(e4m3(a >> 8), "f16") << 16 | encode(e4m3(a), "f16"),
    )
    for kind in ("u16", "s16", "u8", "s8", "u4", "s4", "u2", "s2"):
        size = width(kind)

        def pack(a, b, c=0, kind=kind, size=size):
            high, low = (clamp(number(x, "s32"), kind) % (1 << size) for x in (a, b))
            return (c << size | high) << size | low

        if size == 16:
            yield Form(f"cvt.pack.sat.{kind}.s32 %0, %1, %2;", "b32", "s32 small", pack)
        else:
            yield Form(f"cvt.pack.sat.{kind}.s32.b32 %0, %1, %2, %3;", "b32", "s32 small b32", pack)


def compare(name, kind, a, b):
    a, b = decode(a, kind), decode(b, kind)
    if a != a or b != b:
        return name.endswith("u") or name == "nan"
    return name == "num" or (name != "nan" and COMPARISONS[name[:2]](a, b))


def tests():
    # The product, 1.5 * (1 + 2^-7), is halfway between two results, so the smallest addend decides.
    fused = arithmetic("fma.rn.bf16").model
    yield Form(
        "{ .reg .b16 a, b; mov.b16 a, 0x3fc0; mov.b16 b, 0x3f81; fma.rn.bf16 %0, a, b, %1; }",
        "bf16",
        "bf16",
        partial(fused, 0x3FC0, 0x3F81),
    )
    for name in (*COMPARISONS, *(name + "u" for name in COMPARISONS), "num", "nan"):
        yield Form(f"set.{name}.u32.f32 %0, %1, %2;", "u32", "f32 f32", lambda a, b, n=name: -compare(n, "f32", a, b))
    flags = "{{ .reg .pred p, q; {} selp.u32 %0, 1, 0, p; @q or.b32 %0, %0, 2; }}".format
    yield Form(flags("setp.leu.f64 p|q, %1, %2;"), "u32", "f64 f64", lambda a, b: 2 - compare("leu", "f64", a, b))
    yield Form(
        flags("setp.gt.f16x2 p|q, %1, %2;"),
        "u32",
        "f16x2 f16x2",
        lambda a, b: compare("gt", "f16", a, b) + 2 * compare("gt", "f16", a >> 16, b >> 16),
    )
    yield Form(
        "set.lt.bf16x2.bf16x2 %0, %1, %2;",
        "b32",
        "bf16x2 bf16x2",
        lambda a, b: 0x3F80 * (compare("lt", "bf16", a, b) | compare("lt", "bf16", a >> 16, b >> 16) << 16),
    )
    yield Form(
        "slct.ftz.b32.f32 %0, %1, %2, %3;",
        "b32",
        "b32 b32 f32",
        lambda a, b, c: a if decode(flush(c, "f32", ["ftz"]), "f32") >= 0 else b,
    )
    properties = {
        "finite": math.isfinite,
        "infinite": math.isinf,
        "number": lambda x: x == x,
        "notanumber": math.isnan,
        "normal": lambda x: x == 0 or 2.0**-126 <= abs(x) < math.inf,
        "subnormal": lambda x: 0 < abs(x) < 2.0**-126,
    }
    for name, holds in properties.items():
        yield Form(
            flags(f"testp.{name}.f32 p, %1; mov.pred q, p;"), "u32", "f32", lambda a, f=holds: 3 * f(decode(a, "f32"))
        )
    yield Form(
        "fma.rn.f32 %0, %1, 0fC0200000, -1.5e-1;",
        "f32",
        "f32",
        lambda a: encode(fma([], decode(a, "f32"), -2.5, decode(encode(-0.15, "f32"), "f32")), "f32"),
    )


ARITHMETIC = """
    add.f32 add.ftz.sat.f32 sub.ftz.f32 mul.sat.f32 mad.rn.f32 mad.rz.f64 add.f16 sub.f16x2 mul.ftz.f16x2 add.sat.f16
    add.bf16x2 sub.bf16 mul.bf16x2 fma.rn.f16 fma.rn.f16x2 fma.rn.relu.f16x2 fma.rn.bf16 fma.rn.bf16x2 neg.f32 neg.f64
    neg.f16x2 neg.ftz.f32 abs.f32 abs.f64 abs.bf16x2 min.f32 max.f32 min.f64 max.f64 min.NaN.f32 max.ftz.f32 min.f16x2
    max.NaN.bf16 max.xorsign.abs.f32 min.xorsign.abs.f16 copysign.f32 copysign.f64 div.approx.f32 div.full.f32
    rcp.approx.ftz.f32 rcp.approx.ftz.f64 sqrt.approx.f32 rsqrt.approx.f32 rsqrt.approx.f64 rsqrt.approx.ftz.f64
    sin.approx.f32 cos.approx.f32 lg2.approx.f32 ex2.approx.ftz.f32 ex2.approx.f16x2 tanh.approx.f32 tanh.approx.bf16
"""
CONVERSIONS = """
    u64.u32 s64.s32 u32.u64 u64.s16 s32.s8 u8.u32 s8.u16 sat.u8.s32 sat.s8.u32 sat.s32.u64 sat.u32.s64 sat.u64.s16
    sat.s16.s64 f32.f16 f32.bf16 f64.f32 f64.f16 ftz.f64.f32 sat.f32.f32 rn.ftz.f32.f64 rn.f16.f64 rn.bf16.f64
    rn.bf16.f16 rn.relu.f16.f32 rz.satfinite.f16.f32 rni.sat.s8.f32 rzi.u8.f16 rpi.ftz.s32.f32 rni.u64.f32 rzi.s64.f64
    rmi.u32.f64 rni.s16.bf16 rn.f16.s32 rn.f64.s32 rn.f32.u8 rna.tf32.f32 rn.tf32.f32 rz.tf32.f32 rna.satfinite.tf32.f32
"""


def forms():
    yield from map(arithmetic, ARITHMETIC.split())
    yield from (conversion(f"cvt.{rest}") for rest in CONVERSIONS.split())
    for mode in ROUNDINGS:
        for name in ("add", "sub", "mul", "div", "fma", "rcp", "sqrt"):
            yield from (arithmetic(f"{name}.{mode}.{kind}") for kind in ("f32", "f64"))
        for rest in (".f32.f64", ".f16.f32", ".bf16.f32", ".f32.s32", ".f32.u64", ".f64.s64", ".f64.u64", ".bf16.s64"):
            yield conversion(f"cvt.{mode}{rest}")
        for rest in ("i.s32.f32", "i.f32.f32", "i.f64.f64"):
            yield conversion(f"cvt.{mode}{rest}")
    yield from packed_conversions()
    yield from tests()
