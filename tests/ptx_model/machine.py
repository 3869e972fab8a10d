"""Instructions that reach past a thread's registers: memory, warps, blocks and special registers.

In a form's text, GLOBAL and SHARED are generic pointers to 32 bytes of the thread's own."""

import functools
import operator
from functools import partial

from ptx_model.integer import COMPARISONS, LOGIC
from ptx_model.real import arithmetic
from ptx_model.values import THREADS, Form, number

ALL = 0xFFFFFFFF
SHARED_ADDRESS = ".reg .u64 w; .reg .u32 s; cvta.to.shared.u64 w, SHARED; cvt.u32.u64 s, w;"
ACCESSES = {
    ".global": ".global.nc.L1::no_allocate.L2::128B",
    ".global.cg": ".global.cg",
    ".volatile": ".volatile.global",
    ".release.gpu.global": ".acquire.sys.global",
    ".global.wt": ".global.cv",
}
HINTS = """
    prefetch.global.L2 [GLOBAL]; prefetchu.L1 [GLOBAL]; applypriority.global.L2::evict_normal [GLOBAL], 128; pmevent 1;
    discard.global.L2 [GLOBAL], 128; setmaxnreg.inc.sync.aligned.u32 64; griddepcontrol.wait; nanosleep.u32 10;
    membar.gl; membar.cta; fence.sc.sys; fence.acq_rel.gpu; bar.sync 0; barrier.sync.aligned 1; bar.warp.sync -1;
"""


def memory():
    for store, load in ACCESSES.items():
        yield Form(
            f"st{store}.v2.u32 [GLOBAL+8], {{%1, %2}}; ld{load}.u64 %0, [GLOBAL + 2*4];",
            "u64",
            "u32 u32",
            lambda a, b: b << 32 | a,
        )
    yield Form("st.u32 [GLOBAL], %1; ld.s8 %0, [GLOBAL+1];", "s64", "u32", lambda a: number(a >> 8, "s8"))
    yield Form(
        "st.u32 [GLOBAL], %1; st.u8 [GLOBAL+2], %2; ldu.global.u16 %0, [GLOBAL+2];",
        "u32",
        "u32 u32",
        lambda a, b: a >> 24 << 8 | b & 255,
    )
    yield Form(
        "{ .reg .f32 a, b; .reg .b64 p; createpolicy.fractional.L2::evict_first.b64 p, 1.0;"
        " st.global.L2::cache_hint.v4.f32 [GLOBAL], {%1, %2, 0f00000000, %2}, p;"
        " ld.relaxed.gpu.v4.f32 {a, _, _, b}, [GLOBAL]; mov.b64 %0, {b, a}; }",
        "b64",
        "f32 f32",
        lambda a, b: a << 32 | b,
    )
    yield Form(f"{{ {SHARED_ADDRESS} st.shared.u32 [s+4], %1; ld.u32 %0, [SHARED+4]; }}", "u32", "u32", lambda a: a)
    yield Form(
        f"{{ {SHARED_ADDRESS} st.u32 [SHARED], %1; add.u64 w, w, 8; cvta.shared.u64 w, w; ld.u32 %0, [w+-8]; }}",
        "u32",
        "u32",
        lambda a: a,
    )
    copy = (
        f"{{{{ {SHARED_ADDRESS} .reg .pred p; setp.ne.u32 p, %2, 0; st.v2.u64 [GLOBAL], {{{{%1, %1}}}};"
        " st.shared.v2.u64 [s], {{-1, -1}}; cp.async.{}; cp.async.commit_group; cp.async.wait_group 0;"
        " ld.volatile.shared::cta.u64 %0, [s+{}]; }}"
    ).format
    yield Form(copy("cg.shared.global [s], [GLOBAL], 16", 8), "u64", "u64 few", lambda a, _: a)
    yield Form(copy("ca.shared.global [s], [GLOBAL], 4, %2", 0), "u64", "u64 few", lambda a, n: ALL << 32 | a % 256**n)
    yield Form(copy("ca.shared.global [s], [GLOBAL], 8, p", 0), "u64", "u64 few", lambda a, n: 0 if n else a)
    for space, pointer, holds in (("shared", "SHARED", 1), ("global", "SHARED", 0), ("global", "GLOBAL", 1)):
        yield Form(
            f"{{ .reg .pred p; isspacep.{space} p, {pointer}; selp.u32 %0, 1, 0, p; }}", "u32", "", lambda h=holds: h
        )
    yield Form(f"{' '.join(HINTS.split())} mov.u32 %0, %1;", "u32", "u32", lambda a: a)
    yield Form("{ .reg .pred p; setp.eq.u32 p, %1, 77; @p trap; @p brkpt; mov.u32 %0, 5; }", "u32", "few", lambda _: 5)


