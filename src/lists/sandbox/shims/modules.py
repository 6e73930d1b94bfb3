"""The modules that a student may import: `_module_NAME` stands for `NAME`."""

import collections as _collections
import functools as _functools
import itertools as _itertools
import math as _math
from typing import Any

from core import _add, _lacks, _subtract


class _module_math:
    pi = _math.pi
    e = _math.e
    inf = _math.inf
    floor = _math.floor
    ceil = _math.ceil
    trunc = _math.trunc
    fabs = _math.fabs
    sqrt = _math.sqrt
    isqrt = _math.isqrt
    pow = _math.pow
    exp = _math.exp
    log = _math.log
    log2 = _math.log2
    log10 = _math.log10
    gcd = _math.gcd
    lcm = _math.lcm
    factorial = _math.factorial
    comb = _math.comb

    def prod(items: Any, /, *, start: Any = 1) -> Any:
        for item in items:
            start = start * item
        return start


class _module_itertools:
    chain = _itertools.chain
    count = _itertools.count
    cycle = _itertools.cycle
    repeat = _itertools.repeat
    islice = _itertools.islice
    pairwise = _itertools.pairwise
    zip_longest = _itertools.zip_longest
    takewhile = _itertools.takewhile
    dropwhile = _itertools.dropwhile

    def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Any:
        return _itertools.accumulate(iterable, func or _add, initial=initial)


class _module_functools:
    reduce = _functools.reduce
    partial = _functools.partial


class _module_collections:
    Counter = _collections.Counter
    defaultdict = _collections.defaultdict
    deque = _collections.deque


class _module_operator:
    add = _add
    sub = _subtract

    def mul(left: Any, right: Any) -> Any:
        return left * right


class _module_copy:
    def copy(value: Any) -> Any:
        return list(value) if type(value) is list else value if isinstance(value, int) else _lacks("copy")

    def deepcopy(value: Any) -> Any:
        if type(value) is list and all(isinstance(item, int) for item in value):
            return list(value)
        return value if isinstance(value, int) else _lacks("deepcopy")


class _module_sys:
    maxsize = 2**63 - 1


class _module_typing:
    """These are only named in annotations, which are not run."""

    Any = list
    Callable = list
    Dict = list
    Iterable = list
    List = list
    Optional = list
    Sequence = list
    Set = list
    Tuple = list
    Union = list


class _module_random:
    """It is often imported and not used. No grade could rest on it."""
