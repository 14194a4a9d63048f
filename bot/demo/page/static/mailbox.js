// The Gmail side: threads with their labels, what the bot sent, the calendar, and new mail.
import { $, $$, el, notify, post, reconcile } from "./dom.js";

const compose = $("#compose");
const form = $("form", compose);
const opened = new Set();

const EMERGENCY = {
  sender: "Ingrid Solvang <ingrid@fjordlink.example>",
  subject: "Our production system is down",
  text: "Nothing has worked for twenty minutes and customers cannot pay. Can you call me right away?",
};

function openComposer(title, values, thread = "") {
  $("h2", compose).textContent = title;
  $(".error", compose).textContent = "";
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.elements.subject.readOnly = Boolean(thread);
  compose.dataset.thread = thread;
  compose.showModal();
}

function chip(label) {
  const node = el("span.chip", {}, label);
  node.dataset.label = label;
  return node;
}

function threadRow({ id, subject, who, time, labels, messages, correspondent }) {
  const reply = {
    sender: correspondent,
    subject: /^re:/i.test(subject) ? subject : `Re: ${subject}`,
    text: "One more thing before you answer: our plans have changed. Could we talk first?",
  };
  const onclick = () => openComposer("Deliver a reply into this thread", reply, id);
  const row = el(
    "details.row",
    { open: opened.has(id), ontoggle: () => (row.open ? opened.add(id) : opened.delete(id)) },
    el(
      "summary",
      {},
      el("div.line", {}, el("b", {}, who), el("small", {}, time)),
      el("div.subject", {}, subject || "(no subject)"),
      el("div.chips", {}, labels.map(chip)),
    ),
    messages.map(({ sender, text }) => el("blockquote.text", {}, el("b", {}, sender), "\n", text)),
    correspondent && el("button", { onclick }, "Deliver a reply"),
  );
  return row;
}

const sentRow = ({ headers, text }) =>
  el("div.row", {}, el("pre", {}, headers), el("div.text", {}, text));

const eventRow = ({ title, time, place }) =>
  el("div.row", {}, el("b", {}, title), el("div", {}, time), el("small", {}, place));

export function drawMailbox({ address, labels, threads, sent, events }) {
  $("#address").textContent = address;
  const option = (label) => el("option", { value: label }, label || "All mail");
  reconcile($("#label"), ["", ...labels], option);
  reconcile($("#threads"), threads, threadRow);
  reconcile($("#sent"), sent, sentRow);
  reconcile($("#events"), events, eventRow);
  $("[data-list=sent]").dataset.count = sent.length || "";
  $("[data-list=events]").dataset.count = events.length || "";
}

for (const pill of $$("[data-list]")) {
  pill.onclick = () => {
    for (const other of $$("[data-list]")) {
      other.ariaPressed = other === pill;
      $(`#${other.dataset.list}`).hidden = other !== pill;
    }
    $("#label").hidden = pill.dataset.list !== "threads";
  };
}

$("#new-mail").onclick = () => openComposer("Deliver a new mail", EMERGENCY);
form.elements.close.onclick = () => compose.close();
form.onsubmit = async (event) => {
  event.preventDefault();
  const mail = Object.fromEntries(new FormData(form));
  try {
    await post("deliver", { ...mail, thread: compose.dataset.thread });
    compose.close();
    notify("Delivered. Urgent mail is posted at once; the rest waits for /triage.");
  } catch (error) {
    $(".error", compose).textContent = error.message;
  }
};
