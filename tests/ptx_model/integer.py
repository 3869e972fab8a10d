"""Integer, bit, logic and video instructions."""

import operator
from functools import partial

from ptx_model.values import Form, clamp, number, width

COMPARISONS = {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
LOGIC = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


def plain(mnemonic, result, sources, function):
    """A form whose model takes the sources' values."""
    kinds = sources.split()
    operands = ", ".join(f"%{index}" for index in range(len(kinds) + 1))
    return Form(f"{mnemonic} {operands};", result, sources, lambda *bits: function(*map(number, bits, kinds)))


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def arithmetic(t):
    size = width(t)
    two, three, wide = f"{t} {t}", f"{t} {t} {t}", f"{t[0]}{2 * size}"
    for name, function in {"add": operator.add, "sub": operator.sub, "min": min, "max": max}.items():
        yield plain(f"{name}.{t}", t, two, function)
    yield plain(f"mul.lo.{t}", t, two, operator.mul)
    yield plain(f"mul.hi.{t}", t, two, lambda a, b: a * b >> size)
    yield plain(f"mad.lo.{t}", t, three, lambda a, b, c: a * b + c)
    yield plain(f"mad.hi.{t}", t, three, lambda a, b, c: (a * b >> size) + c)
    yield plain(f"sad.{t}", t, three, lambda a, b, c: abs(a - b) + c)
    yield plain(f"div.{t}", t, two, lambda a, b: quotient(a, b) if b else None)
    yield plain(f"rem.{t}", t, two, lambda a, b: a - b * quotient(a, b) if b else None)
    yield plain(f"shr.{t}", t, f"{t} count", lambda a, n: a >> min(n, size))
    if size < 64:
        yield plain(f"mul.wide.{t}", wide, two, operator.mul)
        yield plain(f"mad.wide.{t}", wide, f"{two} {wide}", lambda a, b, c: a * b + c)
    if t[0] == "s":
        yield plain(f"abs.{t}", t, t, abs)
        yield plain(f"neg.{t}", t, t, operator.neg)


def halves(function, kind, a, b):
    return sum(function(number(a >> at, kind), number(b >> at, kind)) % 65536 << at for at in (0, 16))


def dot(a_kind, b_kind, first, a, b, c):
    step = width(a_kind)
    return c + sum(number(a >> step * i, a_kind) * number(b >> 8 * (first + i), b_kind) for i in range(32 // step))


def product24(sign, shift, a, b, c=0):
    return (number(a, f"{sign}24") * number(b, f"{sign}24") >> shift) + c


def special_arithmetic():
    yield plain("add.sat.s32", "s32", "s32 s32", lambda a, b: clamp(a + b, "s32"))
    yield plain("sub.sat.s32", "s32", "s32 s32", lambda a, b: clamp(a - b, "s32"))
    yield plain("mad.hi.sat.s32", "s32", "s32 s32 s32", lambda a, b, c: clamp((a * b >> 32) + c, "s32"))
    yield plain("mad24.hi.sat.s32", "s32", "s32 s32 s32", lambda *v: clamp(product24("s", 16, *v), "s32"))
    yield plain("max.relu.s32", "s32", "s32 s32", lambda a, b: max(a, b, 0))
    yield plain("add.u16x2", "b32", "b32 b32", partial(halves, operator.add, "u16"))
    yield plain("max.u16x2", "b32", "b32 b32", partial(halves, max, "u16"))
    yield plain("min.relu.s16x2", "b32", "b32 b32", partial(halves, lambda a, b: max(min(a, b), 0), "s16"))
    for a in "us":
        for part, shift in (("lo", 0), ("hi", 16)):
            yield plain(f"mul24.{part}.{a}32", "b32", "b32 b32", partial(product24, a, shift))
            yield plain(f"mad24.{part}.{a}32", "b32", "b32 b32 b32", partial(product24, a, shift))
        for b in "us":
            yield plain(f"dp4a.{a}32.{b}32", "b32", "b32 b32 b32", partial(dot, f"{a}8", f"{b}8", 0))
            yield plain(f"dp2a.lo.{a}32.{b}32", "b32", "b32 b32 b32", partial(dot, f"{a}16", f"{b}8", 0))
            yield plain(f"dp2a.hi.{a}32.{b}32", "b32", "b32 b32 b32", partial(dot, f"{a}16", f"{b}8", 2))


def carries(t):
    """Each chain ends with the word that has seen every carry before it."""
    size = width(t)

    def chain(text, function):
        text = f"{{ .reg .{t} x; {text.replace('.T', '.' + t)} }}"
        return Form(text, t, f"{t} {t} {t} {t}", function)

    def high(a, b):
        return (number(a, t) * number(b, t) >> size) % (1 << size)

    yield chain(
        "add.cc.T x, %1, %2; addc.cc.T x, %3, %4; addc.T %0, x, 0;",
        lambda a, b, c, d: (total := c + d + (a + b >> size)) + (total >> size),
    )
    yield chain(
        "sub.cc.T x, %1, %2; subc.cc.T x, %3, %4; subc.T %0, x, 0;",
        lambda a, b, c, d: (total := c - d - (a < b)) - (total < 0),
    )
    yield chain(
        "mad.lo.cc.T x, %1, %2, %3; madc.hi.cc.T x, %1, %2, %4; madc.lo.T %0, x, 1, 0;",
        lambda a, b, c, d: (total := high(a, b) + d + (a * b % (1 << size) + c >> size)) + (total >> size),
    )
    yield chain("mad.hi.cc.T x, %1, %2, %3; addc.T %0, %4, 0;", lambda a, b, c, d: d + (high(a, b) + c >> size))
    # ptxas folds these two in this way: the flag is the carry of a + ~b + 1.
    yield chain("sub.cc.T x, %1, %2; addc.T %0, %3, %4;", lambda a, b, c, d: c + d + (a >= b))
    yield chain("add.cc.T x, %1, %2; subc.T %0, %3, %4;", lambda a, b, c, d: c - d - 1 + (a + b >> size))


def bfe(t, a, start, length):
    top, start, length = width(t) - 1, start & 255, length & 255
    sign = t[0] == "s" and length and a >> min(start + length - 1, top) & 1
    return sum((a >> (start + i) & 1 if i < length and start + i <= top else sign) << i for i in range(top + 1))


def bfi(a, b, start, length):
    for i in range(length & 255):
        at = (start & 255) + i
        b = b & ~(1 << at) | (a >> i & 1) << at
    return b


def fns(mask, base, offset):
    places = [base] if offset == 0 else range(base, 32) if offset > 0 else range(base, -1, -1)
    found = [place for place in places if mask >> place & 1]
    index = max(abs(offset) - 1, 0)
    return found[index] if index < len(found) else -1


def lop3(table, a, b, c):
    return sum((table >> (4 * (a >> i & 1) + 2 * (b >> i & 1) + (c >> i & 1)) & 1) << i for i in range(32))


PERMUTATIONS = {
    "": lambda c, i: c >> 4 * i & 15,
    ".f4e": lambda c, i: c % 4 + i,
    ".b4e": lambda c, i: (c % 4 - i) % 8,
    ".rc8": lambda c, i: c % 4,
    ".ecl": lambda c, i: max(c % 4, i),
    ".ecr": lambda c, i: min(c % 4, i),
    ".rc16": lambda c, i: c % 2 * 2 + i % 2,
}


def prmt(control, a, b, c):
    result = 0
    for i in range(4):
        byte = (b << 32 | a) >> 8 * (control(c, i) & 7) & 255
        result |= (255 * (byte >> 7) if control(c, i) & 8 else byte) << 8 * i
    return result


def bits(size):
    t = f"b{size}"
    for name, function in LOGIC.items():
        yield plain(f"{name}.{t}", t, f"{t} {t}", function)
    yield plain(f"not.{t}", t, t, operator.invert)
    yield plain(f"cnot.{t}", t, t, operator.not_)
    yield plain(f"shl.{t}", t, f"{t} count", lambda a, n: a << min(n, size))
    if size == 16:
        return
    yield plain(f"popc.{t}", "u32", t, lambda a: bin(a).count("1"))
    yield plain(f"clz.{t}", "u32", t, lambda a: size - a.bit_length())
    yield plain(f"brev.{t}", t, t, lambda a: int(f"{a:0{size}b}"[::-1], 2))
    yield plain(f"bfi.{t}", t, f"{t} {t} count count", bfi)
    for kind in (f"u{size}", f"s{size}"):
        yield plain(f"bfe.{kind}", t, f"{kind} count count", partial(bfe, kind))
        yield plain(f"bfind.{kind}", "u32", kind, lambda a: max(a, ~a).bit_length() - 1)
        yield plain(
            f"bfind.shiftamt.{kind}", "u32", kind, lambda a: size - max(a, ~a).bit_length() if a not in (0, -1) else -1
        )


def limited(mode, limit):
    yield plain(f"shf.l.{mode}.b32", "b32", "b32 b32 count", lambda a, b, n: (b << 32 | a) << limit(n) >> 32)
    yield plain(f"shf.r.{mode}.b32", "b32", "b32 b32 count", lambda a, b, n: (b << 32 | a) >> limit(n))
    yield plain(f"bmsk.{mode}.b32", "b32", "count count", lambda a, b: (1 << limit(b)) - 1 << limit(a))
    yield plain(f"szext.{mode}.u32", "b32", "b32 count", lambda a, n: a % (1 << limit(n)))
    yield plain(f"szext.{mode}.s32", "b32", "b32 count", lambda a, n: limit(n) and number(a, f"s{limit(n)}"))


def selections():
    yield plain("fns.b32", "b32", "b32 lane small", lambda mask, base, n: fns(mask, base, number(n, "s32")))
    for mode, control in PERMUTATIONS.items():
        yield plain(f"prmt.b32{mode}", "b32", "b32 b32 b32", partial(prmt, control))
    for table in (0x96, 0xE8, 0xCA, 0x01, 0x1B):
        yield Form(f"lop3.b32 %0, %1, %2, %3, {table};", "b32", "b32 b32 b32", partial(lop3, table))
    yield Form("lop3.b32 %0, %1, %2, %3, (0xF0 & 0xCC) | 0xAA;", "b32", "b32 b32 b32", lambda a, b, c: a & b | c)
    yield Form(
        "{ .reg .pred p, q; setp.ne.u32 q, %3, 0; lop3.and.b32 _|p, %1, %2, 0, 0xC0, q; selp.u32 %0, 1, 0, p; }",
        "b32",
        "b32 b32 few",
        lambda a, b, c: bool(a & b and c),
    )
    yield plain("slct.b64.s32", "b64", "b64 b64 s32", lambda a, b, c: a if c >= 0 else b)
    for name, function in COMPARISONS.items():
        yield plain(f"set.{name}.u32.s32", "u32", "s32 s32", lambda a, b, holds=function: -holds(a, b))
    for name, same in {"lo": "lt", "ls": "le", "hi": "gt", "hs": "ge"}.items():
        yield plain(f"set.{name}.f32.u16", "f32", "u16 u16", lambda a, b, f=COMPARISONS[same]: 0x3F800000 * f(a, b))
    for name, logic in LOGIC.items():
        start = "{ .reg .pred p, q, c; setp.gt.u32 c, %3, 1;"
        end = "selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2; }"
        yield Form(
            f"{start} setp.lt.{name}.s64 p|q, %1, %2, !c; {end}",
            "u32",
            "s64 s64 few",
            lambda a, b, c, f=logic: f(less := number(a, "s64") < number(b, "s64"), c < 2) + 2 * f(not less, c < 2),
        )
        yield Form(
            f"{start} setp.eq.b32 p|q, %1, %2; {name}.pred p, p, c; not.pred q, q; {end}",
            "u32",
            "few few few",
            lambda a, b, c, f=logic: f(a == b, c > 1) + 2 * (a == b),
        )
        yield Form(
            f"{start} set.le.{name}.s32.u32 %0, %1, %2, c; }}",
            "u32",
            "few few few",
            lambda a, b, c, f=logic: -f(a <= b, c > 1),
        )


def moves():
    yield Form("mov.b64 %0, {%1, %2};", "b64", "b32 b32", lambda a, b: b << 32 | a)
    yield Form(
        "{ .reg .b16 h<4>; mov.b64 {h0, h1, _, h3}, %1; mov.b64 %0, {h3, h0, h0, h1}; }",
        "b64",
        "b64",
        lambda a: a >> 48 | (a & 0xFFFF) * 0x100010000 | (a >> 16) << 48,
    )
    yield Form(
        "{ .reg .b8 a, b, c, d; mov.b32 {a, b, c, d}, %1; cvt.s32.s8 %0, c; }",
        "b32",
        "b32",
        lambda a: number(a >> 16, "s8"),
    )
    yield Form("add.u64 %0, %1, (1 << 40) - 017 + 0b11 * -2U;", "u64", "u64", lambda a: a + (1 << 40) - 15 - 6)
    yield Form(
        "{ .reg .u32 t; mov.u32 t, %1; { .reg .u32 t; mov.u32 t, 7; } mov.u32 %0, t; }", "u32", "u32", lambda a: a
    )
    yield Form(
        "{ .reg .pred p; .reg .u32 n; mov.u32 n, %1; mov.u32 %0, 0; AGAIN: setp.eq.u32 p, n, 0; @p bra DONE;"
        " add.u32 %0, %0, n; sub.u32 n, n, 1; bra.uni AGAIN; DONE: }",
        "u32",
        "lane",
        lambda n: n * (n + 1) // 2,
    )


VIDEO = {
    "vadd": operator.add, "vsub": operator.sub, "vabsdiff": lambda a, b: abs(a - b), "vmin": min, "vmax": max,
}  # fmt: skip


def merge(value, into, size, index):
    mask = (1 << size) - 1 << size * index
    return into & ~mask | value << size * index & mask


def scalar_video(name, function):
    yield plain(f"{name}.s32.u32.s32.sat", "s32", "u32 s32", lambda a, b: clamp(function(a, b), "s32"))
    yield Form(
        f"{name}.u32.s32.u32.sat %0.h1, %1.b2, %2.h0, %3;",
        "b32",
        "b32 b32 b32",
        lambda a, b, c: merge(clamp(function(number(a >> 16, "s8"), b & 0xFFFF), "u16"), c, 16, 1),
    )
    yield Form(
        f"{name}.s32.s32.s32.min %0, %1.h1, %2.b3, %3;",
        "b32",
        "b32 b32 b32",
        lambda a, b, c: min(function(number(a >> 16, "s16"), number(b >> 24, "s8")), number(c, "s32")),
    )


def lanes(function, size, picks, finish):
    """`picks` gives, for each lane that is written, which parts of b:a it takes and their signs."""

    def model(a, b, c):
        for lane, (left, right) in picks.items():
            x, y = (number((b << 32 | a) >> size * int(pick[1]), f"{pick[0]}{size}") for pick in (left, right))
            c = c + function(x, y) if finish == "add" else merge(finish(function(x, y)), c, size, lane)
        return c

    return model


def video():
    three = "b32 b32 b32"
    for name, function in VIDEO.items():
        yield from scalar_video(name, function)
    yield plain("vshl.u32.u32.u32.clamp.add", "b32", "u32 count u32", lambda a, n, c: (a << min(n, 32)) + c)
    yield plain("vshl.s32.s32.u32.sat.wrap", "b32", "s32 count", lambda a, n: clamp(a << n % 32, "s32"))
    yield plain("vshr.s32.s32.u32.clamp", "b32", "s32 count", lambda a, n: a >> min(n, 32))
    yield plain("vset.s32.u32.lt.max", "b32", "s32 u32 few", lambda a, b, c: max(a < b, c))
    yield plain("vmad.u32.u32.u32.sat.shr15", "b32", "u32 u32 u32", lambda a, b, c: clamp(a * b + c >> 15, "u32"))
    yield plain("vmad.u32.u32.u32.po.shr7", "b32", "u32 u32 u32", lambda a, b, c: a * b + c + 1 >> 7)
    yield Form(
        "vmad.s32.s32.u32.sat %0, -%1.h1, %2, %3;",
        "b32",
        three,
        lambda a, b, c: clamp(number(c, "s32") - number(a >> 16, "s16") * b, "s32"),
    )
    yield Form("vmad.s32.s32.s32 %0, %1, %2.b1, -%3;", "b32", three, lambda a, b, c: a * number(b >> 8, "s8") - c)
    for name, function in {**VIDEO, "vavrg": lambda a, b: (a + b + (a + b >= 0)) // 2}.items():
        for count, size in ((2, 16), (4, 8)):
            picks = {lane: (f"s{lane}", f"u{lane + count}") for lane in range(count)}
            yield Form(
                f"{name}{count}.s32.s32.u32.sat %0, %1, %2, %3;",
                "b32",
                three,
                lanes(function, size, picks, partial(clamp, kind=f"s{size}")),
            )
        yield Form(
            f"{name}4.u32.u32.s32.add %0.b310, %1.b7025, %2.b1144, %3;",
            "b32",
            three,
            lanes(function, 8, {3: ("u7", "s1"), 1: ("u2", "s4"), 0: ("u5", "s4")}, "add"),
        )
    yield Form(
        "vset2.u32.s32.ge %0.h1, %1.h20, %2.h13, %3;", "b32", three, lanes(operator.ge, 16, {1: ("u2", "s1")}, int)
    )
    yield Form(
        "vset4.u32.u32.ne.add %0, %1, %2, %3;",
        "b32",
        three,
        lanes(operator.ne, 8, {lane: (f"u{lane}", f"u{lane + 4}") for lane in range(4)}, "add"),
    )


def forms():
    for kind in ("u16", "s16", "u32", "s32", "u64", "s64"):
        yield from arithmetic(kind)
    for kind in ("u32", "s32", "u64"):
        yield from carries(kind)
    for size in (16, 32, 64):
        yield from bits(size)
    yield from limited("clamp", lambda count: min(count, 32))
    yield from limited("wrap", lambda count: count % 32)
    for group in (special_arithmetic, selections, moves, video):
        yield from group()
