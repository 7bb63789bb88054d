// Small helpers. These files are joined into one module, in the order that page.py lists.

const ui = (name) => document.getElementById(`ui:${name}`);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const main = ui("text");

/** Strings among the children stay text. */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const BLOCK = /^(P|H\d|LI|T[DH]|DIV|PRE|BR)$/;

/** An element's words on one line, without the elements that `skipped` selects. */
function wordsOf(element, skipped) {
  const left = new Set(element.querySelectorAll(skipped));
  const read = (parent) => {
    let text = "";
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) text += node.data;
      else if (node.alt && !node.matches(".icon")) text += ` ${node.alt} `; // a picture's labels
      else if (!left.has(node)) text += read(node) + (BLOCK.test(node.tagName) ? " " : "");
    }
    return text;
  };
  return read(element).replace(/\s{2,}|\n/g, " ").trim();
}

let noticeTimer;
const saidAtOnce = [];

/** Messages that come together are shown together, so that none hides another. */
function notify(news) {
  saidAtOnce.push(news);
  queueMicrotask(() => (saidAtOnce.length = 0));
  const message = saidAtOnce.join(" ");
  ui("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ui("notice").replaceChildren(), 3000 + 50 * message.length);
}

ui("notice").addEventListener("click", () => ui("notice").replaceChildren());
