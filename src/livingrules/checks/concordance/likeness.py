"""Whether the old value of a correction, met elsewhere, is likely to state the same fact."""

import re
from collections.abc import Iterator

from livingrules.checks.concordance.corrections import FACTORS, HEX, CorrectedPhrase, Correction
from livingrules.checks.concordance.index import Concordance
from livingrules.checks.concordance.words import SMALL_WORDS, Words, holds, positions, words_in
from livingrules.model.book import Rule
from livingrules.prose.alignment import likeness

# Evidence is counted in telling words: "nine Active TFs" is three, and just enough.
_ENOUGH = 3.0
_ENOUGH_FOR_WORDING = 4.5  # rules repeat their turns of phrase far more than their numbers
_BEYOND_DOUBT = 7.0
_SMALL_WORD = 0.3
_COMMON_WORD = 0.6
_CITATION = 1.5
_COMMON = 60  # times in the book
_RARE = 8
_STOCK_PHRASE = 4  # places
_LONGEST_KEY = 4

_NUMBER = re.compile(
    r"[-+]?[0-9½¼¾].*|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|half|double|triple|twice"
    r"|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th"
)
_YEAR_OR_ROUND = re.compile(r"1[6-9][0-9]{2}|[0-9]+00|[0-9]*d[0-9]+")
_ENDING = re.compile(r"(?:e?s|e?d|ing|e?r|ly|e|y|ies)$")


def likely_survivors(correction: Correction, book: Concordance) -> list[int]:
    """Positions in the book."""
    old = correction.old
    if _is_distinctive(correction, book) and (everywhere := book.find(old.words)):
        return everywhere
    is_number = any(map(_NUMBER.fullmatch, old.words))
    scores = {
        at: _evidence(old, book.phrase(at, len(old.words)), book, is_number)
        for at in sorted(set(_candidates(old, book)))
    }
    needed = _ENOUGH if is_number else _ENOUGH_FOR_WORDING
    likely = [at for at, score in scores.items() if score >= needed]
    if len(likely) > _STOCK_PHRASE * (2 if is_number else 1):
        likely = [at for at in likely if scores[at] >= _BEYOND_DOUBT]
    return likely


def _is_distinctive(correction: Correction, book: Concordance) -> bool:
    """Whether the value is an alarm wherever it stands."""
    old, cell = correction.old, correction.old.passage.cell
    if cell and cell.column.id == cell.grid.key and not (old.left or old.right):
        is_name = old.typed[0][:1].isupper() or len(old.words) > 1
        in_use = any(words_in(cell.grid.key_of(row)) == old.words for row in cell.grid.live_rows)
        if is_name and not in_use and len(book.find(old.words)) <= _RARE:
            return True
    if len(old.words) > 1:
        return False
    [word] = old.words
    if HEX.fullmatch(word):
        is_called_hex = bool(cell and cell.column.type == "hex") or "hex" in old.left[-2:]
        return book.count(word) <= _RARE and (is_called_hex or not _YEAR_OR_ROUND.fullmatch(word))
    return len(correction.new) == 1 and _is_misspelt(correction, book)


def _is_misspelt(correction: Correction, book: Concordance) -> bool:
    [old], [new] = correction.old.words, correction.new
    if len(old) < 4 or old in SMALL_WORDS or _NUMBER.fullmatch(old):
        return False
    if _ENDING.sub("", old) == _ENDING.sub("", new) or old.endswith(new) or new.endswith(old):
        return False  # another form of the word, or its opposite: "supplied", "unsupplied"
    if likeness(old, new) < 0.75:
        return False
    if correction.old_text[0].isupper() and old[0] == new[0]:
        return book.count(old) <= max(_RARE, book.count(new))
    is_typo = correction.change.kind == "typo" or book.count(new) >= 5 * book.count(old)
    return is_typo and book.count(old) <= _RARE


def _candidates(old: CorrectedPhrase, book: Concordance) -> Iterator[int]:
    """The places worth weighing, which for a common value are few of those where it stands."""
    if len(old.words) > 1 or book.count(old.words[0]) <= 2 * _RARE:
        yield from book.find(old.words)
    for before, after in ((1, 1), (2, 0), (0, 2)):
        left, right = old.left[len(old.left) - before :], old.right[:after]
        if (len(left), len(right)) == (before, after):
            yield from (at + before for at in book.find(left + old.words + right))
    for name in (*_subjects(old, book), *((number,) for number in _numbers_of(old))):
        yield from book.find_near(old.words, name)


