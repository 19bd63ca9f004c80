"""The shared library through ctypes, with no header, as another language sees it."""
import ctypes
import math
import os
from ctypes import c_char_p as text, c_double as number, c_int32 as whole, c_void_p as pointer

PATH = os.environ["SILLAGE_SHARED"]
# The result and the arguments after the context.
CALLS = {
    "close": (None,),
    "error": (text,),
    "free": (whole, whole),
    "built_in": (text, text, whole),
    "effect": (whole, text, text, whole),
    "system": (whole, whole, number, number, number, number),
    "pool": (whole, whole, whole, number),
    "world": (whole, number),
    "scene": (whole, text, text, whole),
    "needs": (text, whole, whole),
    "supply_atlas": (whole, text, text, whole),
    "supply_image": (whole, text, whole, whole, pointer),
    "read_image": (whole, whole, pointer, pointer, whole),
    "set": (whole, whole, text, pointer, whole),
    "get": (whole, whole, text, pointer, whole),
    "set_text": (whole, whole, text, text),
    "get_text": (text, whole, text),
    "update": (whole, whole, number),
    "seek": (whole, whole, number, pointer, whole),
    "events": (whole, whole, pointer, whole),
    "save": (whole, whole, whole, pointer, whole),
    "restore": (whole, whole, whole, pointer, whole),
    "fire": (number, whole, whole, number, number, number, number, number, whole),
    "add_thing": (number, whole, text, text),
    "set_member": (whole, whole, number, text, pointer, whole),
    "paint": (whole, whole, number, number, number, number),
    "heatmap": (whole, whole, pointer, whole),
    "draw": (whole, pointer, whole, number, pointer, pointer, pointer, pointer, whole),
    "batches": (whole, pointer, whole),
}
library = ctypes.CDLL(PATH)
library.sillage_open.restype = pointer
for name, (result, *arguments) in CALLS.items():
    getattr(library, "sillage_" + name).restype = result
    getattr(library, "sillage_" + name).argtypes = [pointer, *arguments]


class Refused(Exception):
    def __init__(self, message, result):
        super().__init__(message)
        self.result = result


def numbers(*values):
    return (number * len(values))(*values)


class Context:
    """Each call is a method, which raises `Refused` where the library returns a failure."""

    def __init__(self):
        self.pointer = library.sillage_open()

    def close(self):
        library.sillage_close(self.pointer)

    def __getattr__(self, name):
        def call(*arguments):
            arguments = [a.encode() if isinstance(a, str) else a for a in arguments]
            result = getattr(library, "sillage_" + name)(self.pointer, *arguments)
            if isinstance(result, bytes):
                return result.decode()
            if result is None or math.isnan(result) or result < 0:
                raise Refused(library.sillage_error(self.pointer).decode(), result)
            return result
        return call

    def parse(self, call, content, path="a.json"):
        content = content.encode() if isinstance(content, str) else content
        return getattr(self, call)(path, content, len(content))

    def put(self, handle, key, *values):
        return self.set(handle, key, numbers(*values), len(values))

    def put_member(self, handle, member, key, *values):
        return self.set_member(handle, member, key, numbers(*values), len(values))

    def array(self, call, item, width, *arguments):
        """Asks for the count, and then for the items."""
        count = getattr(self, call)(*arguments, None, 0)
        items = (item * (width * count))()
        assert getattr(self, call)(*arguments, items, count) == count
        return items

    def read(self, handle, key):
        return list(self.array("get", number, 1, handle, key))

    def rows(self, call, width, *arguments):
        items = self.array(call, number, width, *arguments)
        return [items[i:i + width] for i in range(0, len(items), width)]

    def bytes(self, call, *arguments):
        return bytes(self.array(call, ctypes.c_uint8, 1, *arguments))

    def quads(self, handles, alpha=1, view=(1, 0, 0, 1, 0, 0)):
        start = ((whole * len(handles))(*handles), len(handles), alpha, numbers(*view))
        count = self.draw(*start, None, None, None, 0)
        arrays = [(item * (width * count))() for item, width in
                  ((ctypes.c_float, 8), (ctypes.c_float, 8), (ctypes.c_uint8, 16))]
        assert self.draw(*start, *arrays, count) == count
        return arrays
