// Scrolls to the top of each new card. simcord scrolls only for a reader who is at the very bottom, and then to the
// end of the last message, which for a GM holds the secret rolls and is not the card.

const OPENING_MESSAGES = 2; // the welcome and the first card

const app = document.getElementById("preview-app");
const timeline = document.getElementById("channel-timeline");
const jumpToLatest = document.getElementById("new-messages");

let viewer = null;
let newest = 0n;
let restingPlace = 0;
let hasActed = false;

function idOf(message) {
  return BigInt(message.dataset.messageId);
}

function scrollTo(position) {
  timeline.scrollTop = position;
  restingPlace = timeline.scrollTop;
  jumpToLatest.hidden = true;
  timeline.dispatchEvent(new Event("scroll")); // at once, or simcord would restore the position that it remembers
}

function topOf(message) {
  return message.getBoundingClientRect().top - timeline.getBoundingClientRect().top + timeline.scrollTop;
}

function follow() {
  if (app.getAttribute("aria-busy") === "true") return; // pictures are still loading, so heights will change
  const messages = [...timeline.querySelectorAll(".channel-message")];
  if (!messages.length) return;
  const news = messages.filter((message) => idOf(message) > newest);
  const isReadingBack = timeline.scrollTop < restingPlace - timeline.clientHeight;
  if (viewer !== window.simcordPreview.viewerId) {
    viewer = window.simcordPreview.viewerId;
    scrollTo(messages.length > OPENING_MESSAGES ? timeline.scrollHeight : 0);
  } else if (!news.length) {
    return;
  } else if (hasActed || !isReadingBack) {
    jumpToLatest.hidden = true; // before measuring, since it takes up room
    scrollTo(topOf(news[0]));
  }
  newest = idOf(messages.at(-1));
  hasActed = false;
}

for (const kind of ["click", "input"]) {
  app.addEventListener(kind, (event) => {
    if (event.target.closest(".component-button, form")) hasActed = true;
  }, { capture: true });
}
new MutationObserver(follow).observe(app, { attributeFilter: ["aria-busy"] });
follow();
