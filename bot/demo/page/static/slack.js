// The Slack side: the DM, Home and the modal.
import { drawBlocks, readInputs, showErrors } from "./blocks.js";
import { $, el, post, reconcile } from "./dom.js";
import { mrkdwn } from "./text.js";

const modal = $("#modal");
const modalBody = $(".body", modal);
const modalForm = $("form", modal);

// The element goes back as it was drawn, so a click on an outdated card is outdated for the bot too.
const actOn = (surface) => (block, element, option) =>
  post("click", {
    surface,
    block_id: block.block_id,
    element,
    option,
    values: surface === modal.dataset.id ? readInputs(modalBody) : null,
  });

function frame({ time, ephemeral }) {
  const byline = [el("b", {}, "Inboxcue"), el("small", {}, time, ephemeral && " · only visible to you")];
  return el("article", {}, el("div.byline", {}, byline), el("div.blocks"));
}

function drawMessages(messages) {
  const pane = $("#messages");
  const newest = pane.lastElementChild;
  const articles = reconcile(pane, messages, frame, ({ id }) => id);
  messages.forEach(({ id, blocks, text }, index) => {
    const body = $(".blocks", articles[index]);
    if (blocks.length) drawBlocks(body, blocks, actOn(id));
    else reconcile(body, [text], () => el("div.block.text", {}, mrkdwn(text)));
  });
  if (newest && pane.lastElementChild !== newest) pane.lastElementChild?.scrollIntoView();
}

function drawModal(surface) {
  if (surface?.id !== modal.dataset.id) modalBody.replaceChildren();
  if (!surface) {
    delete modal.dataset.id;
    return modal.close();
  }
  const { title, close, submit } = surface.view;
  modal.dataset.id = surface.id;
  $("h2", modal).textContent = title.text;
  modalForm.elements.close.textContent = close?.text ?? (submit ? "Cancel" : "Close");
  Object.assign(modalForm.elements.send, { textContent: submit?.text, hidden: !submit });
  drawBlocks(modalBody, surface.blocks, actOn(surface.id));
  if (!modal.open) modal.showModal();
}

export function drawSlack(state) {
  drawMessages(state.messages);
  if (state.home) drawBlocks($("#home"), state.home.blocks, actOn(state.home.id));
  drawModal(state.modal);
}

modalForm.onsubmit = async (event) => {
  event.preventDefault();
  showErrors(modalBody, await post("submit", { values: readInputs(modalBody) }));
};

modal.oncancel = modalForm.elements.close.onclick = (event) => {
  event.preventDefault();
  post("close");
};