def atomics():
    integers = {
        "add.u32": operator.add,
        "relaxed.sys.add.u64": operator.add,
        "min.s32": min,
        "acq_rel.cta.max.u64": max,
        "global.max.s64": max,
        "inc.u32": lambda old, limit: 0 if old >= limit else old + 1,
        "dec.u32": lambda old, limit: limit if old == 0 or old > limit else old - 1,
        "exch.b64": lambda _, value: value,
        **{f"{name}.b32": function for name, function in LOGIC.items()},
    }
    for rest, function in integers.items():
        t = rest.rsplit(".", 1)[1]

        def model(a, b, f=function, t=t):
            return f(number(a, t), number(b, t)) + 3 * a

        yield Form(
            f"{{ .reg .{t} old, new; st.{t} [GLOBAL], %1; atom.{rest} old, [GLOBAL], %2; ld.{t} new, [GLOBAL];"
            f" mad.lo.u{t[1:]} %0, old, 3, new; }}",
            t,
            f"{t} {t}",
            model,
        )
    for rest, t in (("f32", "b32"), ("f64", "b64"), ("noftz.f16", "b16"), ("noftz.bf16x2", "b32")):
        add = arithmetic("add." + rest.split(".")[-1])
        yield Form(
            f"st.{t} [SHARED], %1; red.add.{rest} [SHARED], %2; ld.{t} %0, [SHARED];",
            add.result,
            add.sources,
            add.model,
        )
    yield Form(
        f"{{ {SHARED_ADDRESS} st.shared.b32 [s], %1; atom.shared.cas.b32 %0, [s], %2, %3; red.shared.add.u32 [s], %0;"
        " ld.b32 %0, [SHARED]; }",
        "u32",
        "few few u32",
        lambda a, b, c: a + (c if a == b else a),
    )


def shuffle(mode, lane, a, b, c):
    step, segment = b[lane] & 31, c[lane] >> 8 & 31
    limit = lane & segment | c[lane] & 31 & ~segment
    source = {"up": lane - step, "down": lane + step, "bfly": lane ^ step, "idx": lane & segment | step & ~segment}[
        mode
    ]
    return a[source] + 1 if (source >= limit if mode == "up" else source <= limit) else a[lane]


def ballot(votes):
    return sum(bool(vote) << lane for lane, vote in enumerate(votes))


def warps():
    def form(text, sources, model):
        return Form(f"{{ .reg .pred p, q; {text} }}", "u32", sources, model, lanes=True)

    for mode in ("up", "down", "bfly", "idx"):
        yield form(
            f"shfl.sync.{mode}.b32 %0|p, %1, %2, %3, -1; @p add.u32 %0, %0, 1;", "u32 count u32", partial(shuffle, mode)
        )
    yield form("setp.eq.u32 p, %1, 0; vote.sync.ballot.b32 %0, !p, 0xffffffff;", "few", lambda _, a: ballot(a))
    for mode, model in {"any": any, "all": all, "uni": lambda votes: len(set(votes)) == 1}.items():
        for limit in (1, 31):
            yield form(
                f"setp.lt.u32 p, %1, {limit}; vote.sync.{mode}.pred q, p, -1; selp.u32 %0, 1, 0, q;",
                "lane",
                lambda _, a, f=model, n=limit: f([x < n for x in a]),
            )
    yield form("match.any.sync.b32 %0, %1, -1;", "few", lambda lane, a: ballot(x == a[lane] for x in a))
    yield form(
        "match.all.sync.b32 %0|p, %1, -1; @!p add.u32 %0, %0, 3;", "few", lambda _, a: ALL if len(set(a)) == 1 else 3
    )
    yield form("match.all.sync.b64 %0, 9, -1;", "", lambda _: ALL)
    for name, function in {
        "add.u32": operator.add,
        "min.s32": min,
        "max.u32": max,
        **{f"{n}.b32": f for n, f in LOGIC.items()},
    }.items():
        yield form(
            f"redux.sync.{name} %0, %1, -1;",
            "u32",
            lambda _, a, f=function, t=name[-3:]: functools.reduce(f, [number(x, t) for x in a]),
        )
    yield form("elect.sync %0|p, -1; @p add.u32 %0, %0, 8;", "", lambda lane: 8 * (lane == 0))
    yield form("activemask.b32 %0;", "", lambda _: ALL)
    yield form("mov.u32 %0, %%laneid;", "", lambda lane: lane)
    for name in ("eq", "lt", "le", "gt", "ge"):
        yield form(
            f"mov.u32 %0, %%lanemask_{name};",
            "",
            lambda lane, f=COMPARISONS[name]: ballot(f(i, lane) for i in range(32)),
        )
    yield form(
        ".reg .u32 t, w; mov.u32 t, %%tid.x; mov.u32 w, %%warpid; mul.lo.u32 w, w, WARP_SZ; sub.u32 %0, t, w;",
        "",
        lambda lane: lane,
    )
    yield form(
        ".reg .u32 x, y; mov.u32 x, %%ntid.x; mov.u32 y, %%nctaid.y; add.u32 %0, x, y;", "", lambda _: THREADS + 1
    )
    few_lanes = ".reg .u32 t; mov.u32 t, %%tid.x; setp.lt.u32 p, t, 5;"
    yield form(f"{few_lanes} bar.red.popc.u32 %0, 0, !p;", "", lambda _: THREADS - 5)
    for name, result in (("and", 0), ("or", 1)):
        yield form(
            f"{few_lanes} barrier.red.{name}.aligned.pred q, 0, p; selp.u32 %0, 1, 0, q;", "", lambda _, r=result: r
        )


def forms():
    for group in (memory, atomics, warps):
        yield from group()
