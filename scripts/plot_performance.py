#!/usr/bin/env python3
"""Draws docs/performance.svg from the tables of docs/performance.md."""

from pathlib import Path
from typing import NamedTuple

from matplotlib import pyplot

DOCS = Path(__file__).parent.parent / "docs"
HIGHER_IS_BETTER = {"flop/byte", "of-peak"}


class Case(NamedTuple):
    name: str
    speedup: float
    target: float


def cases_with_a_rival(page: str) -> list[Case]:
    cases = []
    for line in page.splitlines():
        cells = [cell.strip(" `*") for cell in line.split("|")[1:6]]
        if not line.startswith("| `") or len(cells) < 5 or not cells[4][:1].isdigit():
            continue
        ours, target, rival = (float(cell.split()[0]) for cell in cells[2:])
        power = 1 if cells[1] in HIGHER_IS_BETTER else -1
        cases.append(Case(cells[0], (ours / rival) ** power, (target / rival) ** power))
    return cases


def main() -> None:
    cases = cases_with_a_rival((DOCS / "performance.md").read_text())
    names = [case.name for case in cases]
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "quarkline", "font.size": 9})
    figure, axes = pyplot.subplots(figsize=(7.5, 0.22 * len(cases) + 1), layout="constrained")
    axes.barh(names, [case.speedup for case in cases], color="#4878b0", label="measured")
    axes.plot([case.target for case in cases], names, "k|", markersize=11, label="target")
    axes.axvline(1, color="grey", linewidth=0.8)
    axes.set_ylim(len(cases), -1)
    axes.set_xlabel("Speed relative to QUDA, or to Grid for the cpu cases")
    axes.legend()
    figure.savefig(DOCS / "performance.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
