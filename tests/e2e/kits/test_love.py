"""The LÖVE kit, in LÖVE, against the real server."""

import unittest

from harness import HERE, ROOT, BindingChecks, ServerTest

KIT = ROOT / "clients/love"


class Love(BindingChecks, ServerTest):
    def play(self, *arguments, through=()):
        return self.run_program(*through, "love", HERE / "love", *arguments, MUSTER_KIT=str(KIT),
                                LUA_PATH=f"{KIT}/?.lua;{KIT}/?/init.lua",
                                XDG_DATA_HOME=str(self.folder), XDG_CACHE_HOME=str(self.folder))

    def test_sample_draws_and_a_click_wins(self):
        server = self.serve(self.arena_won_by_a_kill())
        self.play(server.address, "sample", through=["xvfb-run", "--auto-servernum"])
        server.await_log("over at tick")


if __name__ == "__main__":
    unittest.main()
