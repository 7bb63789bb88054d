"""Deciding what each item is: an edit, a note, a variant, or a question for the editor."""

import re
from contextlib import suppress
from dataclasses import replace

from livingrules.intake.anchoring import Keys
from livingrules.intake.drafting.cutting.heads import ANSWER, QUESTION
from livingrules.intake.drafting.cutting.items import Item
from livingrules.intake.drafting.cutting.labels import is_unofficial
from livingrules.intake.drafting.cutting.typed import Typed, joined
from livingrules.intake.drafting.grammar import remarks
from livingrules.intake.drafting.grammar.addresses import Address
from livingrules.intake.drafting.grammar.places import mask_places
from livingrules.intake.drafting.grammar.quotes import mask_loose_text, mask_quotes, sentences
from livingrules.intake.drafting.grammar.requests import Request, read_request
from livingrules.intake.drafting.index import Index
from livingrules.intake.drafting.landing.cells import land_listed, named_rows
from livingrules.intake.drafting.landing.edits import land_request
from livingrules.intake.drafting.landing.passages import passage_of
from livingrules.intake.drafting.landing.targets import Target, find_target, tables_of
from livingrules.intake.drafting.newrules import NewRules
from livingrules.intake.drafting.readings import Reading, change_of, left_open
from livingrules.intake.drafting.verdicts import Already, NotThere, Unclear
from livingrules.model.book import Rule, Table
from livingrules.prose.citations import find_citations
from livingrules.prose.words import plain_text, same_words

_CORRECTIVE = ("correction", "change", "typo")
_AGREES = re.compile(r"\W*(?:yes|correct|right|it should|that is a|indeed)\b", re.I)
_SEVERAL_RULES = re.compile(r"[0-9]\.[0-9]+\]? ?[-–] ?\[?[0-9]+\.[0-9]")


