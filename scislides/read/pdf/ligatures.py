"""Put back a ligature that the font does not name, where the rest of the word leaves no doubt."""

import re

from scislides.read.pdf.glyphs import UNMAPPED

_LIGATURE = re.compile("ff[il]|f[fil]")
# Each has three more letters at least, or a lost "Δ" before "x" would become "fix".
# None ends in its ligature, since MuPDF drops the space after such a glyph.
_STEMS = (
    "affect affin afford buffer coeffic differ difficul diffus effect effic effort offer offic "
    "offlin offset shuffl suffer suffic suffix traffic "
    "amplifi artific benefi classifi confid config confirm defic defin field figur filter final finding "
    "finit first identifi infinit justifi modifi prefix profil quantifi refin satisfi scientif signific "
    "simplifi specifi unifi verifi "
    "briefl conflict flexib float fluct fluid fluor inflam influen overflow reflect workflow"
)
_MENDS = {
    _LIGATURE.sub(UNMAPPED, stem, count=1): ligature[0]
    for stem in _STEMS.split()
    if (ligature := _LIGATURE.search(stem))
}
_HOLED = re.compile("|".join(sorted(_MENDS, key=len, reverse=True)), re.IGNORECASE)


def restore_ligatures(text: str) -> str:
    return _HOLED.sub(lambda stem: stem[0].replace(UNMAPPED, _MENDS.get(stem[0].lower(), UNMAPPED)), text)
