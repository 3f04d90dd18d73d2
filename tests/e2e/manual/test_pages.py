"""The examples of the reference pages run as shown, and every link leads somewhere."""
import re
import unittest

from documents import ROOT
from reader import Reader


class Examples(Reader):
    def test_scenarios(self):
        self.assertGreater(len(list(self.follow("docs/scenarios.md"))), 2)

    def test_maps(self):
        self.assertGreater(len(list(self.follow("docs/maps.md"))), 2)

    def test_economy(self):
        self.assertGreater(len(list(self.follow("docs/economy.md"))), 2)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        yield (page.parent / file).resolve() if file else page, anchor


class Links(unittest.TestCase):
    def test_each_leads_to_a_file_and_a_heading(self):
        broken = [f"{page.name}: {target.name}#{anchor}"
                  for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
                  for target, anchor in links(page)
                  if not target.exists() or (anchor and anchor not in anchors(target))]
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        listed = {target for target, _ in links(ROOT / "README.md")}
        self.assertEqual(set(ROOT.glob("docs/*.md")) - listed, set())


if __name__ == "__main__":
    unittest.main()
