import pytest

PAPER = (
    "Rivers carry plastic waste to the sea. Little is known about how much of it sinks on the way. "
    "In this paper, we propose a sonar method for mapping plastic waste on river beds. "
    "The boat made 14 trips in May. The sonar method found most of the plastic waste that divers found."
)
NEWS = (
    "The city council has voted to close the old harbour bridge to lorries from next spring.\n\n"
    'Engineers found cracks in two pillars last year. "We propose to repair them soon," the mayor said. '
    "Shop owners fear a loss of trade. Shop owners fear a great loss of trade. A ferry will run at weekends."
)
SPANISH = (
    "La energía solar crece en las zonas rurales del país. Los paneles de silicio son cada vez más baratos, "
    "y la energía solar ya cubre una parte de la demanda. Un vecino no quiso hablar con nosotros."
)
PLACES = "Leeds Turin Porto Ghent Malmo Graz Lille Cork Split Basel Bergen Krakow".split()


@pytest.fixture(scope="module")
def library(module_corpus):
    corpus = module_corpus()
    corpus.load(
        [
            {"id": "paper", "title": "Mapping Plastic Waste On River Beds", "text": PAPER},
            {"id": "news", "title": "Harbour bridge to close", "text": NEWS},
            {"id": "copy", "title": "Harbour bridge to close", "text": NEWS},
            {"id": "spanish", "title": "", "text": SPANISH},
            {"id": "bare", "title": "A title about tidal power stations", "text": ""},
            {"id": "blank", "title": "", "text": "?!"},
            *(
                {
                    "id": f"{kind}{place}",
                    "kind": kind,
                    "text": f"The annual report is out. {news} in {place}.",
                }
                for place in PLACES
                for kind, news in (
                    ("wind", "The output of wind turbines is rising"),
                    ("rail", "The price of train tickets is falling"),
                )
            ),
        ]
    )
    return corpus
