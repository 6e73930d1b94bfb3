"""What CPython does, where the sandbox's interpreter does something else or nothing.

A translated program gets only the definitions that it needs. All their names start with `_`, and no student's name
can equal one. `_builtin_NAME` is what a student gets for `NAME`.
"""

from typing import Any, NoReturn

_END = object


def _lacks(feature: str) -> NoReturn:
    """Ends the run with no grade. Every translated `try` lets this exception through."""
    raise KeyboardInterrupt(feature)


def _lacking(feature: str) -> Any:
    return lambda *args, **keywords: _lacks(feature)


def _number(value: Any) -> Any:
    return int(value) if type(value) is bool else value


def _flag(value: Any) -> Any:
    """For `reverse=`, which takes only an integer in some versions of CPython."""
    return value if isinstance(value, int) else _lacks("reverse=")


def _add(left: Any, right: Any) -> Any:
    try:
        return left + right
    except TypeError:
        return _number(left) + _number(right)


def _subtract(left: Any, right: Any) -> Any:
    try:
        return left - right
    except TypeError:
        return _number(left) - _number(right)


def _modulo(left: Any, right: Any) -> Any:
    try:
        return left % right
    except TypeError:
        return _interpolate(left, right) if type(left) is str else _number(left) % _number(right)


def _power(base: Any, exponent: Any) -> Any:
    if type(exponent) is float and isinstance(base, (int, float)) and base < 0 and exponent % 1:
        _lacks("complex")
    return _number(base) ** _number(exponent)


def _add_in_place(left: Any, right: Any) -> Any:
    if type(left) is list:
        left.extend(right)
        return left
    try:
        left += right
        return left
    except TypeError:
        return _number(left) + _number(right)


def _multiply_in_place(left: Any, right: Any) -> Any:
    return _refill(left, left * right) if type(left) is list else left * right


def _refill(items: Any, contents: Any) -> Any:
    items.clear()
    items.extend(contents)
    return items


def _interpolate(template: str, values: Any) -> str:
    """`template % values`, for the codes that beginners use."""
    left = list(values) if type(values) is tuple else [values]
    text, *pieces = template.replace("%%", "\0").split("%")
    for piece in pieces:
        rest = piece.lstrip(".0123456789")
        size, code = piece[: len(piece) - len(rest)], rest[:1]
        if code not in ("d", "i", "s", "r", "f"):
            _lacks("%")
        if not left:
            raise TypeError("not enough arguments for format string")
        value = left.pop(0)
        if code in "dif" and not isinstance(value, (int, float)):
            raise TypeError("%" + code + " format: a real number is required")
        if code == "f":
            text += f"{float(value):{size}f}"
        elif size:
            _lacks("%")
        else:
            text += str(value) if code == "s" else repr(value if code == "r" else int(value))
        text += rest[1:]
    if left and not isinstance(values, (list, dict, range)):
        raise TypeError("not all arguments converted during string formatting")
    return text.replace("\0", "%")


def _is(left: Any, right: Any) -> bool:
    """CPython keeps one copy of each small integer. Whether other equal values are one object is up to it."""
    kind = type(left)
    is_shared = kind is int and -5 <= left <= 256
    if kind in (int, float, str, tuple) and kind is type(right) and left == right and not is_shared:
        _lacks("is")
    return left is right


def _set_slice(items: Any, where: slice, values: Any) -> None:
    if type(items) is not list:
        raise TypeError(f"'{type(items).__name__}' object does not support item assignment")
    places, values = range(len(items))[where], list(values)
    if where.step is None or where.step == 1:
        start = len(items[: where.start or 0])
        _refill(items, items[:start] + values + items[start + len(places) :])
    elif len(places) != len(values):
        raise ValueError("attempt to assign a sequence to an extended slice of another size")
    else:
        for place, value in zip(places, values, strict=True):
            items[place] = value


def _delete(items: Any, where: Any) -> None:
    if type(items) is list and type(where) is slice:
        places = range(len(items))[where]
        _refill(items, [item for place, item in enumerate(items) if place not in places])
    elif isinstance(items, (list, dict)):
        items.pop(where)
    elif isinstance(items, (int, float, str, tuple, range, set)) or items is None:
        raise TypeError(f"'{type(items).__name__}' object does not support item deletion")
    else:
        _lacks("del")


def _attribute(owner: Any, get: Any, call: Any) -> Any:
    """A method that is named and not called, as in `key=counts.get`. The interpreter finds methods only in calls."""
    try:
        return get(owner)
    except AttributeError:
        pass
    # No method takes these arguments, so the call changes nothing. It raises AttributeError if there is no such method.
    try:  # noqa: SIM105
        call(owner, *[None] * 9)
    except TypeError:
        pass
    return lambda *args, **keywords: _lacks("=".join(keywords) + "=") if keywords else call(owner, *args)


# The interpreter makes lists where CPython makes iterators, which are lazy, have no length and run out.


def _generate(expand: Any, source: Any) -> Any:
    """The items of `expand(item)`, for each item of `source` in turn."""
    source, pending = iter(source), [iter(())]

    def step() -> Any:
        while True:
            for item in pending[0]:
                return item
            pending[0] = iter(expand(next(source)))

    return iter(step, _END)


def _builtin_map(function: Any, first: Any, *others: Any) -> Any:
    sources = [iter(source) for source in (first, *others)]
    return iter(lambda: function(*[next(source) for source in sources]), _END)


def _builtin_filter(test: Any, source: Any) -> Any:
    return _generate(lambda item: [item] if (item if test is None else test(item)) else [], source)


def _builtin_zip(*sources: Any, strict: bool = False) -> Any:
    if strict:
        return iter(zip(*sources, strict=True))
    return _builtin_map(lambda *items: items, *sources) if sources else iter(())


def _builtin_enumerate(iterable: Any, start: int = 0) -> Any:
    source, place = iter(iterable), [range(start, _add(start, 1))[0] - 1]

    def step() -> Any:
        place[0] += 1
        return place[0], next(source)

    return iter(step, _END)


def _builtin_reversed(items: Any) -> Any:
    if type(items) is not list:
        return iter(reversed(items))
    place = [len(items)]

    def step() -> Any:
        place[0] -= 1
        return items[place[0]] if 0 <= place[0] < len(items) else _END

    return iter(step, _END)


def _builtin_sum(items: Any, /, start: Any = 0) -> Any:
    if type(start) is str:
        raise TypeError("sum() can't sum strings")
    for item in items:
        try:
            start = start + item
        except TypeError:
            start = _add(start, item)
    return start


def _builtin_round(number: Any, ndigits: Any = None) -> Any:
    if type(number) is float and type(ndigits) is int and 0 < ndigits < 100:
        return float(f"{number:.{ndigits}f}")
    return round(number, ndigits)


def _builtin_pow(base: Any, exp: Any, mod: Any = None) -> Any:
    return _power(base, exp) if mod is None else pow(base, exp, mod)


def _builtin_format(value: Any, spec: str = "") -> str:
    return f"{value:{spec}}"
