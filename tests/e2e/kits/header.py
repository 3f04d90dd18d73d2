"""Reads the structs, functions and enumerations of C declarations, to compare bindings with."""

import ctypes
import re

from harness import ROOT

SCALARS = {"uint8_t": ctypes.c_uint8, "uint16_t": ctypes.c_uint16, "uint32_t": ctypes.c_uint32,
           "uint64_t": ctypes.c_uint64, "int32_t": ctypes.c_int32, "float": ctypes.c_float,
           "double": ctypes.c_double}
PREFIXES = {"EventKind": "EVENT_", "Refusal": "REFUSED_", "MatchFlags": "MATCH_",
            "TypeFlags": "TYPE_", "UnitFlags": "UNIT_", "ReplayFlags": "REPLAY_"}


def typed_names(declaration):
    """`const char *a, *b` gives [("char*", "a"), ("char*", "b")]."""
    base, rest = re.match(r"\s*(?:const )?(\w+)(.*)", declaration, re.S).groups()
    return [(base + "*" * name.count("*"), name.strip(" *\n")) for name in rest.split(",")]


class Declarations:
    def __init__(self, text):
        text = re.sub(r"/\*.*?\*/|^#[^\n]*|MUSTER_API", "", text, flags=re.S | re.M)
        self.structs = {
            name: [field for line in body.split(";")[:-1] for field in typed_names(line)]
            for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text, re.S)}
        self.functions = {
            name: [typed_names(part)[0][0] for part in [result, *parameters.split(",")]]
            for result, name, parameters in re.findall(r"(\w+ \*?)(muster_\w+)\((.*?)\);", text,
                                                       re.S)}
        self.enums = {name or "MusterLimits": self._members(body)
                      for name, body in re.findall(r"enum (\w*) ?\{(.*?)\}", text, re.S)}

    @staticmethod
    def _members(body):
        members, value = {}, -1
        for name, given in re.findall(r"MUSTER_(\w+)(?:\s*=\s*(\d+))?", body):
            value = int(given) if given else value + 1
            members[name] = value
        return members

    def layout(self, struct):
        """Its size, and the offset of each field."""
        fields = [(name, ctypes.c_void_p if "*" in kind else SCALARS[kind])
                  for kind, name in self.structs[struct]]
        laid = type(struct, (ctypes.Structure,), {"_fields_": fields})
        return ctypes.sizeof(laid), [getattr(laid, name).offset for name, _ in fields]

    def enum_rows(self):
        """(enumeration, member, value), without the prefixes that C needs, such as EVENT_."""
        for name, members in self.enums.items():
            short = name.removeprefix("Muster")
            for member, value in members.items():
                yield short, member.removeprefix(PREFIXES.get(short, "")), value


HEADER = Declarations("".join(path.read_text()
                              for path in sorted((ROOT / "clients/lib/include").glob("*.h"))))