def _evidence(
    old: CorrectedPhrase, found: CorrectedPhrase, book: Concordance, is_number: bool
) -> float:
    is_factors = len(old.words) == 1 and FACTORS.fullmatch(old.words[0]) is not None
    is_coded = is_factors or (len(old.words) == 1 and HEX.fullmatch(old.words[0]) is not None)
    cites = any(number in found.left + found.right for number in _numbers_of(old))
    if old.passage.cell or found.passage.cell:
        if _is_same_cell(old, found, is_coded) or _is_same_cell(found, old, is_coded):
            return _BEYOND_DOUBT
        if not (old.left or old.right or len(old.words) > 2):
            is_alone = is_factors and book.count(old.words[0]) <= 2 and not found.passage.cell
            return _ENOUGH if is_alone and not _names(found, book) else 0
    ours, theirs = _names(old, book), _names(found, book)
    if is_coded and (cites or ours & theirs):
        return _BEYOND_DOUBT
    left = _shared(old.left[::-1], found.left[::-1])
    right = _shared(old.right, found.right)
    if not cites and _are_about_others(old, found, len(left), book):
        return 0
    if is_factors and not theirs and book.count(old.words[0]) <= 2 and old.words != ("1/2",):
        return _ENOUGH
    score = sum(_weight(word, book) for word in old.words)
    score += sum(_weight(word, book, is_number) for word in left + right)
    if len(old.words) > 3:  # a long phrase tells more than its words
        score += len(old.words) * _SMALL_WORD
    if cites:
        nearby = set(old.left[-5:] + old.right[:5]) & set(found.left[-5:] + found.right[:5])
        apart = nearby - SMALL_WORDS - set(left + right)
        score += _CITATION + sum(_weight(word, book) for word in apart)
    return score


def _weight(word: str, book: Concordance, is_beside_number: bool = False) -> float:
    """A number's unit tells which number it is, however often the book speaks of that."""
    if word in SMALL_WORDS or not word:
        return _SMALL_WORD
    return 1.0 if is_beside_number or book.count(word) <= _COMMON else _COMMON_WORD


def _shared(one: Words, other: Words) -> Words:
    pairs = enumerate(zip(one, other, strict=False))
    return one[: next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))]


def _is_same_cell(one: CorrectedPhrase, other: CorrectedPhrase, is_coded: bool) -> bool:
    """Whether `other` names the row of `one` and, unless the value speaks for itself, its column."""
    cell = one.passage.cell
    if cell is None or (other.passage.cell and other.passage.cell.grid is cell.grid):
        return False
    keys, heading = _keys(one), _heading(one)
    if other.passage.cell:
        return bool(keys & _keys(other)) and (is_coded or bool(heading & _heading(other)))
    if not (is_coded or heading & {word.removesuffix("s") for word in other.sentence}):
        return False
    for key in keys:
        ends = [at + len(key) for at in positions(key, other.left)]
        if ends or holds(other.right, key):
            between = other.left[max(ends, default=0) :]
            rivals = (words_in(cell.grid.key_of(row)) for row in cell.grid.live_rows)
            return not any(_is_name(rival) and holds(between, rival) for rival in rivals)
    return False


def _keys(phrase: CorrectedPhrase) -> set[Words]:
    cell = phrase.passage.cell
    keys = map(words_in, (cell.key, *cell.row.former_keys) if cell else ())
    return set(filter(_is_name, keys))


def _is_name(key: Words) -> bool:
    return not all(word in SMALL_WORDS or word.lstrip("+-").isdigit() for word in key)


def _heading(phrase: CorrectedPhrase) -> set[str]:
    cell = phrase.passage.cell
    words = words_in(f"{cell.column.id} {cell.column.title}") if cell else ()
    return {word.removesuffix("s") for word in words if word not in SMALL_WORDS}


def _subjects(old: CorrectedPhrase, book: Concordance) -> set[Words]:
    """The row that it is in, or the rows and names that its sentence speaks of."""
    sentence = old.sentence
    runs = (
        sentence[at : at + length]
        for at in range(len(sentence))
        for length in range(1, _LONGEST_KEY + 1)
    )
    rows = {run for run in runs if book.is_key(run) and _is_name(run)}
    return _keys(old) | rows | {(name,) for name in _names(old, book)}


def _names(phrase: CorrectedPhrase, book: Concordance, skip: int = 0) -> set[str]:
    """The last name before the value, but for the `skip` words next to it."""
    found: set[str] = set()
    for at in reversed(range(len(phrase.left) - skip)):
        word = phrase.left[at]
        is_capital = phrase.typed[at][:1].isupper() and (at > 0 or book.is_key((word,)))
        if is_capital and word not in SMALL_WORDS:
            found.add(word)
        elif found:
            break
    return found


def _are_about_others(
    old: CorrectedPhrase, found: CorrectedPhrase, shared: int, book: Concordance
) -> bool:
    """Such as "the Ferry moves 2 hexes" and "the Tug moves 2 hexes"."""
    ours, theirs = _names(old, book, shared), _names(found, book, shared)
    if ours and theirs:
        return not (ours & set(found.sentence) or theirs & set(old.sentence))
    if not 0 < shared < min(len(old.left), len(found.left)):
        return False
    is_telling = not SMALL_WORDS.issuperset(old.left[-shared:])
    differing = {old.left[-shared - 1], found.left[-shared - 1]}
    opens_sentence = shared + 2 >= max(len(old.left), len(found.left))
    return is_telling and opens_sentence and not differing & SMALL_WORDS


def _numbers_of(old: CorrectedPhrase) -> list[str]:
    """What a citation of the corrected rule would say."""
    rule = old.passage.holder
    return [rule.id.lower()] if isinstance(rule, Rule) and not rule.id.isdigit() else []
