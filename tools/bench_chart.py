"""Draws docs/benchmarks.svg for bench_page.py: a group of bars for each job."""

from dataclasses import dataclass
from html import escape

LEFT, STEP, UNIT = 290, 21, 100
# A longer bar is drawn broken, so that the close contests can still be told apart.
LONGEST = 4
WIDTH = LEFT + UNIT * LONGEST + 70
RONDO, SLOWER, FASTER = "#2b6cb0", "#a0aec0", "#c05621"


@dataclass
class Job:
    title: str
    # Each peer's name, and its time as a multiple of Rondo's.
    peers: list[tuple[str, float]]


def bar(top: int, name: str, multiple: float, colour: str) -> str:
    length = round(UNIT * min(multiple, LONGEST))
    figure = f"{multiple:.2f}" if multiple < 10 else f"{multiple:.0f}"
    svg = (
        f'<text x="{LEFT - 8}" y="{top + 13}" text-anchor="end">{escape(name)}</text>'
        f'<rect x="{LEFT}" y="{top}" width="{length}" height="17" fill="{colour}"/>'
        f'<text x="{LEFT + length + 6}" y="{top + 13}">{figure}</text>'
    )
    if multiple > LONGEST:
        svg += f'<path d="M{LEFT + length - 30} {top + 18}l8 -19" stroke="white" stroke-width="5"/>'
    return svg


def draw(jobs: list[Job]) -> str:
    lines = ['<text x="10" y="22">Time as a multiple of Rondo\'s. Shorter is faster.</text>']
    top = 36
    for job in jobs:
        lines.append(f'<text x="10" y="{top + 18}" font-weight="bold">{escape(job.title)}</text>')
        top += 26
        bars = [("Rondo", 1.0, RONDO)]
        bars += [(name, time, FASTER if time < 1 else SLOWER) for name, time in job.peers]
        for name, multiple, colour in sorted(bars, key=lambda each: each[1]):
            lines.append(bar(top, name, multiple, colour))
            top += STEP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top + 10}"'
        ' font-family="sans-serif" font-size="13">\n'
        '<rect width="100%" height="100%" fill="white"/>\n' + "\n".join(lines) + "\n</svg>\n"
    )
