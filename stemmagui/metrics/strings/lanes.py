"""Thirty-two 16-bit integers as one value inside a kernel.

LLVM turns each operation into whatever vector instructions the processor has. Unlike a loop
left to its vectoriser, these values stay in registers from one step to the next. The same
kernels as plain loops, over 32 to 256 lanes, take at best 2.3 to 4.5 times as long.
"""

from collections.abc import Callable
from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES: Final = 32


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"Lanes({bits})")


@register_model(_Lanes)
class _InRegisters(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(ir.IntType(lanes.bits), LANES))


_NUMBERS, _FLAGS = _Lanes(16), _Lanes(1)
_VECTOR = ir.VectorType(ir.IntType(16), LANES)
_ARRAY = types.int16[::1]


def _instruction(signature: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a function that writes LLVM instructions callable from kernels."""

    def define(write: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value).data if kind == _ARRAY else value
                for kind, value in zip(signature.args, arguments, strict=True)
            ]
            return write(builder, *arguments)

        # numba takes the number of arguments from the function that it is given.
        typed = signature, generate
        by_count = (lambda _, a: typed, lambda _, a, b: typed, lambda _, a, b, c: typed)
        return intrinsic(by_count[len(signature.args) - 1])

    return define


def _address(builder: Any, data: Any, slot: Any) -> Any:
    first = builder.gep(data, [builder.mul(slot, slot.type(LANES))])
    return builder.bitcast(first, _VECTOR.as_pointer())


@_instruction(_NUMBERS(_ARRAY, types.intp))
def load(builder: Any, data: Any, slot: Any) -> Any:
    """A slot of a flat array, in which each slot holds one number for every lane."""
    return builder.load(_address(builder, data, slot), align=2)


@_instruction(types.void(_ARRAY, types.intp, _NUMBERS))
def store(builder: Any, data: Any, slot: Any, numbers: Any) -> None:
    builder.store(numbers, _address(builder, data, slot), align=2)


@_instruction(_NUMBERS(types.int16))
def spread(builder: Any, number: Any) -> Any:
    """The same number in every lane."""
    one = builder.insert_element(_VECTOR(None), number, cgutils.int32_t(0))
    return builder.shuffle_vector(one, one, ir.VectorType(cgutils.int32_t, LANES)(None))


@_instruction(_NUMBERS(_NUMBERS, _NUMBERS))
def larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.icmp_signed(">", first, second), first, second)


@_instruction(_FLAGS(_NUMBERS, _NUMBERS))
def equal(builder: Any, first: Any, second: Any) -> Any:
    return builder.icmp_signed("==", first, second)


@_instruction(_FLAGS(_FLAGS, _FLAGS))
def both(builder: Any, first: Any, second: Any) -> Any:
    return builder.and_(first, second)


@_instruction(_NUMBERS(_FLAGS, _NUMBERS, _NUMBERS))
def where(builder: Any, flags: Any, chosen: Any, otherwise: Any) -> Any:
    return builder.select(flags, chosen, otherwise)


@_instruction(types.boolean(_FLAGS))
def anywhere(builder: Any, flags: Any) -> Any:
    return cgutils.is_not_null(builder, builder.bitcast(flags, ir.IntType(LANES)))


@_instruction(_NUMBERS(_NUMBERS, _NUMBERS))
def plus(builder: Any, first: Any, second: Any) -> Any:
    return builder.add(first, second)
