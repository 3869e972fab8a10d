"""Number formats as bit patterns: exact values, rounding by definition, and the operands worth trying."""

import functools
import math
import random
from dataclasses import dataclass
from fractions import Fraction

MODES = ("rn", "rz", "ru", "rd")


def to_whole(value, mode):
    return {"rn": round, "rz": math.trunc, "ru": math.ceil, "rd": math.floor}[mode](value)


@dataclass(frozen=True)
class Integer:
    name: str
    width: int
    signed: bool

    @property
    def least(self):
        return -(1 << self.width - 1) if self.signed else 0

    def value(self, bits):
        return (bits - self.least) % (1 << self.width) + self.least

    def bits(self, value):
        return int(value) % (1 << self.width)

    def clamp(self, value):
        return max(self.least, min(value, self.least + (1 << self.width) - 1))

    def canonical(self, bits):
        return bits

    def edges(self):
        top = 1 << self.width - 1
        return [0, 1, top - 1, top, top + 1, 2 * top - 1]

    def draw(self, chance: random.Random):
        """Of any length, and often one off a short run of bits, where rounding ties lie."""
        if chance.random() < 0.5:
            return self.bits(chance.choice((1, -1)) * chance.getrandbits(chance.randint(1, self.width)))
        return self.bits((chance.getrandbits(12) << chance.randrange(self.width)) + chance.randint(-1, 1))


@dataclass(frozen=True)
class Real:
    name: str
    exponent_bits: int
    fraction_bits: int

    @property
    def width(self):
        return 1 + self.exponent_bits + self.fraction_bits

    @property
    def bias(self):
        return (1 << self.exponent_bits - 1) - 1

    @property
    def sign(self):
        return 1 << self.width - 1

    @property
    def infinity(self):
        return self.sign - (1 << self.fraction_bits)

    def value(self, bits):
        size = bits % self.sign
        field, fraction = divmod(size, 1 << self.fraction_bits)
        if size >= self.infinity:
            value = math.nan if fraction else math.inf
        else:
            significand = fraction + (bool(field) << self.fraction_bits)
            value = math.ldexp(significand, max(field, 1) - self.bias - self.fraction_bits)
        return -value if bits & self.sign else value

    def bits(self, value, mode="rn"):
        """Rounds an exact number. Zeros with a sign, infinities and NaN come as floats."""
        if isinstance(value, float) and not (value and math.isfinite(value)):
            size = self.sign - 1 if math.isnan(value) else self.infinity if value else 0
            return size | (self.sign if math.copysign(1, value) < 0 else 0)
        if not (value := Fraction(value)):
            return 0
        exponent = value.numerator.bit_length() - value.denominator.bit_length()
        exponent = max(exponent - (abs(value) < Fraction(2) ** exponent), 1 - self.bias)
        steps = abs(to_whole(value / Fraction(2) ** (exponent - self.fraction_bits), mode))
        size = (exponent + self.bias - 1 << self.fraction_bits) + steps
        overflows = mode in ("rn", "rd" if value < 0 else "ru")
        return min(size, self.infinity - (not overflows)) | (self.sign if value < 0 else 0)

    def canonical(self, bits):
        return self.sign - 1 if bits % self.sign > self.infinity else bits

    @functools.cache  # noqa: B019 (the formats are constants)
    def edges(self):
        sizes = [0, 1, self.bits(1), self.infinity - 1, self.infinity]
        return [*sizes, *(size | self.sign for size in sizes), self.sign - 1]

    def draw(self, chance: random.Random):
        """Any pattern, one of moderate size, or one next to a short fraction, where ties and cancellation lie."""
        kind = chance.randrange(4)
        if kind == 0:
            return chance.getrandbits(self.width)
        spread = chance.choice((2, 2, 10, 30, 70, 140))
        field = max(0, min(self.bias + chance.randint(-spread, spread), 2 * self.bias))
        fraction = chance.getrandbits(self.fraction_bits)
        if kind > 1:
            fraction &= -1 << max(0, self.fraction_bits - chance.choice((0, 1, 2, 3, 4, 8, 11, 24)))
        size = max(0, (field << self.fraction_bits) + fraction + (kind == 3) * chance.choice((-1, 1)))
        return size | chance.choice((0, self.sign))


@dataclass(frozen=True)
class Packed:
    """Several numbers in one word, the lowest first."""

    name: str
    part: Integer | Real
    count: int

    @property
    def width(self):
        return self.part.width * self.count

    def split(self, bits):
        return [bits >> i * self.part.width & (1 << self.part.width) - 1 for i in range(self.count)]

    def join(self, parts):
        return sum(part << i * self.part.width for i, part in enumerate(parts))

    def value(self, bits):
        return [self.part.value(part) for part in self.split(bits)]

    def bits(self, values):
        return self.join(map(self.part.bits, values))

    def canonical(self, bits):
        return self.join(map(self.part.canonical, self.split(bits)))

    def edges(self):
        return [self.join([edge] * self.count) for edge in self.part.edges()]

    def draw(self, chance: random.Random):
        edges = self.part.edges()
        return self.join(
            chance.choice(edges) if chance.random() < 0.3 else self.part.draw(chance) for _ in range(self.count)
        )


BOOL = Integer("bool", 8, False)
S8, U8 = Integer("signed char", 8, True), Integer("unsigned char", 8, False)
S16, U16 = Integer("short", 16, True), Integer("unsigned short", 16, False)
S32, U32 = Integer("int", 32, True), Integer("unsigned", 32, False)
S64, U64 = Integer("long long", 64, True), Integer("unsigned long long", 64, False)
HALF, BFLOAT16 = Real("__half", 5, 10), Real("__nv_bfloat16", 8, 7)
FLOAT, DOUBLE = Real("float", 8, 23), Real("double", 11, 52)
HALF2, BFLOAT162 = Packed("__half2", HALF, 2), Packed("__nv_bfloat162", BFLOAT16, 2)
FLOAT2 = Packed("float2", FLOAT, 2)
