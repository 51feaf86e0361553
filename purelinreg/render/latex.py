"""Users' text as LaTeX that pdfTeX sets with no package. It knows é, µ and ° already."""

import re
import unicodedata

from .text import printable

_MATHS = [
    "α",
    "alpha",
    "β",
    "beta",
    "γ",
    "gamma",
    "δ",
    "delta",
    "ε",
    "varepsilon",
    "ζ",
    "zeta",
    "η",
    "eta",
    "θ",
    "theta",
    "ι",
    "iota",
    "κ",
    "kappa",
    "λ",
    "lambda",
    "μ",
    "mu",
    "ν",
    "nu",
    "ξ",
    "xi",
    "π",
    "pi",
    "ρ",
    "rho",
    "ς",
    "varsigma",
    "σ",
    "sigma",
    "τ",
    "tau",
    "υ",
    "upsilon",
    "φ",
    "varphi",
    "χ",
    "chi",
    "ψ",
    "psi",
    "ω",
    "omega",
    "ϵ",
    "epsilon",
    "ϕ",
    "phi",
    "Γ",
    "Gamma",
    "Δ",
    "Delta",
    "Θ",
    "Theta",
    "Λ",
    "Lambda",
    "Ξ",
    "Xi",
    "Π",
    "Pi",
    "Σ",
    "Sigma",
    "Υ",
    "Upsilon",
    "Φ",
    "Phi",
    "Ψ",
    "Psi",
    "Ω",
    "Omega",
    "∆",
    "Delta",
    "∑",
    "Sigma",
    "≤",
    "leq",
    "≥",
    "geq",
    "≦",
    "leq",
    "≧",
    "geq",
    "≠",
    "neq",
    "≈",
    "approx",
    "∼",
    "sim",
    "∞",
    "infty",
    "∂",
    "partial",
    "√",
    "surd",
    "∇",
    "nabla",
    "∝",
    "propto",
    "∈",
    "in",
    "⋅",
    "cdot",
    "ℓ",
    "ell",
]
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ", "₀₁₂₃₄₅₆₇₈₉₊₋"
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0307": "dot"}
_SPELLINGS = str.maketrans(
    {c: "\\" + c for c in "&%$#_{}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}"}  # after a row's \\ these would be read as its options
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {'"': r"\texttt{\char34}", "`": r"\textasciigrave{}", "−": "$-$", "′": "$'$", "″": "$''$"}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο\u2009\u202f", "ABEZHIKMNOPTXo~~"))
    | {c: f"$\\{name}$" for c, name in zip(_MATHS[::2], _MATHS[1::2])}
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
