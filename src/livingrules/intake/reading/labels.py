"""The signs and numbers that start an item."""

import re

# With the private-use characters of Word's Symbol and Wingdings fonts.
BULLET_SIGNS = "•◦▪▫■□●○‣⁃·∙◆◇♦❖➢➤►▶✓\uf0b7\uf0a7\uf0d8\uf076\uf0fc"
_NUMBER = r"(?:[0-9]{1,3}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})"
ITEM_NUMBER = re.compile(rf"(?:{_NUMBER}[.)]|\({_NUMBER}\))\s+")
RULE_NUMBER = re.compile(r"[\[(]?[A-Z]?[0-9]+(?:\.[0-9]+)+[A-Za-z]?[.\])]?(?:\s+|$)")
LABEL = re.compile(rf"{RULE_NUMBER.pattern}|{ITEM_NUMBER.pattern}|[-–—*{BULLET_SIGNS}]\s+")
# A dash before a number is a minus sign.
BULLET = re.compile(rf"[{BULLET_SIGNS}]\s*(?=\S)|(?:--?|[–—])\s+(?=[^\s0-9½])")
