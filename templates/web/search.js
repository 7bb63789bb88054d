// Search: every word must start a word of the rule. Numbers come first, then titles, then phrases.

const PAGE_OF_RESULTS = 20;
const SNIPPET = 150;
const plainForms = new Map(Object.entries({ "’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-", "—": "-", "\u00a0": " " }));

/** Without case, accents or styles of quote. Each character keeps its offset. */
function folded(text) {
  const plain = (letter) => {
    if (!plainForms.has(letter)) {
      const bare = letter.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
      plainForms.set(letter, bare.length === 1 ? bare : letter);
    }
    return plainForms.get(letter);
  };
  return text.replace(/[^\0-\x7f]/g, plain).toLowerCase();
}

// Scripts that are written without spaces match anywhere.
const IN_WORD = /[\d\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]/u;

function findTerm(text, term, from = 0) {
  let at = text.indexOf(term, from);
  while (at > 0 && IN_WORD.test(text[at - 1]) && IN_WORD.test(term[0])) at = text.indexOf(term, at + 1);
  return at;
}

/** The [start, end] of each match, in order and apart. */
function matchesIn(text, terms) {
  const plain = folded(text);
  const found = [];
  for (const term of terms) {
    for (let at = findTerm(plain, term); at >= 0; at = findTerm(plain, term, at + 1)) found.push([at, at + term.length]);
  }
  let reached = 0;
  return found.sort((a, b) => a[0] - b[0]).filter(([start, end]) => start >= reached && (reached = end));
}

const records = new WeakMap(); // by section, so that only a swapped wording is read again
let shownRecords = null;

function recordOf(section) {
  if (!records.has(section)) {
    const [{ title }, body] = [nameOf(section), bodyOf(section)];
    const ids = section.matches(".rule") ? [section, ...all(".former", section)].map(({ id }) => id) : [];
    const text = folded(`${title} ${body}`);
    records.set(section, { section, body, ids, numbers: ids.map(folded), title: text.slice(0, title.length), text });
  }
  return records.get(section);
}

function scoreOf({ numbers, title, text }, { phrase, terms, number, stem }) {
  if (numbers.includes(number)) return numbers[0] === number ? 1000 : 900;
  if (numbers[0] === `${number}.0`) return 900;
  if (stem && numbers[0]?.startsWith(stem)) return 800;
  if (!terms.every((term) => findTerm(text, term) >= 0)) return 0;
  const inTitle = terms.filter((term) => findTerm(title, term) >= 0).length / terms.length;
  return 1 + 20 * inTitle + (title === phrase ? 20 : 0) + (findTerm(text, phrase) >= 0 ? 10 : 0);
}

function snippetOf({ body, text, title }, phrase, terms) {
  const first = [phrase, ...terms].map((term) => findTerm(text, term, title.length + 1)).find((at) => at >= 0) ?? 0;
  const start = body.lastIndexOf(" ", Math.max(first - title.length - 45, 0)) + 1;
  const words = `${start ? "…" : ""}${body.slice(start, start + SNIPPET)}${body.length > start + SNIPPET ? "…" : ""}`;
  return withMatchesMarked(words, terms);
}

function withMatchesMarked(words, terms) {
  let reached = 0;
  const parts = matchesIn(words, terms).flatMap(([from, to]) => {
    const before = words.slice(reached, from);
    reached = to;
    return [before, make("mark", {}, words.slice(from, to))];
  });
  return [...parts, words.slice(reached)];
}

/** Words in double quotes are one term. `stem` starts the numbers of the rules under `number`. */
function readQuery() {
  const query = folded(ui("query").value).replace(/\s+/g, " ").replace(/^ ?(?:rule |[#§] ?)(?=\S*\d\S* ?$)/, "");
  const terms = [...query.matchAll(/"([^"]+)"?|[^ "]+/g)].map((match) => (match[1] ?? match[0]).trim()).filter(Boolean);
  const phrase = terms.join(" ");
  const number = phrase.replace(/^#/, "").replace(/\.$/, "");
  return { phrase, terms, number, stem: /\d/.test(number) && number.replace(/^\d+$/, "$&.") };
}

function search(limit = PAGE_OF_RESULTS) {
  const query = readQuery();
  const { phrase, terms } = query;
  const hits = (phrase ? (shownRecords ??= sections().map(recordOf)) : [])
    .map((record) => ({ record, score: scoreOf(record, query) }))
    .filter(({ score }) => score)
    .sort((a, b) => b.score - a.score);
  const lines = hits.slice(0, limit).map(({ record }) => {
    const former = record.ids[record.numbers.indexOf(query.number, 1)];
    const line = linkTo(record.section, former && `Formerly ${former}. `, ...snippetOf(record, phrase, terms));
    const title = line.querySelector(".title");
    title.replaceChildren(...withMatchesMarked(title.textContent, terms));
    return line;
  });
  if (hits.length > limit) lines.push(make("button", { onclick: () => search(limit * 4) }, "Show more"));
  ui("results").replaceChildren(...lines);
  const tally = hits.length ? counted(hits.length, "result") : "Nothing found.";
  const typed = ui("query").value.trim();
  ui("found").textContent = phrase && ((!document.getElementById(typed) && absenceOf(typed)) || tally);
  if (!phrase) CSS.highlights?.clear();
}

/** Shows the words that were looked for in the rule that was chosen. */
function highlightIn(section) {
  if (!CSS.highlights) return;
  const { terms } = readQuery();
  const highlight = new Highlight();
  const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    for (const [startOffset, endOffset] of matchesIn(node.data, terms)) {
      highlight.add(new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset }));
    }
  }
  CSS.highlights.set("found", highlight);
}

ui("query").addEventListener("input", () => {
  search();
  ui("search").scrollTop = 0;
});

/** Reads the text a little at a time once the page is open, so that the first key finds it ready. */
function readAhead(left) {
  left.splice(0, 300).forEach(recordOf);
  if (left.length) setTimeout(readAhead, 0, left);
}

setTimeout(() => readAhead(sections()));
ui("search-form").addEventListener("submit", (event) => {
  event.preventDefault();
  ui("results").querySelector("a")?.click();
});
ui("results").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link) highlightIn(targetOf(link));
});
ui("search").addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const stops = [ui("query"), ...ui("results").children];
  stops[stops.indexOf(event.target) + step]?.focus();
  event.preventDefault();
});
viewListeners.push(() => {
  shownRecords = null;
  search();
});
