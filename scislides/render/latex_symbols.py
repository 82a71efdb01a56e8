"""How pdflatex sets a character outside ASCII, using only LaTeX itself and amssymb."""

import re
import unicodedata

# LaTeX knows these, and both Helvetica and Latin Modern have them.
NATIVE = frozenset(
    [*map(chr, range(0x20, 0x7F)), *map(chr, range(0xC0, 0xFF + 1)), *"¡£§©«®°±¶·»¿–—‘’“”„†‡•…ıŁłŒœ"]
)


def _table(pairs: str, form: str) -> dict[str, str]:
    """Each word is a character followed by the name of its command."""
    return {word[0]: form % word[1:] for word in pairs.split()}


_GREEK = _table(
    """αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa
    λlambda μmu µmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi
    ωomega ϝdigamma""",
    "\\%s",
) | _table(
    r"""Γ\Gamma Δ\Delta ∆\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega
    ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX οo""",
    r"\mathsf{%s}",
)

_MATHS = (
    _GREEK
    | _table(
        """
    ∓mp ∗ast ∘circ ◦circ ∙bullet ⋅cdot ⋆star ∖setminus ∧wedge ∨vee ∩cap ∪cup ⊎uplus ⊓sqcap ⊔sqcup ⊕oplus
    ⊖ominus ⊗otimes ⊘oslash ⊙odot ⊞boxplus ⊟boxminus ⊠boxtimes ⊡boxdot ⊛circledast ⊚circledcirc ⋄diamond
    ≀wr ⋉ltimes ⋊rtimes ⋈bowtie ⊺intercal ⨿amalg ∔dotplus ⊻veebar ⊼barwedge ¬neg
    ≠neq ≤leq ≥geq ≦leqq ≧geqq ⩽leqslant ⩾geqslant ≪ll ≫gg ⋘lll ⋙ggg ≮nless ≯ngtr ≰nleq ≱ngeq ≲lesssim
    ≳gtrsim ⪅lessapprox ⪆gtrapprox ≶lessgtr ≷gtrless ≈approx ≊approxeq ∼sim ≁nsim ∽backsim ≃simeq ≅cong
    ≇ncong ≡equiv ≍asymp ≐doteq ≜triangleq ≗circeq ∝propto ≺prec ≻succ ⪯preceq ⪰succeq ≼preccurlyeq
    ≽succcurlyeq ⊀nprec ⊁nsucc ≾precsim ≿succsim ∈in ∊in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq
    ⊈nsubseteq ⊉nsupseteq ⊊subsetneq ⊋supsetneq ⋐Subset ⋑Supset ⊏sqsubset ⊐sqsupset ⊑sqsubseteq ⊒sqsupseteq
    ⊢vdash ⊣dashv ⊨models ⊧models ⊩Vdash ⊬nvdash ⊭nvDash ⊤top ⊥bot ⟂perp ∣mid ∤nmid ∥parallel ∦nparallel
    ‖Vert ⊲vartriangleleft ⊳vartriangleright ⊴trianglelefteq ⊵trianglerighteq ⌣smile ⌢frown ⊸multimap
    ←leftarrow →rightarrow ↑uparrow ↓downarrow ↔leftrightarrow ↕updownarrow ↖nwarrow ↗nearrow ↘searrow
    ↙swarrow ⇐Leftarrow ⇒Rightarrow ⇑Uparrow ⇓Downarrow ⇔Leftrightarrow ⇕Updownarrow ↦mapsto ⟼longmapsto
    ⟵longleftarrow ⟶longrightarrow ⟷longleftrightarrow ⟸Longleftarrow ⟹Longrightarrow ⟺Longleftrightarrow
    ↩hookleftarrow ↪hookrightarrow ↼leftharpoonup ⇀rightharpoonup ↽leftharpoondown ⇁rightharpoondown
    ⇌rightleftharpoons ⇋leftrightharpoons ⇄rightleftarrows ⇆leftrightarrows ⇉rightrightarrows ↾upharpoonright
    ↠twoheadrightarrow ↞twoheadleftarrow ↣rightarrowtail ⇝rightsquigarrow ↝rightsquigarrow ↛nrightarrow
    ↚nleftarrow ↮nleftrightarrow ⇏nRightarrow ⇍nLeftarrow ⇎nLeftrightarrow ⇛Rrightarrow ↺circlearrowleft
    ↻circlearrowright ➔rightarrow ➝rightarrow
    ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋀bigwedge ⋁bigvee ⋂bigcap ⋃bigcup ⨀bigodot ⨁bigoplus
    ⨂bigotimes ⨄biguplus ⨆bigsqcup √surd ∞infty ∂partial ∇nabla ∀forall ∃exists ∄nexists ∅emptyset
    ⌀varnothing ∁complement ∠angle ∡measuredangle ∴therefore ∵because ℓell ℏhbar ℘wp ℜRe ℑIm ℵaleph ℶbeth
    ℧mho ⋯cdots ⋮vdots ⋱ddots ⟨langle ⟩rangle 〈langle 〉rangle ⌈lceil ⌉rceil ⌊lfloor ⌋rfloor ⌜ulcorner
    ⌝urcorner ⌞llcorner ⌟lrcorner □square ☐square ◻square ■blacksquare ▪blacksquare ∎blacksquare △triangle
    ▽triangledown ▲blacktriangle ▼blacktriangledown ▷triangleright ◁triangleleft ▶blacktriangleright
    ►blacktriangleright ▸blacktriangleright ◀blacktriangleleft ◊lozenge ◇lozenge ◆blacklozenge ♦blacklozenge
    ○bigcirc ◯bigcirc ●bullet ★bigstar ♠spadesuit ♣clubsuit ♡heartsuit ♢diamondsuit ♭flat ♮natural ♯sharp
    ✓checkmark ✔checkmark ✗times ✘times ✕times ⨯times""",
        "\\%s",
    )
    | _table(
        r"""−- ∕/ ∶: ′{}' ″{}'' ‴{}''' ≔{:}{=} ≕{=}{:} ∷{:}{:} ⟦[\![ ⟧]\!] ⟪\langle\!\langle ⟫\rangle\!\rangle
    ⫫\perp\!\!\!\perp ≝\stackrel{\mathrm{def}}{=} ≟\stackrel{?}{=} ħ\hbar ɛ\varepsilon ɸ\phi ȷ\jmath""",
        "%s",
    )
)

