"""Sets in CPython's order, on which `list(set(x))` depends.

The interpreter keeps a set in the order of insertion. So each set has a table here that is laid out as CPython's is,
and after each change the set is filled again in the table's order.
"""

from typing import Any

from core import _lacks, _subtract

# By the set's id. A table holds its set, so that the id is not used again.
_TABLES: dict[int, Any] = {}

# In a slot whose item was removed. A slot that was never used has None, and any other a tuple of one item.
_REMOVED = ()


def _hash(item: Any) -> int:
    """As an unsigned word. CPython's hash of a text changes from run to run, so any will do for that."""
    word = 2**64
    if type(item) is tuple:
        mixed = 2870177450012600261
        for part in item:
            mixed = (mixed + _hash(part) * 14029467366897019727) % word
            mixed = (mixed * 2**31 % word + mixed // 2**33) * 11400714785074694791 % word
        return int((mixed + (len(item) ^ 2870177450012600261 ^ 3527539)) % word)
    if not isinstance(item, (int, float)):
        return hash(item) % word
    if item != int(item):
        _lacks("{0.5}")
    size = abs(int(item)) % (2**61 - 1)
    return int(size if item >= 0 else -(2 if size == 1 else size) % word)


class _Table:
    def __init__(self) -> None:
        self.items: set[Any] = set()
        self.slots: list[Any] = [None] * 8
        self.filled = 0
        self.finger = 0
        _TABLES[id(self.items)] = self

    def free_slot(self, item: Any) -> int:
        rest, size, removed = _hash(item), len(self.slots), -1
        start = rest % size
        while True:
            for place in range(start, start + (10 if start + 9 < size else 1)):
                if self.slots[place] is None:
                    return place if removed < 0 else removed
                if not self.slots[place]:
                    removed = place
            rest //= 32
            start = (start * 5 + 1 + rest) % size

    def resize(self, least: int) -> None:
        kept, size = [slot for slot in self.slots if slot], 8
        while size <= least:
            size *= 2
        self.slots = [None] * size
        self.filled = len(kept)
        for slot in kept:
            self.slots[self.free_slot(slot[0])] = slot

    def add(self, item: Any) -> None:
        if item in self.items:
            return
        place = self.free_slot(item)
        is_fresh = self.slots[place] is None
        self.items.add(item)
        self.slots[place] = (item,)
        self.filled += int(is_fresh)
        if is_fresh and self.filled * 5 >= (len(self.slots) - 1) * 3:
            self.resize(len(self.items) * 4)

    def discard(self, item: Any) -> None:
        if item in self.items:
            self.items.remove(item)
            self.slots[self.slots.index((item,))] = _REMOVED

    def update(self, other: Any) -> Any:
        if type(other) in (set, dict) and (self.filled + len(other)) * 5 >= (len(self.slots) - 1) * 3:
            self.resize((len(self.items) + len(other)) * 2)
        if type(other) is set and self.filled == 0:
            model = _table(other)
            if len(model.slots) == len(self.slots) and model.filled == len(other):
                self.slots = list(model.slots)
                self.filled = model.filled
                self.items.update(other)
        for item in other:
            self.add(item)
        return self

    def in_order(self) -> Any:
        self.items.clear()
        self.items.update([slot[0] for slot in self.slots if slot])
        return self.items


def _table(items: Any) -> Any:
    """The interpreter makes sets of its own from a dict's keys, and their order is not known."""
    return _TABLES.get(id(items)) or _lacks("keys() as a set")


def _builtin_set(items: Any = (), /) -> Any:
    return _Table().update(items).in_order()


def _set_of_constants(items: Any) -> Any:
    """CPython's compiler makes a frozenset of three or more constants, and makes it again when it stores it."""
    return _builtin_set(_builtin_set(list(_builtin_set(items))))


def _method(owner: Any, of_set: Any, of_other: Any) -> Any:
    method = of_set if type(owner) is set else of_other
    return lambda *args, **keywords: _lacks("=".join(keywords) + "=") if keywords else method(owner, *args)


def _operate(left: Any, right: Any, of_sets: Any, of_others: Any) -> Any:
    if type(left) is set and type(right) is set:
        return of_sets(left, right)
    result = of_others(left, right)
    return _lacks("keys() as a set") if type(result) is set else result


def _set_add(items: Any, item: Any) -> None:
    if item not in items:
        _set_update(items, [item])


def _set_update(items: Any, *others: Any) -> None:
    for other in others:
        _table(items).update(other).in_order()


def _set_discard(items: Any, item: Any) -> None:
    _table(items).discard(item)
    _table(items).in_order()


def _set_remove(items: Any, item: Any) -> None:
    if item not in items:
        raise KeyError(repr(item))
    _set_discard(items, item)


def _set_pop(items: Any) -> Any:
    if not items:
        raise KeyError("pop from an empty set")
    table = _table(items)
    while not table.slots[table.finger % len(table.slots)]:
        table.finger += 1
    place = table.finger % len(table.slots)
    item = table.slots[place][0]
    table.finger = place + 1
    _set_discard(items, item)
    return item


def _set_clear(items: Any) -> None:
    table = _table(items)
    table.slots = [None] * 8
    table.filled = 0
    items.clear()


def _set_copy(items: Any) -> Any:
    return _builtin_set(items)


def _set_union(items: Any, *others: Any) -> Any:
    result = _builtin_set(items)
    _set_update(result, *[other for other in others if other is not items])
    return result


def _set_intersection(items: Any, *others: Any) -> Any:
    for other in others:
        if type(other) is set and len(other) > len(items):
            items, other = other, items
        items = _builtin_set(items if other is items else [item for item in other if item in items])
    return items if others else _builtin_set(items)


def _set_difference(items: Any, other: Any) -> Any:
    if type(other) in (set, dict) and len(items) // 4 <= len(other):
        return _builtin_set([item for item in items if item not in other])
    table = _Table().update(items)
    for item in other:
        table.discard(item)
    if table.filled - len(table.items) > (len(table.slots) - 1) // 4:
        table.resize(len(table.items) * 4)
    return table.in_order()


def _set_symmetric_difference(items: Any, other: Any) -> Any:
    table = _Table().update(other)
    for item in items:
        if item in table.items:
            table.discard(item)
        else:
            table.add(item)
    return table.in_order()


def _subtract_any(left: Any, right: Any) -> Any:
    return _operate(left, right, _set_difference, _subtract)


def _or(left: Any, right: Any) -> Any:
    return _operate(left, right, _set_union, lambda left, right: left | right)


def _and(left: Any, right: Any) -> Any:
    return _operate(left, right, _set_intersection, lambda left, right: left & right)


def _xor(left: Any, right: Any) -> Any:
    return _operate(left, right, _set_symmetric_difference, lambda left, right: left ^ right)


def _in_place(operate: Any, left: Any, right: Any) -> Any:
    """`left |= right` and the like, which change a set or a dict for all who hold it."""
    return _lacks("|=, &=, -=, ^=") if isinstance(left, (set, dict)) else operate(left, right)
