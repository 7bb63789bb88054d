"""An equation, in Word's form or in MathML, as a line of text."""

from xml.etree.ElementTree import Element

from livingrules.prose.raised import fraction, grouped, shifted

_UNSEEN = ("del", "moveFrom", "annotation", "annotation-xml", "mphantom")
_SEPARATORS = {"m": "; ", "eqArr": "; ", "mr": ", ", "mtable": "; ", "mtr": ", ", "oMathPara": "; "}
# MathML tells the parts of these by their order. Word names them.
_PARTS = {
    "mfrac": ("num", "den"), "msup": ("e", "sup"), "msub": ("e", "sub"), "mroot": ("e", "deg"),
    "msubsup": ("e", "sub", "sup"), "mover": ("e", "sup"), "munder": ("e", "sub"),
    "munderover": ("e", "sub", "sup"),
}  # fmt: skip


def equation_text(element: Element) -> str:
    tag = element.tag.rpartition("}")[2] if isinstance(element.tag, str) else "del"
    if tag in _UNSEEN or tag.endswith("Pr"):
        return ""
    if not len(element):
        return element.text or ""
    children = [
        child for child in element if isinstance(child.tag, str) and not child.tag.endswith("Pr")
    ]
    texts = [equation_text(child) for child in children]
    named = dict(zip(_PARTS.get(tag) or [child.tag for child in children], texts, strict=False))
    base, whole = named.get("e", ""), _SEPARATORS.get(tag, "").join(texts)
    scripts = shifted(named.get("sub", ""), "lowered") + shifted(named.get("sup", ""), "raised")

    def sign(name: str, default: str) -> str:
        setting = element.find(f"{tag}Pr/{name}")
        return default if setting is None else setting.get("val", "")

    match tag:
        case "f" | "mfrac":
            return fraction(named.get("num", "").strip(), named.get("den", "").strip())
        case "rad" | "mroot" | "msqrt":
            degree = shifted(named.get("deg", ""), "raised")
            return f"{degree}√{grouped(whole if tag == 'msqrt' else base)}"
        case "d":
            return sign("begChr", "(") + sign("sepChr", "|").join(texts) + sign("endChr", ")")
        case "mfenced":
            return element.get("open", "(") + ", ".join(texts) + element.get("close", ")")
        case "nary":
            return f"{sign('chr', '∫')}{scripts} {base}"
        case "sPre":
            return scripts + base
        case "func" | "limLow" | "limUpp":
            return " ".join(texts)
        case "acc" | "bar":
            return base + sign("chr", "\N{COMBINING OVERLINE}" if tag == "bar" else "\u0302")
    return base + scripts if scripts else whole
