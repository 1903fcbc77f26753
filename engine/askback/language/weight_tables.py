"""Learned tables that ship as text: a key, a tab and a value on each line, after the credits."""

from functools import cache
from importlib.resources import files


def read_table(package: str, name: str) -> dict[str, str]:
    lines = (files(package) / "data" / f"{name}.tsv").read_text("utf-8").split("\n")
    rows = (line.rpartition("\t") for line in lines)
    return {key: value for key, tab, value in rows if tab}


@cache
def read_weights(package: str, name: str) -> dict[str, float]:
    return {feature: float(weight) for feature, weight in read_table(package, name).items()}
