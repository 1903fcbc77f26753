"""Spanish and Italian inflection: number, gender and the common forms of verbs, all without accents."""

import re
from collections.abc import Iterator, Mapping

from askback.language.lemmas.rules import SHORTEST_ROOT, Rules


class Endings(Rules):
    def __init__(
        self,
        endings: str,
        number: str,
        spellings: Mapping[str, str],
        families: str,
        alternations: str,
        whole: str,
    ) -> None:
        """`spellings` are ends of a root that change with the vowel after them: luz, luces; lago, laghi.

        `number` is a regular expression for the endings of nouns.
        """
        super().__init__(families, alternations, whole)
        self.endings = frozenset(["", *endings.split()])
        self.longest = max(map(len, self.endings))
        self.spellings = spellings
        self.number = re.compile(f"(?<=.{{{SHORTEST_ROOT}}})(?:{number})$")

    def singular(self, token: str) -> str:
        return self._respelled(self.number.sub("", token, count=1))

    def regular_root(self, token: str) -> str:
        cuts = range(max(SHORTEST_ROOT, len(token) - self.longest), len(token) + 1)
        roots = [self._respelled(token[:cut]) for cut in cuts if token[cut:] in self.endings]
        known = [root for root in roots if root in self.whole or root in self.main_root]
        return known[-1] if known else roots[0] if roots else token

    def _respelled(self, root: str) -> str:
        if len(root) > SHORTEST_ROOT:
            root = root.removesuffix("i")  # cambio, cambia, cambi
        for written, usual in self.spellings.items():
            if root.endswith(written) and len(root) - len(written) + len(usual) >= SHORTEST_ROOT:
                return root.removesuffix(written) + usual
        return root

    def regular_forms(self, root: str) -> Iterator[str]:
        spelled = [
            root.removesuffix(usual) + end for end, usual in self.spellings.items() if root.endswith(usual)
        ]
        return (each + i + ending for each in (root, *spelled) for i in ("", "i") for ending in self.endings)


SPANISH = Endings(
    endings="""
    a as o os e es s i eses esa esas ar ares er eres ir ires an anes en enes amos emos
    ado ada ados adas ido ida idos idas ando iendo yendo aba abas aban abamos aron ieron yeron aste iste
    ara aras aran iera ieran eran ira iran aremos eremos iremos arian erian irian arse erse irse andose iendose
    """,
    number="es|e|(?<![iu])s",
    spellings={"z": "c", "qu": "c", "gu": "g"},
    families="""
    casa casas, mesa mesas, puerta puertas, libro libros, libra libras, pata patas, plata platas, banca bancas,
    cuenta cuentas, comida comidas, medida medidas, partido partidos, sentido sentidos, sonido sonidos,
    pescado pescados, estado estados, solar solares, marido maridos, parque parques, pena penas, paz paces,
    dios dioses diosa diosas, mes meses, gas gases, pie pies, regimen regimenes, caracter caracteres,
    dar doy da das damos dan dio dieron dado dada dados dadas dando daba daban dara daran,
    ver veo ve ves vemos ven vio vieron visto vistos viendo veia veian vera veran,
    usar uso usos usa usas usan usamos use usen usado usada usados usadas usando usaba usaban usaron usarse,
    leer leo lee lees leen leemos leyo leyeron leido leida leidos leidas leyendo leia leian,
    ir voy va vas vamos van iba iban ido yendo ira iran, ojo ojos, ave aves, ala alas, ola olas, uva uvas,
    oso osos osa osas, eje ejes, oro oros, bueno buena buenos buenas buen, grande grandes gran
    """,
    alternations="""
    hac hag hic hech, dec dig dij dich, pon pong pus, ten tien teng tuv, pod pued pud, quer quier quis,
    pens piens, empec empiec, comenc comienc, perd pierd, encontr encuentr, mostr muestr, volv vuelv vuelt,
    dorm duerm durm, mor muer mur, jug jueg, ped pid, seg sig, conseg consig, serv sirv, entend entiend,
    record recuerd, escrib escrit, abr abiert, descubr descubiert, conoc conozc, produc produzc produj,
    constru construy, inclu incluy, destru destruy, contribu contribuy, mov muev, cerr cierr, requer requier
    """,
    whole="""
    prepar declar compar separ dispar camar primer tercer aleman catalan musulman orden almacen mercad
    soldad abogad kilogram program extrem suprem problem sistem expres regres ingres proces progres interes
    pais virus autobus solid liquid rapid calid olvid cuid decid divid resid coincid consider esper
    demand mand contrast desast exist consist insist resist asist lugar hogar mujer dolar lider cancer
    """,
)

ITALIAN = Endings(
    endings="""
    a e i o aro ara are ari ario aria arie ere eri ero era erio eria erie ire ira
    ato ata ati ate uto uta uti ute ito ita iti ite ete ando endo iamo ano ono ava avano avamo eva evano ivano
    arono erono irono eremo iremo eranno iranno erebbe irebbe erebbero irebbero isco isce iscono isca
    arsi ersi irsi issimo issima issimi issime
    """,
    number="[aeio]",
    spellings={"ch": "c", "gh": "g"},
    families="""
    uomo uomini, dio dei dea dee, uovo uova, bue buoi, tempio templi, ala ali, ora ore, ago aghi, ape api,
    casa case, porto porti, libro libri, colpa colpe, banca banche, foglia foglie, pianta piante, mano mani,
    stato stati, partito partiti, partita partite, mare mari, sale sali, zio zia zii zie, via vie,
    fare faccio fai fa facciamo fanno fatto fatta fatti fatte facendo faceva facevano fece fecero fara faranno,
    dire dico dici dice diciamo dicono detto detta detti dette dicendo diceva dicevano disse dissero dira,
    andare vado vai va andiamo vanno andato andata andati andate andando andava andavano ando andra andranno,
    usare uso usi usa usiamo usano usato usata usati usate usando usava usavano usarono,
    amare amo ami ama amiamo amano amato amata amati amate amando amava amavano,
    universita, qualita, quantita, attivita, realta, sanita, comunita, unita, autorita, capacita, velocita,
    gravita, novita, nazionalita, personalita, localita, umanita, societa, possibilita, citta
    """,
    alternations="""
    scriv scritt scriss, prend pres, mett mess, chied chiest, chiud chius, decid decis, rispond rispost,
    viv vissut, vinc vint, perd pers, scegl scelt scelg, apr apert, scopr scopert, offr offert, nasc nacqu,
    riman rimast rimang, produc prodott produrr, ten teng, otten otteng ottien, uccid uccis, corregg corrett
    """,
    whole="""
    prepar consider visit limit super gener dichiar difend dipend domand comand numer camer liber letter salar
    solar desider recuper separ compar mercat senat soldat salut minut istitut rifiut risult deposit merit
    invit ospit capit spirit segret pianet complet atlet ripet interpret telefon abbandon person ragion region
    american african roman urban lontan organ italian cristian anzian indian australian egizian quotidian brasilian
    divers messican cuban repubblican vulcan ocean capitan sovran stagion canzon padron
    """,
)
