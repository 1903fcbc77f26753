"""Coordinations that leave words out: "B and T cells" says "B cells" and "T cells"."""

from askback.language.ellipses.coordinations import Coordination, find_coordinations, resolve_span
from askback.language.ellipses.patterns import pattern_phrases

__all__ = ["Coordination", "find_coordinations", "pattern_phrases", "resolve_span"]
