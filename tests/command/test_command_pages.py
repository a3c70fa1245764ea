"""The terminal sessions in these pages print what they show."""
import re

import pytest


@pytest.mark.parametrize("page", ["commands.md", "contests.md", "reliability.md"])
def test_examples(verbete, page):
    text = (verbete.root / "docs" / page).read_text()
    session = "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL))
    steps = [step.split("\n", 1) for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]]
    assert steps
    for line, shown in steps:
        assert verbete.shell(f"exec 2>&1; {line}", status=None).out == shown, line
