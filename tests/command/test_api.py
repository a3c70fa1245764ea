"""The public header and the shared library, used as a C programmer would."""
import re

import pytest

pytestmark = pytest.mark.unsanitized


def compile_and_run(verbete, source, *arguments):
    build = verbete.path.parent
    return verbete.shell(
        f"cc -std=c99 -pedantic -Wall -Wextra -Werror -I'{verbete.root}/include' '{source}' "
        f"-L'{build}' -Wl,-rpath,'{build}' -lverbete -o program && ./program "
        + " ".join(f"'{argument}'" for argument in arguments))


def test_the_documented_example(verbete, write):
    page = (verbete.root / "docs/api.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    assert compile_and_run(verbete, write("example.c", blocks["c"])).out == blocks["text"]
