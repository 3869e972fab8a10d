"""PTX's types as exact numbers, and the inputs that each form of an instruction is tried on."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

# Exponent bits and fraction bits.
FLOATS = {"f64": (11, 52), "f32": (8, 23), "tf32": (8, 10), "f16": (5, 10), "bf16": (8, 7), "e5m2": (5, 2)}
THREADS = 96


@dataclass
class Form:
    """`text` writes %0 and reads %1 onwards. `model` maps the sources' bits to the result's, or to None if PTX
    leaves the result open. With `lanes`, it gets the lane and then the sources of the whole warp."""

    text: str
    result: str
    sources: str
    model: Callable
    tolerance: float = 0
    lanes: bool = False


def width(kind):
    base, _, count = kind.partition("x")
    return 32 if base in ("count", "lane", "small", "few") else int(base.lstrip("bfsut")) * int(count or 1)


def number(bits, kind):
    """An integer's value."""
    size = width(kind)
    bits &= (1 << size) - 1
    return bits - (1 << size) if kind[0] == "s" and bits >> (size - 1) else bits


def clamp(value, kind):
    size = width(kind)
    least = -(1 << (size - 1)) if kind[0] == "s" else 0
    return max(least, min(value, least + (1 << size) - 1))


def decode(bits, kind):
    """A floating-point number's value. Python's float holds every one exactly."""
    exponent_bits, fraction_bits = FLOATS[kind]
    sign = -1.0 if bits >> (exponent_bits + fraction_bits) & 1 else 1.0
    field, fraction = bits >> fraction_bits & ((1 << exponent_bits) - 1), bits & ((1 << fraction_bits) - 1)
    if field == (1 << exponent_bits) - 1:
        return math.copysign(math.nan if fraction else math.inf, sign)
    bias = (1 << (exponent_bits - 1)) - 1
    return sign * math.ldexp(fraction + (bool(field) << fraction_bits), max(field, 1) - bias - fraction_bits)


def to_integer(value, mode):
    away = math.floor(abs(value) + Fraction(1, 2)) * (1 if value > 0 else -1)
    return away if mode == "rna" else {"rn": round, "rz": math.trunc, "rm": math.floor, "rp": math.ceil}[mode](value)


def encode(value, kind, mode="rn", finite=False):
    """Rounds a float or a Fraction."""
    exponent_bits, fraction_bits = FLOATS[kind]
    infinity = ((1 << exponent_bits) - 1) << fraction_bits
    if value != value:
        return infinity | ((1 << fraction_bits) - 1)
    negative = value < 0 or (value == 0 and math.copysign(1, value) < 0)
    sign = negative << (exponent_bits + fraction_bits)
    if abs(value) == math.inf:
        return sign | (infinity - finite)
    value = Fraction(value)
    least = 2 - (1 << (exponent_bits - 1))
    exponent = value.numerator.bit_length() - value.denominator.bit_length()
    exponent = max(least, exponent - (abs(value) < Fraction(2) ** exponent)) if value else least
    code = abs(to_integer(value * Fraction(2) ** (fraction_bits - exponent), mode)) + (
        (exponent - least) << fraction_bits
    )
    stops = finite or mode in ("rz", "rp" if negative else "rm")
    return sign | min(code, infinity - stops)


def _float_sample(kind, rng):
    exponent_bits, fraction_bits = FLOATS[kind]
    bias, top = (1 << (exponent_bits - 1)) - 1, (1 << exponent_bits) - 1
    near = [min(top - 1, max(0, bias + step)) for step in (-25, -15, -8, 7, 8, 15, 16, 31, 32, 63, 64)]
    field = rng.choice([0, 0, 1, top - 1, top, rng.choice(near), rng.choice(near), *[bias + rng.randint(-3, 3)] * 7])
    shift = rng.randrange(fraction_bits)
    fraction = rng.choice(
        [0, 1, (1 << fraction_bits) - 1, rng.getrandbits(fraction_bits) >> shift << shift] * 2
        + [rng.getrandbits(fraction_bits)] * 5
    )
    return (rng.getrandbits(1) << exponent_bits | field) << fraction_bits | fraction


def sample(kind, rng: random.Random):
    """An edge value about half of the time."""
    base, _, count = kind.partition("x")
    if count:
        return sample(base, rng) << 16 | sample(base, rng)
    if kind in FLOATS:
        return _float_sample(kind, rng)
    if kind == "count":
        return rng.choice([0, 1, 15, 16, 31, 32, 33, 63, 64, 255, 256, 260, 2**32 - 1, *[rng.randrange(32)] * 12])
    if kind in ("lane", "small", "few"):
        return {"lane": rng.randrange(32), "small": rng.randint(-9, 9) % 2**32, "few": rng.randrange(4)}[kind]
    size = width(kind)
    edge = rng.choice([0, 0, 1 << (size - 1), 1 << rng.randrange(size)]) + rng.choice([-1, 0, 0, 1])
    bytewise = int.from_bytes(bytes(rng.choice([0, 1, 0x7F, 0x80, 0xFF]) for _ in range(8)), "little")
    return rng.choice([edge, edge, bytewise, rng.getrandbits(size), rng.getrandbits(size)]) % (1 << size)


def agrees(form, got, wanted):
    """Any NaN is as good as another."""
    base, _, count = form.result.partition("x")
    size = width(base)
    for shift in range(0, size * int(count or 1), size):
        left, right = (got >> shift) % (1 << size), (wanted >> shift) % (1 << size)
        if left == right:
            continue
        if base not in FLOATS:
            return False
        x, y = decode(left, base), decode(right, base)
        if not (
            (x != x and y != y) or (form.tolerance and abs(x - y) <= form.tolerance * max(abs(y), 1e-30) < math.inf)
        ):
            return False
    return True
