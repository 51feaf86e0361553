"""Users' text as LaTeX that pdfTeX sets with no package. It knows é, µ and ° already."""

import re
import unicodedata

from .text import printable

_COMMANDS = (
    "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi"
    " ρrho ςvarsigma σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ϵepsilon ϕphi ΓGamma ΔDelta"
    " ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ∆Delta ∑Sigma ≤leq ≥geq ≦leq ≧geq"
    " ≠neq ≈approx ∼sim ~sim ∞infty ∂partial √surd ∇nabla ∝propto ∈in ⋅cdot ℓell"
)
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ", "₀₁₂₃₄₅₆₇₈₉₊₋"
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0307": "dot"}
_SPELLINGS = str.maketrans(
    {c: "\\" + c for c in "&%$#_{}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}"}  # after a row's \\ these would be read as its options
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {'"': r"\texttt{\char34}", "`": r"\textasciigrave{}", "−": "$-$", "′": "$'$", "″": "$''$"}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο\u2009\u202f", "ABEZHIKMNOPTXo~~"))
    | {word[0]: f"$\\{word[1:]}$" for word in _COMMANDS.split()}
    | {c: f"$^{plain}$" for c, plain in zip(_RAISED, "0123456789+-nT")}
    | {c: f"$_{plain}$" for c, plain in zip(_LOWERED, "0123456789+-")}
)


def latex_words(text: str) -> str:
    """Other scripts are left as they are, for an engine or a package that has their fonts."""

    def spelled(match: re.Match[str]) -> str:
        plain = match[1].translate(_SPELLINGS)
        return rf"$\{_ACCENTS[match[2]]}{{\mbox{{{plain}}}}}$" if match[2] else plain

    composed = unicodedata.normalize("NFC", printable(text))
    # Two hyphens, as in --drop, would become a dash.
    return re.sub("-(?=-)", "-{}", re.sub(f"(.)([{''.join(_ACCENTS)}]?)", spelled, composed))