class Reader:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._new_rules = NewRules(index)

    def read(self, item: Item) -> Reading:
        item = replace(item, address=self._address(item))
        try:
            reading = self._new_rules.read(item) or self._read(item)
        except Already as already:
            if already.change:
                return Reading(item, "applied", reason=f"by {already.change}")
            reason = "the book reads so already, so it may be for another printing"
            return left_open(item, self._likeliest(item, reason)[0], reason)
        except Unclear as unclear:
            return left_open(item, *self._likeliest(item, unclear.reason))
        return replace(reading, place=self._likeliest(item, "")[0])

    def _read(self, item: Item) -> Reading:
        body, kind = item.body, item.kind
        masked = mask_quotes(body.text)
        if not body.text and not re.search("delet", item.head.label, re.I):
            raise Unclear("it has nothing but its heading")
        if kind == "optional" or is_unofficial(item.section.lead):
            return self._note(item, "optional")
        is_question = QUESTION.match(masked) or ("?" in masked and ANSWER.search(masked))
        if self._index.is_empty:
            asks = remarks.asks_for_edit(masked) or "(not " in masked
            unlabelled = "question" if is_question else "correction" if asks else "clarification"
            return self._note(item, kind.replace("new", "addition") or unlabelled)
        if is_question or re.match(r"[^.]*\?", masked):
            return self._question(item, masked)
        try:
            if reading := self._edit(item, body):
                return reading
        except NotThere:
            if not self._is_about_paper_only(item):
                raise
            return self._note(item, kind if kind in _CORRECTIVE else "correction")
        return self._unless_corrective(item, masked)

    def _unless_corrective(self, item: Item, masked: str) -> Reading:
        """A note that contradicts its rule would leave both in print, so the editor is asked."""
        kind = item.kind
        asks = remarks.asks_for_edit(mask_loose_text(masked)) or remarks.calls_it_wrong(masked)
        if not (kind in _CORRECTIVE or asks or remarks.withdraws(masked)):
            return self._note(item, "addition" if kind in ("addition", "new") else "clarification")
        if self._is_about_paper_only(item):
            return self._note(item, kind if kind in _CORRECTIVE else "correction")
        plain = "it says what is right, but not which words change"
        unread = "it does not give an exact place and exact words"
        raise Unclear(remarks.doubt_about_item(masked) or (unread if asks else plain))

    def _question(self, item: Item, masked: str) -> Reading:
        answer = ANSWER.search(masked, masked.find("?") + 1)
        start = answer.end() if answer else masked.find("?") + 1
        if remarks.asks_for_edit(masked[start:]):
            with suppress(NotThere):
                if reading := self._edit(item, item.body.part(start)):
                    return reading
            raise Unclear("its answer asks for an edit, but not exactly")
        if re.search(r"» (?:really )?(?:read|be|say) «", masked[:start]) and _AGREES.match(
            masked, start
        ):
            raise Unclear("its answer agrees to an edit that only the question gives")
        return self._note(item, "question")

    def _edit(self, item: Item, body: Typed) -> Reading | None:
        """None if nothing in it is an edit."""
        index, address, kind = self._index, item.address, item.kind
        lead = f"{item.section.heading} {item.section.lead}"
        masked = mask_loose_text(mask_quotes(body.text))
        if kind in ("", *_CORRECTIVE) and (listed := self._listed(item, body, masked)):
            return listed
        request = read_request(body, item.head.label, address.position.is_narrow, index)
        if (kind == "addition" and request.is_tentative) or not (
            request.directives or request.statements
        ):
            return None
        if addition := self._unplaced_addition(item, request):
            return addition
        is_correction = kind in _CORRECTIVE or bool(
            re.search(r"\b(?:should|ought to) (?:be|read)\b", masked)
        )
        try:
            edits = land_request(request, address, is_correction, lead, index)
        except (NotThere, Already) as fault:
            was_made = isinstance(fault, Already) and fault.change
            is_conditional = re.match(r"(?:If|When|Unless)\b", masked) or re.search(
                r"instead|rather", masked
            )
            is_aside = kind == "clarification" or (
                kind not in _CORRECTIVE and (is_conditional or not _has_values(request))
            )
            if request.is_tentative and is_aside and not was_made:
                return None
            raise
        except Unclear:
            if request.is_tentative and kind not in _CORRECTIVE and not _has_values(request):
                return None
            raise
        self._refuse_doubts(item, f"{lead} {masked}", request)
        said = [one.words for one in request.remarks if not remarks.is_commentary(one.masked)]
        why = " ".join(one.words.text for one in request.remarks if one.words not in said)
        if said and not any("remove" in edit and "at" not in edit for edit in edits):
            edits.append(self._place_of(item, edits) | {"note": _as_sentences(said)})
        elif said:
            why = " ".join(one.words.text for one in request.remarks)
        kind = kind if kind in (*_CORRECTIVE, "clarification", "addition") else "correction"
        return Reading(item, "edit", (change_of(item, kind, edits, why),))

    def _listed(self, item: Item, body: Typed, masked: str) -> Reading | None:
        tables = tables_of(find_target(item.address, self._index), self._index)
        listed = land_listed(body.text, tables) if item.address.is_stated else None
        if listed is None or remarks.asks_for_edit(masked[: len(listed[0])]):
            return None
        self._refuse_doubts(item, masked, Request())
        return Reading(item, "edit", (change_of(item, "correction", listed[1], listed[0]),))

    def _refuse_doubts(self, item: Item, masked: str, request: Request) -> None:
        if doubt := remarks.doubt_about_item(f"{item.words.text[: item.head.end]} {masked}"):
            raise Unclear(doubt)
        if remarks.is_hedged(masked):
            raise Unclear("it is only a suggestion")
        if _SEVERAL_RULES.search(item.words.text[: item.head.end]):
            raise Unclear("it is addressed to a range of rules")
        for one in request.remarks:
            is_clause = one.is_attached and not remarks.is_commentary(one.masked)
            if is_clause or remarks.may_be_more_of_the_edit(one.masked):
                words = one.words.text if len(one.words.text) < 60 else f"{one.words.text[:50]}…"
                raise Unclear(f"a part of it is an exact edit, but “{words}” may ask for more")

    def _unplaced_addition(self, item: Item, request: Request) -> Reading | None:
        directive = request.directives[0] if len(request.directives) == 1 else None
        if not directive or directive.action != "extend" or request.statements:
            return None
        address = directive.places.address.within(item.address)
        if (
            directive.places.edge
            or directive.nth
            or directive.side in ("after", "before", "between")
        ):
            return None
        if address.position.unit == "list" or any(
            remarks.asks_for_edit(r.masked) for r in request.remarks
        ):
            return None
        words = joined([directive.new, *(one.words for one in request.remarks)], " ")
        is_a_sentence = words.text[:1].isupper() and len(words.text.split()) > 3
        return self._note(
            replace(item, address=address), "addition", words if is_a_sentence else None
        )

    def _note(self, item: Item, kind: str, words: Typed | None = None) -> Reading:
        target = find_target(item.address, self._index)
        place = target.keys()
        if len(rows := self._rows(item, target)) == 1:
            place = rows[0]
        if not place:
            raise Unclear(target.doubt)
        position = item.address.position
        is_mid_sentence = (
            re.search(r"\w $", item.words.text[: item.head.end]) and item.body.text[0].islower()
        )
        words = words or (item.words if is_mid_sentence else item.body)
        if position.is_narrow or position.line:
            try:
                [rule] = target.rules if not self._index.is_digest and not position.line else ()
                passage = passage_of(rule, position, self._index)
                place = passage.at(passage.scopes[0])
            except (Unclear, ValueError):
                words = item.words
        text = words.markdown()
        if kind == "optional" and is_unofficial(
            f"{item.head.label} {item.section.heading} {item.section.lead}"
        ):
            text = f"Unofficial: {text}"
        self._refuse_repeat(target, text)
        return Reading(item, "note", (change_of(item, kind, [place | {"note": text}]),))

    def _refuse_repeat(self, target: Target, text: str) -> None:
        holders: list[Rule | Table] = [*target.rules, *filter(None, [target.table])]
        for note in (note for holder in holders for note in holder.notes):
            if same_words(plain_text(note.text.text), plain_text(text)):
                raise Already(note.change)

    def _rows(self, item: Item, target: Target) -> list[Keys]:
        tables = [] if target.rules else tables_of(target, self._index)
        found = named_rows(item.words.text, tables) if item.address.is_stated else []
        keys = ((table.id, table.grid.key_of(row)) for table, row in found)
        return [{"table": table, "row": key} for table, key in keys if re.search(r"[^\W\d_]", key)]

    def _is_about_paper_only(self, item: Item) -> bool:
        """A component that no table holds can only get a note."""
        with suppress(Unclear):
            target = find_target(item.address, self._index)
            return bool(target.component) and not self._rows(item, target)
        return False

    def _place_of(self, item: Item, edits: list[Keys]) -> Keys:
        with suppress(Unclear):
            if (target := find_target(item.address, self._index)).rules:
                return target.keys()
        return {key: edits[0][key] for key in ("rule", "table", "row") if key in edits[0]}

    def _address(self, item: Item) -> Address:
        """With no rule in its head, an item is about the one rule that its first sentence names."""
        address, text = item.address, item.body.text
        if (address.names_a_rule and item.head.address.is_stated) or address.component or not text:
            return address
        masked = mask_loose_text(mask_quotes(text))
        spans = sentences(text, masked)
        end = masked.find("?") + 1 or (spans[0][1] if spans else 0)
        with suppress(Unclear):
            own = mask_places(masked[:end], text[:end], self._index).address
            if own.names_a_rule and not address.names_a_rule:
                return Address(
                    own.numbers, own.title, page=own.page or address.page, position=address.position
                )
        if address.names_a_rule or (
            re.search(r"\bnot\b|\bshould be\b", masked[:end]) and "?" not in masked
        ):
            return address
        for words in (masked[:end], masked):
            cited = {one.number for one in find_citations(words) if not one.is_quantity}
            held = [n for n in cited if self._index.numbered(n) or self._index.is_empty]
            if held:
                return replace(address, numbers=(held[0],)) if len(held) == 1 else address
        return address

    def _likeliest(self, item: Item, reason: str) -> tuple[Keys, str]:
        """Where an open item is printed, and its reason with the likeliest rule added."""
        index, target = self._index, Target()
        with suppress(Unclear):
            target = find_target(item.address, index)
        if (
            not target.keys()
            and len(rules := [r for n in item.address.numbers for r in index.numbered(n)]) == 1
        ):
            target = Target(rules=tuple(rules))
        if not reason:
            return target.keys(), reason
        quoted = re.match("“(.+)” is not in", reason)
        holders = index.holding(quoted[1]) if quoted else []
        if target.keys():
            elsewhere = [rule.id for rule in holders if rule not in target.rules]
            hint = f", but it is in {', '.join(elsewhere)}" if 0 < len(elsewhere) < 3 else ""
            return target.keys(), reason + hint
        likeliest = index.likeliest(item.words.text, target.among or holders)
        if likeliest is None:
            return {}, reason
        return {"rule": likeliest.id}, f"{reason}; the likeliest place is {likeliest.id}"


def _has_values(request: Request) -> bool:
    return any(statement.contrast.new for statement in request.statements)


def _as_sentences(parts: list[Typed]) -> str:
    texts = (part.markdown() for part in parts)
    return " ".join(text[0].upper() + text[1:] + "." * text[-1].isalnum() for text in texts if text)
