// A citation shows its rule without losing the reader's place: on a tap, a hover or keyboard focus.

const preview = ui("preview");
const CITATION = 'a[href^="#"]:not(.number)';
const MOST_CITERS_SHOWN = 6;
let previewTimer;

function hidePreview() {
  clearTimeout(previewTimer);
  preview.hidden = true;
}

/** False if the link leads to nothing that can be shown. */
function showPreview(link, { docked = false } = {}) {
  const section = targetOf(link)?.closest("section");
  if (!section) return false;
  const copy = section.cloneNode(true);
  for (const element of [copy, ...all("[id]", copy)]) element.removeAttribute("id");
  for (const element of all("button, .off", copy)) element.remove();
  const { number, title } = nameOf(section);
  const go = make("a", { href: link.hash, className: "go" }, `Go to ${number || title} →`);
  const close = make("button", { className: "link", onclick: hidePreview }, "Close");
  // A bare heading says little, so the rules under it are listed.
  const under = bodyOf(section) ? [] : sections().filter(({ id }) => id.startsWith(`${section.id.replace(/\.0$/, "")}.`) && id !== section.id);
  const list = make("div", { className: "results" }, ...under.slice(0, 8).map((one) => linkTo(one, bodyOf(one).slice(0, SNIPPET))));
  const anchor = link.getBoundingClientRect();
  preview.replaceChildren(make("div", { className: "quoted" }, copy, list), make("footer", {}, go, close));
  preview.classList.toggle("docked", docked);
  preview.hidden = false;
  const { width, height } = preview.getBoundingClientRect();
  const top = anchor.bottom + height + 16 < innerHeight ? anchor.bottom + 6 : anchor.top - height - 6;
  const left = Math.min(anchor.left - 24, document.documentElement.clientWidth - width - 8);
  preview.style.cssText = docked ? "" : `top: ${Math.max(top, 8)}px; left: ${Math.max(left, 8)}px`;
  return true;
}

function afterPause(action) {
  clearTimeout(previewTimer);
  previewTimer = setTimeout(action, 300);
}

let isTouch = false;
addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"));
addEventListener("keydown", () => (isTouch = false));

/** True if the click was a tap that opened a preview. Otherwise the link is to be followed. */
function previewOnTap(link) {
  const isCitation = link.matches(CITATION) && link.closest(".entry, .quoted");
  return Boolean(isTouch && isCitation) && showPreview(link, { docked: true });
}

addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "mouse") return;
  const link = target.closest?.(`main ${CITATION}`);
  if (preview.contains(target)) clearTimeout(previewTimer);
  else afterPause(link ? () => showPreview(link) : hidePreview);
});
main.addEventListener("focusin", ({ target }) => {
  if (target.matches(`${CITATION}:focus-visible`)) afterPause(() => showPreview(target));
});
main.addEventListener("focusout", () => isTouch || preview.matches(":hover") || hidePreview());
main.addEventListener("click", ({ target }) => target.closest("a") || hidePreview());
addEventListener("scroll", () => preview.classList.contains("docked") || (preview.hidden = true));

function listCiters() {
  const citers = new Map();
  for (const link of all(`section[id] ${CITATION}`, main)) {
    const [source, target] = [link.closest("section"), targetOf(link)];
    const isOwn = target === source || link.closest(".embedded");
    if (target?.matches("section") && !isOwn) citers.set(target, (citers.get(target) ?? new Set()).add(source));
  }
  for (const old of all(".cited-by", main)) old.remove();
  for (const [target, sources] of citers) {
    const links = [...sources].flatMap((source) => {
      const { number, title } = nameOf(source);
      return [" ", make("a", { href: `#${source.id}` }, number || title)];
    });
    const list = sources.size > MOST_CITERS_SHOWN
      ? make("details", { className: "cited-by" }, make("summary", {}, `Cited by ${sources.size} others`), ...links)
      : make("p", { className: "cited-by" }, "Cited by", ...links);
    target.parentElement.after(list);
  }
}

let citersKey; // marks do not alter who cites whom
viewListeners.push(() => {
  hidePreview();
  if (citersKey !== choiceKey(view.variants)) listCiters();
  citersKey = choiceKey(view.variants);
});
