"""Turn the results into the tables of the benchmark page."""

from itertools import cycle
from pathlib import Path
from statistics import median

from scripts.bench.cases import CASES, KERNEL_PCA, Case

QUALITY_MARGIN = 0.01
MOST_GROWTH = 12
MOST_MEGABYTES = 3_000
HEADER = ["Work", "Seconds", "Peer", "Lead", "Target", "Quality", "Peak MB"]
PLACES = ["search", "tsne", "umap", "pca", "kpca", "transform", "score"]


def row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def table(header: list[str], rows: list[str]) -> str:
    return "\n".join([row(*header), row(*["---"] * len(header)), *rows])


def judged(text: str, met: bool) -> str:
    return text if met else f"**{text}, a miss**"


def spread(values: list[float], digits: str, unit: str = "") -> str:
    """The median, and the range if there was more than one run."""
    middle = f"{median(values):{digits}}{unit}"
    return f"{middle} ({min(values):{digits}}–{max(values):{digits}})" if values[1:] else middle


def title(case: Case) -> str:
    if case.first_use:
        return f"{case.table}, first use"
    if case.method == KERNEL_PCA:
        return f"{case.table}, {case.settings['n_components']} components"
    return f"{case.method.name}, {case.table}" if case.method.task == "transform" else case.table


def case_rows(case: Case, results: dict[str, dict]) -> list[str]:
    ours, best = results["lowdim"], max(result["quality"] for result in results.values())
    quality = judged(f"{ours['quality']:.3f}", ours["quality"] >= best - QUALITY_MARGIN)
    memory = judged(f"{ours['megabytes']:,.0f}", ours["megabytes"] <= MOST_MEGABYTES)
    work = title(case), spread(ours["seconds"], ".3g")
    rows: list[str] = []
    for peer in case.peers:
        theirs, target = results[peer.name], case.target if peer == case.peers[0] else None
        leads = [slow / own for own, slow in zip(ours["seconds"], cycle(theirs["seconds"]))]
        lead = judged(spread(leads, ".1f", "×"), median(leads) >= (target or 1))
        both = f"{quality} / {theirs['quality']:.3f}", f"{memory} / {theirs['megabytes']:,.0f}"
        rows.append(row(*work, peer.name, lead, f"{target}×" if target else "", *both))
        work = "", ""
    return rows or [row(*work, "", "", "", quality, memory)]


def growth_rows(results: dict[str, dict], place: str) -> list[str]:
    names = f"{place}-100000", f"{place}-million"
    if names[1] not in CASES:
        return []
    small, large = (median(results[name]["lowdim"]["seconds"]) for name in names)
    growth = judged(f"{large / small:.1f}× as long", large <= MOST_GROWTH * small)
    return [row("", "", "itself, on 100,000", growth, f"{MOST_GROWTH}×", "", "")]


def wait_row(what: str, value: float, unit: str, target: float | None) -> str:
    measured = judged(f"{value:.3g} {unit}", target is None or value <= target)
    return row(what, measured, f"{target:,g} {unit}" if target else "")


def tables(results: dict[str, dict]) -> dict[str, str]:
    """Each table whose cases have all run, by the name of its place on the page."""
    made = {}
    for place in {"explore", "waits"} & results.keys():
        rows = [wait_row(**measure) for measure in results[place].values()]
        made[place] = table(["What", "Measured", "Target"], rows)
    for place in PLACES:
        names = [name for name in CASES if name.startswith(f"{place}-")]
        if results.keys() >= set(names):
            rows = [line for name in names for line in case_rows(CASES[name], results[name])]
            made[place] = table(HEADER, rows + growth_rows(results, place))
    return made


def write_tables(page: Path, made: dict[str, str]) -> None:
    """Replace what stands between each `<!-- bench: NAME -->` and the next `<!-- /bench -->`."""
    text = page.read_text(encoding="utf-8")
    for name, new in made.items():
        head, marker, rest = text.partition(f"<!-- bench: {name} -->")
        text = f"{head}{marker}\n\n{new}\n\n{rest[rest.index('<!-- /bench -->') :]}"
    page.write_text(text, encoding="utf-8")
