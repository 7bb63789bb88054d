// The tabs. A wide screen always has one panel open; a phone has one or none.

const wide = matchMedia("(min-width: 60rem)"); // as in controls.css
const tabs = all("[data-tab]");
let openTab = "";

/** On a phone, a `slim` panel leaves the text in sight. */
function showPanel(name, { slim = false } = {}) {
  openTab = name || (wide.matches ? "contents" : "");
  document.body.dataset.panel = openTab;
  document.body.classList.toggle("slim", slim);
  for (const tab of tabs) {
    tab.setAttribute("aria-expanded", tab.dataset.tab === openTab);
    ui(tab.dataset.tab).hidden = tab.dataset.tab !== openTab;
  }
  if (openTab === "contents") followInContents();
}

function enterPanel(name) {
  if (tabs.find((tab) => tab.dataset.tab === name).hidden) return;
  hidePreview();
  showPanel(name);
  const field = ui(name).querySelector("[data-autofocus]");
  (field ?? ui(name)).focus({ preventScroll: true });
  field?.select();
}

function makeWayForText() {
  if (!wide.matches) showPanel(openTab === "changes" ? openTab : "", { slim: openTab === "changes" });
}

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    const isOpen = tab.dataset.tab === openTab && !document.body.classList.contains("slim");
    if (isOpen && !wide.matches) showPanel("");
    else enterPanel(tab.dataset.tab);
  });
}
ui("scrim").addEventListener("click", () => showPanel(""));
wide.addEventListener("change", () => showPanel(""));

const contentsLines = all("a", ui("contents"));

/** Marks the line of the contents that is being read. */
function followInContents() {
  const shown = contentsLines.filter((line) => !line.hidden);
  const next = shown.findIndex((line) => targetOf(line) && topOf(targetOf(line)) > 64);
  const current = next < 0 ? shown.at(-1) : shown[next - 1];
  ui("contents").querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!current) return;
  current.setAttribute("aria-current", "location");
  const panel = ui("contents");
  const offset = current.offsetTop - panel.scrollTop;
  if (offset < 0 || offset > panel.clientHeight - 48) panel.scrollTop += offset - panel.clientHeight / 3;
}

let followTimer;
addEventListener("scroll", () => {
  clearTimeout(followTimer);
  if (wide.matches && openTab === "contents") followTimer = setTimeout(followInContents, 100);
});

viewListeners.push(() => {
  const listed = new Set();
  for (const line of contentsLines) {
    const target = targetOf(line);
    line.hidden = !target || listed.has(target) || Boolean(target.closest("[hidden]"));
    listed.add(target);
    const title = target?.matches("section") && nameOf(target).title;
    if (title) line.querySelector(".title").textContent = title;
  }
});
