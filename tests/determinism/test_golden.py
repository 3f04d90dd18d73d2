import os
import unittest

from golden import GOLDEN, RELEASED, changes, measure, needs_new_revision


class Results(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.today = measure(os.environ["MUSTER_HASHES"])

    def test_they_equal_the_golden_hashes(self):
        golden = GOLDEN.read_text()
        advice = "if the change is meant, run ./dev golden"
        self.assertTrue(golden == self.today, "\n".join([advice, *changes(golden, self.today)]))

    def test_a_released_revision_keeps_its_results(self):
        self.assertFalse(needs_new_revision(RELEASED.read_text(), self.today), "raise SIM_REVISION")


class Revisions(unittest.TestCase):
    released = "revision 3\n\ndemo/a state 1 visible 2\n"

    def test_either_hash_changing_needs_a_new_one(self):
        for hashes in ("state 9 visible 2", "state 1 visible 9"):
            self.assertTrue(needs_new_revision(self.released, f"revision 3\ndemo/a {hashes}"))
            self.assertFalse(needs_new_revision(self.released, f"revision 4\ndemo/a {hashes}"))

    def test_a_new_scene_needs_none(self):
        more = self.released + "demo/b state 5 visible 6"
        self.assertFalse(needs_new_revision(self.released, more))


if __name__ == "__main__":
    unittest.main()
