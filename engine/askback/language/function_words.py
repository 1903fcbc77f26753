"""English words that carry grammar and no subject. A description never uses one alone."""

FUNCTION_WORDS = frozenset(
    """
    a an the this that these those each every either neither some any all both another other others such
    no none several many much more most few less least own same
    i me my myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves who whom whose which what whatever
    whoever anyone anything everyone everything someone something nobody nothing
    about above across after against along among amongst around as at before behind below beside besides
    between beyond by despite down during except for from in into of off on onto out over per since than
    through throughout to toward towards under until up upon via with within without
    and or nor but so yet if because although though whereas whether while when whenever where whereby
    wherein wherever why how however therefore thereby thus hence moreover furthermore nevertheless otherwise
    am is are was were be been being have has had having do does did doing can cannot could may might must
    shall should will would
    not also only very too even again already always never often then there here now once still rather
    almost ever else etc eg ie et
    s t d ll m re ve don doesn didn isn aren wasn weren hasn haven hadn wouldn shouldn couldn
    one two three four five six eight nine ten eleven twelve fifteen twenty forty fifty sixty hundred
    """.split()
)
