// Keeps the front page's rooms, or the standings, fresh. It changes only what differs, so that the
// reader's focus, selection and place on the page stay.
"use strict";

const REFRESH_MS = 1000;
const RETRY_MS = 3000;
const TIMEOUT_MS = 8000;

/** Makes `shown` equal to `fresh`, whose nodes it may take.
 * @param {Node} shown
 * @param {Node} fresh
 * @returns {void} */
function update(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (!shown.cloneNode().isEqualNode(fresh.cloneNode())) {
    shown.parentNode?.replaceChild(fresh, shown);
    return;
  }
  const children = [...fresh.childNodes];
  while (shown.childNodes.length > children.length) shown.lastChild?.remove();
  children.forEach((child, index) => {
    if (index < shown.childNodes.length) update(shown.childNodes[index], child);
    else shown.appendChild(child);
  });
}

/** @param {HTMLElement} part
 * @returns {Promise<void>} */
async function refresh(part) {
  const aborter = new AbortController();
  setTimeout(() => aborter.abort(), TIMEOUT_MS);
  const source = part.id === "rooms" ? "room-cards" : location.href;
  const response = await fetch(source, { signal: aborter.signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById(part.id);
  if (!fresh) throw new Error(`${source} gave status ${response.status}`);

  // Not every browser holds the view still when what is above it changes its height.
  const before = part.getBoundingClientRect().bottom;
  update(part, fresh);
  const moved = part.getBoundingClientRect().bottom - before;
  if (moved !== 0 && before < innerHeight / 2 && scrollY > 0) scrollBy(0, moved);
}

/** @param {HTMLElement} part
 * @returns {Promise<void>} */
async function keepFresh(part) {
  for (let wait = REFRESH_MS; ; ) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    if (document.hidden) continue;
    try {
      await refresh(part);
      wait = REFRESH_MS;
    } catch {
      const online = document.getElementById("online");
      online?.classList.add("lost");
      online?.replaceChildren("The server does not answer. Trying again…");
      wait = RETRY_MS;
    }
  }
}

keepFresh(/** @type {HTMLElement} */ (document.querySelector("#rooms, #standings")));
