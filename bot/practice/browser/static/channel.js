// The messages and the pinned card, and keeping the newest in view.

const scroller = document.getElementById("scroller");
const messages = document.getElementById("messages");
const liveCard = document.getElementById("live-card");
const newest = document.getElementById("newest");
const NEAR_THE_END = 24; // pixels
const PEEK = 64; // pixels of a new live card that are shown, so that it is known to be there

let following = true;
let lastTop = 0;
let repliesAwaited = 0;
let liveCardId = null;

export function isFollowing() {
  return following;
}

export function scrollByPages(pages) {
  scroller.scrollBy(0, pages * 0.9 * scroller.clientHeight);
}

export function follow() {
  following = true;
  keepUp();
}

// A new message that answers the viewer's own press is scrolled to. An edit in place is not.
export async function awaitingReply(request) {
  repliesAwaited++;
  const answer = await request;
  repliesAwaited--;
  return answer;
}

export function clear() {
  messages.replaceChildren();
  liveCard.replaceChildren();
  follow();
}

export function show(changes) {
  liveCardId = changes.liveCard;
  const parsed = document.createElement("template");
  parsed.innerHTML = changes.messages;
  if (changes.whole) messages.replaceChildren(...parsed.content.children);
  following ||= changes.whole;
  for (const id of changes.gone) find(id)?.remove();
  const pinnedHasChanged = changes.whole || Boolean(find(changes.pinned, parsed.content));
  for (const message of [...parsed.content.children]) {
    const old = find(message.dataset.message);
    if (old) replace(old, message);
    else messages.append(message);
    following ||= !old && repliesAwaited > 0;
  }
  if (!changes.pinned) liveCard.replaceChildren();
  else if (pinnedHasChanged || !find(changes.pinned, liveCard)) pin(find(changes.pinned).cloneNode(true));
  document.getElementById("offer").hidden = changes.hasHadAFight;
  keepUp();
}

function find(id, within = messages) {
  return within.querySelector(`[data-message="${id}"]`);
}

function pin(message) {
  if (liveCard.firstChild) replace(liveCard.firstChild, message);
  else liveCard.append(message);
}

// The keyboard's place stays with the same control, or else with its message.
function replace(old, message) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  old.replaceWith(message);
  if (!focused) return;
  const control = CSS.escape(focused.closest("[data-control]")?.dataset.control ?? "");
  (message.querySelector(`[data-control="${control}"]`) ?? message).focus({ preventScroll: true });
}

// Where the channel comes to rest. A new live card is left below the reply that brought it, or it would push that
// reply's buttons out of view.
function end() {
  const bottom = scroller.scrollHeight - scroller.clientHeight;
  const card = find(liveCardId);
  const isNewest = card?.previousElementSibling && !card.matches(":has(~ .message)");
  if (!isNewest) return bottom;
  return Math.min(bottom, scroller.scrollTop + card.getBoundingClientRect().top - scroller.getBoundingClientRect().bottom + PEEK);
}

function isAtTheEnd() {
  return end() - scroller.scrollTop < NEAR_THE_END;
}

function showWholeMenu({ target: menu }) {
  if (!menu.open) return;
  keepUp();
  menu.scrollIntoView({ block: "nearest" });
  following = isAtTheEnd();
}

function keepUp() {
  if (following) scroller.scrollTop = Math.max(scroller.scrollTop, end());
  lastTop = scroller.scrollTop;
  newest.hidden = following;
}

// Only a move upwards is the viewer's doing. The end also goes out of sight when something grows.
scroller.addEventListener("scroll", () => {
  if (isAtTheEnd()) following = true;
  else if (scroller.scrollTop < lastTop) following = false;
  lastTop = scroller.scrollTop;
  newest.hidden = following;
});

const resizing = new ResizeObserver(keepUp);
resizing.observe(scroller);
resizing.observe(document.getElementById("channel"));
messages.addEventListener("toggle", showWholeMenu, { capture: true });
newest.addEventListener("click", follow);
