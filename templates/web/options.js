// The variants' switches, and the colours.

const switches = all(".variant-switch input");

/** The variants in force once one is switched: with what it requires, without what it excludes. */
function switched(name, isOn) {
  const added = isOn ? withRequired([name]) : [];
  const removed = isOn ? added.flatMap((one) => variantNamed.get(one).excludes) : [name];
  const kept = view.variants.filter((one) => !withRequired([one]).some((needed) => removed.includes(needed)));
  return [...new Set([...kept, ...added])];
}

function showOptions() {
  for (const input of switches) input.checked = view.variants.includes(input.value);
  for (const line of all("[data-variant]")) line.hidden = !view.variants.includes(line.dataset.variant);
  ui("about-options").hidden = !view.variants.length;
  ui("options-badge").textContent = view.variants.length || "";
}

for (const input of switches) {
  const { name, requires, excludes, isUsable } = variantNamed.get(input.value);
  input.disabled = !isUsable;
  input.closest("label").querySelector(".terms").textContent = isUsable
    ? [requires.length && `Needs ${titlesOf(requires)}.`, excludes.length && `Not with ${titlesOf(excludes)}.`].filter(Boolean).join(" ")
    : refusalOf([name]);
  input.addEventListener("change", () => {
    const variants = switched(name, input.checked);
    const refusal = refusalOf(variants);
    if (refusal) {
      showOptions();
      return notify(refusal);
    }
    const others = (word, these, those) => {
      const names = these.filter((one) => one !== name && !those.includes(one));
      return names.length ? `Also switched ${word}: ${titlesOf(names)}. ` : "";
    };
    notify((others("on", variants, view.variants) + others("off", view.variants, variants)).trim());
    setView({ variants });
  });
}
viewListeners.push(showOptions);

/** Calls it with the browser's storage, which a private window or a file viewer may refuse. */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // The choice then lasts for this visit.
  }
}

const THEME_KEY = "livingrules-theme";
const showTheme = () => (document.documentElement.dataset.theme = ui("theme").value);
withStorage((storage) => (ui("theme").value = storage.getItem(THEME_KEY) ?? ""));
showTheme();
ui("theme").addEventListener("change", () => {
  showTheme();
  withStorage((storage) => storage.setItem(THEME_KEY, ui("theme").value));
});
