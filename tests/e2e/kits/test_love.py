"""The LÖVE kit, in LÖVE, against muster.h and the real server."""

import re
import unittest

from harness import HERE, ROOT, BindingChecks, ServerTest
from header import HEADER, Declarations

KIT = ROOT / "clients/love"


class Love(BindingChecks, ServerTest):
    def play(self, *arguments, through=()):
        return self.run_program(*through, "love", HERE / "love", *arguments, MUSTER_KIT=str(KIT),
                                LUA_PATH=f"{KIT}/?.lua;{KIT}/?/init.lua",
                                XDG_DATA_HOME=str(self.folder), XDG_CACHE_HOME=str(self.folder))

    def test_declarations_are_the_headers(self):
        source = (KIT / "muster/native.lua").read_text()
        ours = Declarations(re.search(r"\[\[(.*)\]\]", source, re.S)[1])
        self.assertEqual(ours.structs, HEADER.structs)
        self.assertEqual(ours.functions, HEADER.functions)

    def test_enums_are_the_headers(self):
        self.assertCountEqual(self.play("enums").splitlines(),
                              [f"{enum} {name.lower()} {value}"
                               for enum, name, value in HEADER.enum_rows()])

    def test_sample_draws_and_a_click_wins(self):
        server = self.serve(self.arena_won_by_a_kill())
        self.play(server.address, "sample", through=["xvfb-run", "--auto-servernum"])
        server.await_log("over at tick")


if __name__ == "__main__":
    unittest.main()
