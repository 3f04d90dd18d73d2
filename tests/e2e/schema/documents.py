"""The project's own files, for the tests in this folder."""
import pathlib
import re

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[2]


def code_blocks(page):
    """Yields the language, the rest of the opening line, and the text of each fenced block."""
    pattern = r"^```(\w*) *(.*?)\n(.*?)^```$"
    yield from re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
