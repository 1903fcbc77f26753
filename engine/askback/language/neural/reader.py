"""An extractive reader: which characters of a passage answer a question."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any, NamedTuple

from askback.errors import UsageError
from askback.language.neural.loading import loading

READER = "deepset/tinyroberta-squad2"
_WINDOW, _OVERLAP, _LONGEST_ANSWER, _LONGEST_QUESTION = 384, 96, 30, 96  # in the model's tokens


class Reading(NamedTuple):
    """`share` is the span's probability if there is an answer; `margin` its logit over that of having none."""

    start: int
    end: int
    share: float
    margin: float


def half_precision() -> AbstractContextManager[object]:
    """Where the processor has 16-bit floats, they are over twice as fast and move a logit by hundredths."""
    import torch

    has_halves = getattr(torch.cpu, "get_capabilities", dict[str, bool])().get("avx512_bf16", False)
    return torch.autocast("cpu", enabled=has_halves)


def read(question: str, passage: str, model: str | None = None, limit: int = 5) -> list[Reading]:
    """The likeliest spans, best first."""
    tokenizer, network = load_reader(model or READER)
    import torch

    offsets = tokenizer(question, add_special_tokens=False, return_offsets_mapping=True)["offset_mapping"]
    windows = tokenizer(
        question[: offsets[:_LONGEST_QUESTION][-1][1]],
        passage,
        truncation="only_second",
        max_length=_WINDOW,
        stride=_OVERLAP,
        padding=True,
        return_overflowing_tokens=True,
        return_offsets_mapping=True,
        return_tensors="pt",
    )
    with torch.inference_mode(), half_precision():
        output = network(**{name: windows[name] for name in tokenizer.model_input_names if name in windows})
    found = []
    for window, (starts, ends) in enumerate(
        zip(output.start_logits.float(), output.end_logits.float(), strict=True)
    ):
        inside = torch.tensor([part == 1 for part in windows.sequence_ids(window)])
        allowed = (inside[:, None] & inside).triu().tril(_LONGEST_ANSWER - 1)
        logits = (starts[:, None] + ends).masked_fill(~allowed, -torch.inf).flatten()
        shares, places = logits.softmax(0), windows["offset_mapping"][window].tolist()
        for cell in logits.topk(min(limit, int(allowed.sum()))).indices.tolist():
            first, last = divmod(cell, len(inside))
            margin = float(logits[cell] - starts[0] - ends[0])
            found.append(Reading(places[first][0], places[last][1], float(shares[cell]), margin))
    spans = (span for span in found if passage[span.start : span.end].strip())
    return sorted(spans, key=lambda span: -span.margin)[:limit]


@cache
def load_reader(name: str) -> tuple[Any, Any]:
    with loading(name):
        from transformers import AutoModelForQuestionAnswering, AutoTokenizer

        network, report = AutoModelForQuestionAnswering.from_pretrained(name, output_loading_info=True)
        if any("qa_outputs" in weight for weight in report["missing_keys"]):
            raise UsageError(
                f"the model {name!r} was not trained to answer questions",
                f"name one that was, such as {READER}",
            )
        return AutoTokenizer.from_pretrained(name), network.eval()