_TEXT = _table(
    r"""¢\textcent ¤\textcurrency ¥\textyen €\texteuro ¦\textbrokenbar
    ‚\quotesinglbase ‹\guilsinglleft ›\guilsinglright ‐- ‑- ‒\textendash
    ―\textemdash ⁄/ ʼ\textquoteright ʹ\textquoteright ʻ\textquoteleft ‛\textquoteleft ‟\textquotedblleft
    Đ\DH ™\texttrademark ‰\textperthousand ⁎*""",
    "%s",
) | _table(  # Helvetica lacks these
    r"đ\dj Ŋ\NG ŋ\ng ‱\textpertenthousand ♪\textmusicalnote ※\textreferencemark ℮\textestimated",
    r"{\fontfamily{lmss}\selectfont%s}",
)
_TEXT["\ufffd"] = r"{\fboxsep=.1em\fbox{?}}"

# Each combining accent's command in text and in mathematics.
_ACCENTS = {
    "\u0300": ("`", "grave"),
    "\u0301": ("'", "acute"),
    "\u0302": ("^", "hat"),
    "\u0303": ("~", "tilde"),
    "\u0304": ("=", "bar"),
    "\u0305": ("=", "overline"),
    "\u0306": ("u", "breve"),
    "\u0307": (".", "dot"),
    "\u0308": ('"', "ddot"),
    "\u030a": ("r", "mathring"),
    "\u030b": ("H", None),
    "\u030c": ("v", "check"),
    "\u0323": ("d", None),
    "\u0326": ("textcommabelow", None),
    "\u0327": ("c", None),
    "\u0328": ("k", None),
    "\u0331": ("b", "underline"),
    "\u0338": (None, "not"),
    "\u20d7": (None, "vec"),
}

