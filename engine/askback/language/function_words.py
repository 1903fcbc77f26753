"""Words that carry grammar and no subject. A description never uses one alone."""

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

# The other languages' words are folded, as tokens are. Those that folding makes a common noun are left
# out: Spanish `estado`, Italian `stato`.
DUTCH = frozenset(
    """
    de het een t n s deze dit die dat elk elke ieder iedere alle al alles allen beide beiden sommige enige enkele
    geen veel vele meer meest meeste weinig minder ander andere anderen zulke zelf zelfde dezelfde hetzelfde
    ik mij me mijn jij je jou jouw u uw hij hem zijn zij ze haar wij we ons onze jullie hen hun zich zichzelf men
    wie wat welk welke iets niets iemand niemand iedereen elkaar
    aan achter bij binnen boven buiten door in langs met na naar naast om onder op over per rond sinds te ten ter
    tegen tijdens tot tussen uit van vanaf vanuit vanwege via volgens voor zonder af toe mee
    en of maar want dus omdat doordat zodat als dan toen terwijl hoewel indien tenzij nadat voordat totdat zoals
    noch zowel echter toch daarom waarom hoe waar wanneer hoeveel
    ben bent is was waren geweest heb hebt heeft hebben had hadden gehad word wordt worden werd werden geworden
    kan kun kunt kunnen kon konden zal zult zullen zou zouden moet moeten moest moesten mag mogen mocht
    wil wilt willen doe doet doen deed
    niet ook nog wel er hier daar nu zo zeer erg heel alleen slechts reeds altijd nooit vaak soms eens even bijna
    waarin waarbij waarop waarvan waardoor waarmee daarin daarbij daarna daarvan daardoor daarmee ervan erop
    twee drie vier vijf zes zeven negen tien twaalf twintig honderd
    """.split()
)
SPANISH = frozenset(
    """
    el la los las lo un una unos unas al del este esta estos estas esto ese esa esos esas eso aquel aquella
    aquellos aquellas aquello cada todo toda todos todas otro otra otros otras algun alguno alguna algunos algunas
    ningun ninguno ninguna mucho mucha muchos muchas poco poca pocos pocas varios varias ambos ambas cualquier
    mismo misma mismos mismas tal tales tanto tanta tantos tantas mas menos
    yo me mi mis tu te ti tus usted ustedes ella ellas ello ellos le les se si su sus nos nosotros nosotras
    nuestro nuestra nuestros nuestras vosotros os vuestro vuestra suyo suya algo alguien nada nadie
    que quien quienes cual cuales cuyo cuya cuyos cuyas cuanto cuanta cuantos cuantas
    a ante con contra de desde durante en entre hacia hasta mediante para por segun sin sobre tras traves
    y e o u ni pero sino aunque porque pues como cuando donde mientras
    ser es son soy eres somos era eran fue fueron sea sean sera seran seria serian sido siendo fuera
    estar estoy estamos estan estaba estaban estuvo haber he has ha hemos han hay habia habian hubo haya habra habria
    tiene tienen tenia tenian tuvo tener puede pueden podia podria pudo debe deben
    no tambien tampoco muy ya aun solo tan asi aqui alli ahi ahora entonces luego antes despues siempre nunca
    casi ademas incluso todavia
    uno dos tres cuatro cinco seis siete ocho nueve diez doce veinte cien
    """.split()
)
ITALIAN = frozenset(
    """
    il lo la i gli le l un uno una questo questa questi queste quest quello quella quelli quelle quel quei quegli
    quell ogni tutto tutta tutti tutte altro altra altri altre alcuni alcune alcun qualche qualsiasi nessun nessuno
    nessuna molto molta molti molte poco poca pochi poche tanto tanti tale tali stesso stessa stessi stesse
    entrambi ciascun ciascuno piu meno
    io me mi mio mia miei mie tu te ti tuo tua tuoi tue lui lei egli esso essa essi esse si se suo sua suoi sue
    noi ci c nostro nostra nostri nostre voi vi vostro vostra vostri vostre loro li ne cio qualcosa qualcuno
    niente nulla che chi cui quale quali qual quanto quanta quanti quante
    di d a ad da in con su per tra fra del dello della dei degli delle dell al allo alla ai agli alle all
    dal dallo dalla dai dagli dalle dall nel nello nella nei negli nelle nell sul sullo sulla sui sugli sulle sull
    col contro senza sopra sotto verso durante dopo presso tramite attraverso fino oltre
    e ed o oppure ma pero perche poiche mentre come quando dove quindi dunque sebbene tuttavia
    essere sono sei siamo siete era erano fu furono sia siano sara saranno sarebbe fosse stata
    avere aver ho hai ha abbiamo avete hanno aveva avevano ebbe abbia avra avrebbe avuto
    viene vengono venne puo possono potrebbe deve devono
    non anche ancora gia solo cosi qui qua poi sempre mai spesso quasi inoltre invece
    due tre quattro cinque otto nove dieci dodici cento
    """.split()
)
