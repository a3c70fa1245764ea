"""Puts the last results into docs/benchmarks.md and draws its chart: python3 bench/publish.py

Each suite's table replaces what stands between `<!-- SUITE -->` and `<!-- end -->`.
"""
import re

import chart
import common

PAGE = common.ROOT / "docs/benchmarks.md"
HEADING = "| Work | Verbete | Peer | Ratio | Target |\n|---|--:|---|--:|---|\n"


def table_row(row: common.Row) -> str:
    peer = ratio = ""
    if row.peer_value is not None and row.ratio is not None:
        peer = f"{row.peer}: {common.number(row.peer_value)}"
        ratio = f"{row.ratio:,.{2 if row.ratio < 2 else 1 if row.ratio < 100 else 0}f}×"
    target = re.sub("x$", "×", row.target) + (", **missed**" if row.met is False else "")
    cells = (row.what, f"{common.number(row.verbete)} {row.unit}", peer, ratio, target)
    return "| " + " | ".join(cell.strip() for cell in cells) + " |\n"


def main() -> None:
    shown: list[common.Row] = []

    def table(match: re.Match[str]) -> str:
        rows = common.load(match[1])
        shown.extend(rows)
        return f"<!-- {match[1]} -->\n{HEADING}{''.join(map(table_row, rows))}<!-- end -->"

    page = re.sub(r"<!-- (\w+) -->.*?<!-- end -->", table, PAGE.read_text("utf-8"), flags=re.DOTALL)
    PAGE.write_text(page, "utf-8")
    PAGE.with_suffix(".svg").write_text(chart.draw(shown), "utf-8")


if __name__ == "__main__":
    main()
