"""spaCy's models."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from askback.errors import UsageError
from askback.language.inflections import lemma
from askback.language.languages import ENGLISH, LANGUAGES
from askback.language.model_download import MODEL, english_model

if TYPE_CHECKING:
    from spacy.language import Language


def load_model(name: str | None = None) -> Language:
    """A model by its name or path. The default is the English one, which is fetched on first use."""
    return _load(name or MODEL)


def model_for(language: str, name: str | None = None) -> Language:
    """The model `name`, unless it is one for another of our languages. Then it is that language's own."""
    if found := model_name_for(language, name):
        return load_model(found)
    raise UsageError(*lacking_model(language))


def model_name_for(language: str, name: str | None = None) -> str | None:
    """None where no model is installed. Only the English one can be fetched."""
    if name not in (None, MODEL):
        own = load_model(name).lang
        # A text in a language that has no rules here passes for English.
        if own in (language, "xx") or (language == ENGLISH and own not in LANGUAGES):
            return name
    if language == ENGLISH:
        return MODEL
    return next(filter(find_spec, (f"{language}_core_news_{size}" for size in ("sm", "md", "lg"))), None)


def lacking_model(language: str) -> tuple[str, str]:
    """The cause and the fix."""
    return (
        f"no spaCy model for {LANGUAGES[language]} is installed",
        f"run `python -m spacy download {language}_core_news_sm`, or give analyze one with --model",
    )


@cache
def irregular_forms(name: str | None = None) -> dict[str, list[str]]:
    """By the index key of a base form, the words that the model's lemmatizer takes for its exceptions."""
    forms = defaultdict(list)
    for _, component in load_model(name).pipeline:
        lookups = getattr(component, "lookups", None)
        for exceptions in lookups.get_table("lemma_exc", {}).values() if lookups else ():
            for form, bases in exceptions.items():
                for key in map(lemma, bases if form.isalpha() else ()):
                    if key != lemma(form):
                        forms[key].append(form)
    return dict(forms)


def model_source(name: str | None) -> str:
    """What spaCy loads the model by, once the default one is on this machine."""
    return str(english_model()) if name in (None, MODEL) and not find_spec(MODEL) else name or MODEL


@cache
def _load(name: str) -> Language:
    import spacy
    from thinc.api import use_ops

    source = model_source(name)
    try:
        # NumPy's BLAS multiplies these matrices much faster than the BLIS that spaCy brings.
        with use_ops("numpy", use_blis=False):
            model = spacy.load(source)
    except (OSError, ValueError, ImportError, AttributeError) as error:
        reason = "no such package or folder" if "[E050]" in str(error) else str(error).partition("\n")[0]
        raise UsageError(
            f"cannot load the spaCy model {name!r}: {reason}",
            f"install it, as with `python -m spacy download {name}`, or give --model the path of its folder",
        ) from None
    if not any("token.dep" in model.get_pipe_meta(pipe).assigns for pipe in model.pipe_names):
        raise UsageError(
            f"the spaCy model {name!r} has no dependency parser",
            f"give --model one that has, such as {MODEL}",
        )
    if name == MODEL:
        from askback.language.tag_rules import RememberingMatcher

        ruler: Any = model.get_pipe("attribute_ruler")
        ruler.matcher = RememberingMatcher(ruler)
    return model
