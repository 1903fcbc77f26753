"""Koster's head/modifier frames: "air pollution" and "pollution of the air" are both `[pollution, air]`."""

from askback.language.frames.links import Link, find_links
from askback.language.frames.terms import Frame, find_frames, nested_frames

__all__ = ["Frame", "Link", "find_frames", "find_links", "nested_frames"]
