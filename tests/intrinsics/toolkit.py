"""The small floating-point functions that the toolkit also implements on the host, which is their reference."""

import itertools

from intrinsics.evaluation import Case
from intrinsics.numbers import (
    BFLOAT16,
    BFLOAT162,
    BOOL,
    DOUBLE,
    FLOAT,
    FLOAT2,
    HALF,
    HALF2,
    S8,
    S16,
    S32,
    S64,
    U8,
    U16,
    U32,
    U64,
    Integer,
    Packed,
)

COMPARISONS = [name + unordered for unordered in ("", "u") for name in ("eq", "ne", "le", "ge", "lt", "gt")]


def sixteen_bit_cases(name, real, pair):
    for comparison in COMPARISONS:
        yield Case(f"__h{comparison}", (real,) * 2, BOOL)
        yield Case(f"__h{comparison}2", (pair,) * 2, pair)
        yield Case(f"__hb{comparison}2", (pair,) * 2, BOOL)
        yield Case(f"__h{comparison}2_mask", (pair,) * 2, U32)
    forms = [
        *itertools.product(("add", "sub", "mul"), ("", "_rn", "_sat")),
        *itertools.product(("max", "min"), ("", "_nan")),
    ]
    for operation, suffix in forms:
        # The toolkit's host code for these leaves the zeros unordered, against its manual. Adding zero hides the sign.
        unordered = real is BFLOAT16 and suffix == "_nan"
        yield Case(f"__h{operation}{suffix}(a, b){' + __nv_bfloat16(0)' * unordered}", (real,) * 2, real)
        yield Case(f"__h{operation}2{suffix}(a, b){' + __nv_bfloat162(0, 0)' * unordered}", (pair,) * 2, pair)
    yield Case("__h2div", (pair,) * 2, pair)
    yield Case("__hisinf", (real,), S32)
    for function in ("__hisnan2", "__hneg2", "__habs2", "__lowhigh2highlow"):
        yield Case(function, (pair,), pair)
    for word, integer in (("char", S8), ("uchar", U8), ("short", S16), ("ull", U64)):
        yield Case(f"__{name}2{word}_rz", (real,), integer)
    yield Case(f"__floats2{name}2_rn", (FLOAT,) * 2, pair)
    yield Case(f"__float2{name}2_rn", (FLOAT,), pair)
    yield Case(f"make_{name}2", (real,) * 2, pair)
    yield Case(f"{real.name}({real.name}_raw{{a}})", (U16,), real)
    yield Case(f"static_cast<{pair.name}_raw>(a).y", (pair,), U16)


def tiny_type_cases(family, kind, width):
    one, two, four = (f"__nv_{family}{count}_{kind}" for count in ("", "x2", "x4"))
    two_codes, four_codes = (U16, U32) if width == 8 else (U8, U16)
    for source in (FLOAT, DOUBLE, HALF, BFLOAT16, S32, U64):
        yield Case(f"{one}(a).__x", (source,), U8)
    for source in (FLOAT2, HALF2, BFLOAT162):
        yield Case(f"{two}(a).__x", (source,), two_codes)
    yield Case(f"{four}(a, b).__x", (HALF2,) * 2, four_codes)
    yield Case(f"{four}(make_float4(a.x, a.y, b.x, b.y)).__x", (FLOAT2,) * 2, four_codes)
    if family == "fp8":
        for target in (FLOAT, HALF, BFLOAT16, S8, U16, S32, S64, BOOL):
            yield Case(f"static_cast<{target.name}>(a)", (Integer(one, 8, False),), target)
        for target in (FLOAT2, HALF2):
            yield Case(f"static_cast<{target.name}>(a)", (Packed(two, U8, 2),), target)
        yield Case("static_cast<float4>(a).z", (Packed(four, U8, 4),), FLOAT)


def encoder_cases(family, options, two_codes):
    is_scale = family == "e8m0"
    yield Case(f"__nv_cvt_float_to_{family}(a, {options})", (FLOAT,), U8)
    yield Case(f"__nv_cvt_double_to_{family}(a, {options})", (DOUBLE,), U8)
    yield Case(f"__nv_cvt_bfloat16raw_to_{family}(a, {options})", (BFLOAT16,), U8)
    yield Case(f"__nv_cvt_float2_to_{family}x2(a, {options})", (FLOAT2,), two_codes)
    yield Case(f"__nv_cvt_double2_to_{family}x2(make_double2(a, b), {options})", (DOUBLE,) * 2, two_codes)
    yield Case(
        f"__nv_cvt_{'bfloat162raw' if is_scale else 'bfloat16raw2'}_to_{family}x2(a, {options})",
        (BFLOAT162,),
        two_codes,
    )
    if not is_scale:
        yield Case(f"__nv_cvt_halfraw_to_{family}(a, {options})", (HALF,), U8)
        yield Case(f"__nv_cvt_halfraw2_to_{family}x2(a, {options})", (HALF2,), two_codes)


def cases():
    yield from sixteen_bit_cases("half", HALF, HALF2)
    yield from sixteen_bit_cases("bfloat16", BFLOAT16, BFLOAT162)
    for family, kind in (("fp8", "e4m3"), ("fp8", "e5m2"), ("fp6", "e2m3"), ("fp6", "e3m2"), ("fp4", "e2m1")):
        constant, two_codes = f"__NV_{kind.upper()}", U8 if family == "fp4" else U16
        yield from tiny_type_cases(family, kind, two_codes.width // 2)
        yield Case(f"__half(__nv_cvt_{family}_to_halfraw(a, {constant}))", (U8,), HALF)
        yield Case(f"__half2(__nv_cvt_{family}x2_to_halfraw2(a, {constant}))", (two_codes,), HALF2)
        for limit, mode in (("__NV_NOSAT", "cudaRoundZero"), ("__NV_SATFINITE", "cudaRoundNearest")):
            yield from encoder_cases(
                family, f"{limit}, {constant}" if family == "fp8" else f"{constant}, {mode}", two_codes
            )
    yield from tiny_type_cases("fp8", "e8m0", 8)
    yield Case("__nv_bfloat162(__nv_cvt_e8m0x2_to_bf162raw(a))", (U16,), BFLOAT162)
    for limit, mode in itertools.product(("__NV_NOSAT", "__NV_SATFINITE"), ("cudaRoundZero", "cudaRoundPosInf")):
        yield from encoder_cases("e8m0", f"{limit}, {mode}", U16)
