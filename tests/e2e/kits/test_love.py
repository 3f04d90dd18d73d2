"""The LÖVE kit, in LÖVE, against the real server."""

import unittest

from harness import HERE, ROOT, BindingChecks, ServerTest, examples

KIT = ROOT / "clients/love"


class Love(BindingChecks, ServerTest):
    def play(self, *arguments, through=(), **environment):
        return self.run_program(*through, "love", HERE / "love", *arguments,
                                LUA_PATH=f"{KIT}/?.lua;{KIT}/?/init.lua",
                                XDG_DATA_HOME=str(self.folder), XDG_CACHE_HOME=str(self.folder),
                                **environment)

    def test_a_missing_or_mismatched_library_is_explained(self):
        for library, message in ((self.folder / "none.so", "Cannot load Muster's library"),
                                 (self.library_of_another_version(), "it has no muster_connect")):
            with self.assertRaisesRegex(AssertionError, message + r".*\nCopy the whole folder"):
                self.play("replay", "unused", MUSTER_LIBRARY=str(library))

    def win_by_a_click(self, server, game):
        self.play(server.address, "sample", through=["xvfb-run", "--auto-servernum"],
                  MUSTER_GAME=str(game))
        server.await_log("over at tick")

    def test_sample_draws_and_a_click_wins(self):
        self.win_by_a_click(self.serve(self.arena_won_by_a_kill()), KIT / "main.lua")

    def test_quick_start_draws_and_a_click_wins(self):
        server = self.serve(self.arena_won_by_a_kill())
        game = examples("love.md", "lua")[0].replace("local:battle", server.address)
        self.win_by_a_click(server, self.write("main.lua", game.replace("SCALE = 3", "SCALE = 10")))


if __name__ == "__main__":
    unittest.main()