_LONE_ACCENTS = dict(
    zip(
        "¨¯ˉ´¸ˆ˜ˇ˘˙˚˝",
        "\u0308\u0304\u0304\u0301\u0327\u0302\u0303\u030c\u0306\u0307\u030a\u030b",
        strict=True,
    )
)
_HORN = "\u031b"
_ABOVE = 230  # a combining class

# The first word of a letter's Unicode name that is listed here chooses its alphabet.
_ALPHABETS = {
    "DOUBLE-STRUCK": "mathbb",
    "SCRIPT": "mathcal",
    "FRAKTUR": "mathfrak",
    "BLACK-LETTER": "mathfrak",
}


def command_for(cluster: str) -> str | None:
    """LaTeX for a character and any accents that follow it, or None if pdflatex has no way to set it."""
    if cluster in _MATHS:
        return rf"\ensuremath{{{_MATHS[cluster]}}}"
    if cluster in _TEXT:
        return _TEXT[cluster]
    base, *marks = list(unicodedata.normalize("NFD", cluster))
    if marks:
        return _accented(base, marks)
    if base in _ACCENTS:  # it comes after its letter, so it is set back over it
        return rf"\llap{{{_accented('', [base])}}}"
    if base in _LONE_ACCENTS:
        return _accented("", [_LONE_ACCENTS[base]])
    category = unicodedata.category(base)
    if category == "Zs":
        return "~" if "NO-BREAK" in unicodedata.name(base) else r"\space"
    if category == "Cf" or "\ufe00" <= base <= "\ufe0f":  # joiners and the like, which have no shape
        return ""
    return _variant(base)


def _accented(base: str, marks: list[str]) -> str | None:
    if not base or (base in NATIVE and base.isalnum()):
        return _in_text(base, marks) or _in_maths(rf"\textup{{{base}}}", marks)
    return _in_maths(_MATHS[base], marks) if base in _MATHS else None


def _in_text(letter: str, marks: list[str]) -> str | None:
    """Text takes one accent above and any number below."""
    horn = r"\kern-.1em\textquoteright" if _HORN in marks else ""
    others = sorted((mark for mark in marks if mark != _HORN), key=unicodedata.combining, reverse=True)
    for position, mark in enumerate(others):
        command = _ACCENTS.get(mark, (None, None))[0]
        if command is None or (position and unicodedata.combining(mark) == _ABOVE):
            return None
        letter = rf"\{command}{{{letter}}}"
    return f"{{{letter}{horn}}}"


def _in_maths(body: str, marks: list[str]) -> str | None:
    for mark in marks:
        command = _ACCENTS.get(mark, (None, None))[1]
        if command is None:
            return None
        body = rf"\not{body}" if command == "not" else rf"\{command}{{{body}}}"
    return rf"\ensuremath{{{body}}}"


def _variant(character: str) -> str | None:
    """A ligature, fraction, index or mathematical letter, from the plain characters that it stands for."""
    plain = unicodedata.normalize("NFKC", character)
    if plain == character:
        return None
    parts = [
        part if re.fullmatch("[A-Za-z0-9 ()+=.,:;!?/°·*]", part) else command_for(part) for part in plain
    ]
    if None in parts:
        return None
    text = "".join(part if len(part) == 1 else f"{{{part}}}" for part in parts if part)
    tag = unicodedata.decomposition(character).partition(" ")[0]
    if tag in ("<super>", "<sub>"):
        return rf"\text{tag.strip('<>')}script{{{text}}}"
    if tag == "<fraction>":  # or 1½ would read as 11/2
        above, _, below = plain.partition("⁄")
        return rf"\textsuperscript{{{above}}}/\textsubscript{{{below}}}"
    if tag == "<circle>":
        return f"({text})"
    return _styled(text, unicodedata.name(character).split()) if tag == "<font>" else text


def _styled(letter: str, name: list[str]) -> str:
    alphabet = next((_ALPHABETS[word] for word in name if word in _ALPHABETS), None)
    if alphabet and re.fullmatch("[A-Z]", letter):  # these alphabets have capitals only
        return rf"\ensuremath{{\{alphabet}{{{letter}}}}}"
    if letter.isalnum():
        return rf"\textbf{{{letter}}}" if "BOLD" in name or alphabet == "mathbb" else rf"\textit{{{letter}}}"
    return letter
