// What both pages build their elements with. Text is only ever added as text nodes, so none of it can become markup.

export const byId = (id) => document.getElementById(id);

/** A child that is `false`, `undefined` or empty is left out. */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

export function button(className, onClick, ...children) {
  const node = element("button", className, ...children);
  node.type = "button";
  node.addEventListener("click", onClick);
  return node;
}

/** Messages mark names with backticks. */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, index) => index % 2 ? element("code", "", part) : part);
}

export function count(amount, noun) {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Shows a message above the page. With no parts, takes it away. */
export function notify(...parts) {
  byId("notice").replaceChildren(...parts);
  byId("notice").hidden = parts.length === 0;
}

/** Whether the page is in one column. The style sheets have the same width. */
export const isNarrow = () => matchMedia("(max-width: 60rem)").matches;
