"""The greetings and thanks of letters and tickets, which say nothing of their matter."""

import re

# Capitalised, and so at the start of a sentence. `Thanks to` gives a cause.
_COURTESY = re.compile(
    r"""(?: (?: Hello | Hi | Hey | Dear | Good\ (?:morning|afternoon|evening) | Hola | Ciao | Hallo | Hoi
              | Buenos\ días | Buongiorno | Geachte | Estimad[oa]s? | Gentile ) (?:\ [\w./]+){0,3} (?=[,!\n])
          | (?: Hello | Hola | Ciao | Hallo ) (?=\.)
          | (?: Thanks | Thank\ you | Many\ thanks ) (?:\ (?:a\ lot|very\ much|so\ much|again|in\ advance
                                                       |for\ your\ (?:help|time|support)))* (?=\s*(?:[,.!\n]|$))
          | (?: (?:Kind|Best|Warm)\ regards | Regards | Best\ wishes | Sincerely | Cheers | Please\ (?:help|advise)
              | (?:Muchas\ g|G)racias | Un\ saludo | Saludos | Grazie(?:\ mille)? | Cordiali\ saluti
              | (?:Alvast\ b|B)edankt | Met\ vriendelijke\ groet(?:en)? ) (?=\s*(?:[,.!\n]|$))
          | Please (?=\ ) )""",
    re.VERBOSE,
)


def without_courtesies(text: str) -> str:
    """A comma stands in the place of each."""
    return _COURTESY.sub(_blanked, text)


def _blanked(found: re.Match[str]) -> str:
    # Not looked for by the pattern, which is several times as quick for starting with letters.
    before = found.string[max(0, found.start() - 3) : found.start()].rstrip(" ")
    return "," if not before or before[-1] in ".,!?\n" else found[0]
