// Slack's three kinds of text: plain_text, mrkdwn and rich_text.
import { el } from "./dom.js";

const TAGS = { "*": "b", _: "i", "~": "s", "`": "code" };
const STYLES = { bold: "b", italic: "i", strike: "s", code: "code" };
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
const MARKUP = /<([^<>|]+)(?:\|([^<>]*))?>|(?<![\p{L}\d])([*_~`])(?=\S)(.+?)(?<=\S)\3(?![\p{L}\d])/gu;

const unescaped = (text) => text.replace(/&(?:lt|gt|amp);/g, (entity) => ENTITIES[entity]);

export const isWebAddress = (url) => /^https?:\/\//i.test(url);

function link(href, label) {
  if (!isWebAddress(href)) return el("span", {}, label);
  return el("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, label);
}

function reference(target, label) {
  if (target.startsWith("!date^")) return label;
  if (/^[!@#]/.test(target)) return el("mark", {}, label ?? target.replace("!", "@"));
  return link(target, label ?? target);
}

export function mrkdwn(source) {
  const nodes = [];
  let position = 0;
  for (const match of source.matchAll(MARKUP)) {
    const [whole, target, label, mark, inner] = match;
    nodes.push(unescaped(source.slice(position, match.index)));
    nodes.push(
      mark
        ? el(TAGS[mark], {}, mrkdwn(inner))
        : reference(unescaped(target), label && unescaped(label)),
    );
    position = match.index + whole.length;
  }
  return [...nodes, unescaped(source.slice(position))];
}

export function text(object) {
  return el("span.text", {}, object.type === "mrkdwn" ? mrkdwn(object.text) : object.text);
}

const RUNS = {
  text: ({ text }) => text,
  link: ({ url, text }) => link(url, text ?? url),
  user: ({ user_id }) => el("mark", {}, `@${user_id}`),
  emoji: ({ unicode }) => String.fromCodePoint(...unicode.split("-").map((hex) => parseInt(hex, 16))),
};

function run(element) {
  const node = RUNS[element.type](element);
  const styles = Object.keys(STYLES).filter((style) => element.style?.[style]);
  return styles.reduce((inner, style) => el(STYLES[style], {}, inner), node);
}

export function richText(part) {
  if (part.type === "rich_text_list") {
    const items = part.elements.map((item) => el("li", {}, richText(item)));
    return el(part.style === "ordered" ? "ol" : "ul", { start: (part.offset ?? 0) + 1 }, items);
  }
  const tag = { rich_text_quote: "blockquote", rich_text_preformatted: "pre" }[part.type] ?? "div";
  return el(`${tag}.text`, {}, part.elements.map(run));
}
