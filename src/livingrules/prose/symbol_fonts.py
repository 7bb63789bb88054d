"""Text in the Symbol and Wingdings fonts, where a letter's code stands for another sign."""

import re

_SYMBOL_LOW = (
    "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_HIGH = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
_SIGNS = {
    "symbol": dict(enumerate(_SYMBOL_LOW, 0x21)) | dict(enumerate(_SYMBOL_HIGH, 0xA1)),
    "wingdings": {
        0x4A: "☺", 0x4C: "☹", 0x4E: "☠", 0x6C: "●", 0x6E: "■", 0x6F: "□", 0x71: "❑", 0x75: "◆",
        0x76: "❖", 0x9F: "•", 0xA1: "○", 0xA7: "▪", 0xA8: "◻", 0xAB: "★", 0xD8: "➢", 0xFB: "✗",
        0xFC: "✓", 0xFD: "☒", 0xFE: "☑", **dict(enumerate("⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x80)),
        **dict(enumerate("←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩", 0xDF)),
    },
}  # fmt: skip
_SYMBOL_FONT = re.compile(r"symbol|w(?:ing|eb)dings(?: [23])?|(?:itc )?zapf ?dingbats|marlett")
_PRIVATE = 0xF000  # where such fonts keep their signs


def in_font(text: str, font: str) -> str:
    """A sign that is not known becomes a private-use character, which `import` flags."""
    name = font.lower()
    if not _SYMBOL_FONT.fullmatch(name):
        return text
    signs = _SIGNS.get(name, {})

    def sign(found: re.Match[str]) -> str:
        code = ord(found[0]) & 0xFF
        return " " if code == 0x20 else signs.get(code, chr(_PRIVATE + code))

    return re.sub("[!-~¡-ÿ\uf020-\uf0ff]", sign, text)
