"""F1 on unseen documents, against the length of the query."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from benchmarks.describe.peers import LENGTHS, PEERS, Features
from benchmarks.describe.tasks import Data, f1
from tqdm import tqdm

# Mean F1, by method and length.
Curves = dict[str, dict[int, float]]


def ours(data: Data, subsets: dict[str, np.ndarray]) -> tuple[Curves, dict[str, float]]:
    scores: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    errors, lengths = [], []
    for members in tqdm(subsets.values(), f"{data.name}: askback", leave=False, disable=None):
        truth = members[~data.learning]
        for length in LENGTHS:
            found = data.describe(members, terms=length)
            scores["askback"][length].append(f1(data.unseen_hits(found.query), truth))
        errors.append(found.expected.f1 - scores["askback"][max(LENGTHS)][-1])
        lengths.append(len(found.terms))
        for method in ("cover", "tree"):
            scores[method][0].append(f1(data.unseen_hits(data.describe(members, method=method).query), truth))
    curves = {
        method: {length: float(np.mean(own)) for length, own in by.items()} for method, by in scores.items()
    }
    return curves, {"terms used": np.mean(lengths), "error": np.abs(errors).mean(), "bias": np.mean(errors)}


def peers(data: Data, subsets: dict[str, np.ndarray]) -> Curves:
    """Each peer at each length gets the setting that turns out best on the unseen half."""
    features = Features(data)
    curves: Curves = {}
    for name, peer in PEERS.items():
        scores: dict[int, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for members in tqdm(subsets.values(), f"{data.name}: {name}", leave=False, disable=None):
            for setting, length, hits in peer(features, members[data.learning]):
                scores[length][setting].append(f1(hits, members[~data.learning]))
        curves[name] = {length: float(max(map(np.mean, by.values()))) for length, by in scores.items()}
    return curves


def plot(curves: dict[str, Curves], file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 3.6), layout="constrained")
    for axes, (corpus, methods) in zip(
        figure.subplots(1, len(curves), sharey=True), curves.items(), strict=True
    ):
        for name in ("askback", *PEERS):
            axes.plot(
                *zip(*sorted(methods[name].items()), strict=True),
                "o-",
                label=name,
                linewidth=2.8 if name == "askback" else 1.2,
                markersize=4,
            )
        for name, style in (("cover", ":"), ("tree", "--")):
            axes.axhline(
                methods[name][0], color="grey", linestyle=style, linewidth=1, label=f"{name}, any length"
            )
        axes.set(title=corpus, xlabel="terms at most", xticks=LENGTHS, ylim=(0, 1))
        axes.grid(alpha=0.25)
    figure.axes[0].set_ylabel("mean F1 on unseen documents")
    figure.legend(
        *figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=7, frameon=False
    )
    figure.savefig(file, dpi=110)
