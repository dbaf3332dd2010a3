// The page round the game: loading, the name, a phone's keyboard, fullscreen and the player's key.
// The game itself is C. main.c has the functions that are called here, and shell.c calls `hooks`.
/* global createHawser, createShaper, listenToComposer, openStorage */
"use strict";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

const canvas = element("canvas", HTMLCanvasElement);
const start = element("start", HTMLFormElement);
const nameInput = element("name", HTMLInputElement);
const problem = element("problem", HTMLElement);
const typing = element("typing", HTMLFormElement);
const typed = element("typed", HTMLInputElement);
const composer = element("composer", HTMLInputElement);
const keyDialog = element("key", HTMLDialogElement);
const query = new URLSearchParams(location.search);
const assets = document.body.dataset;
const touchScreen = matchMedia("(pointer: coarse)").matches;

/** @type {Game} */
let game;
let opened = false;

/**
 * Calls one of main.c's functions.
 * @param {CType | null} result
 * @param {string} name without its "game_"
 * @param {(string | boolean)[]} values
 */
function call(result, name, ...values) {
  const types = values.map((value) => (typeof value === "string" ? "string" : "boolean"));
  return game.ccall(`game_${name}`, result, types, values);
}

/**
 * Calls one that returns why it failed, and throws that.
 * @param {string} name
 * @param {(string | boolean)[]} values
 */
function demand(name, ...values) {
  const reason = call("string", name, ...values);
  if (reason) throw new Error(reason);
}

/** @param {unknown} error */
function reasonOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Puts the reason in the game's place.
 * @param {unknown} error
 */
function fail(error) {
  problem.textContent = reasonOf(error);
  for (const id of ["progress", "entry", "open-key"]) element(id, HTMLElement).hidden = true;
  for (const id of ["start", "links", "reload"]) element(id, HTMLElement).hidden = false;
}

/**
 * Shows it over the game, until it is clicked or has been there a while.
 * @param {string} text
 */
function notify(text) {
  const notice = element("notice", HTMLElement);
  notice.textContent = text;
  notice.hidden = false;
  notice.onclick = () => (notice.hidden = true);
  setTimeout(() => (notice.hidden = true), 12000);
}

/**
 * @param {string | undefined} url
 * @param {string} what
 * @param {(bytes: number) => void} [onProgress]
 */
async function download(url, what, onProgress) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const chunks = [];
  let status = 0;
  try {
    const response = await fetch(String(url));
    status = response.status;
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const reader = response.body.getReader();
    for (let size = 0, part; !(part = await reader.read()).done; ) {
      chunks.push(part.value);
      size += part.value.length;
      onProgress?.(size);
    }
  } catch (cause) {
    const why = status === 404 ? "the server no longer has it" : "the server stopped answering";
    throw new Error(`${what} could not be loaded: ${why}.`, { cause });
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

const hooks = {
  /** @param {boolean} wanted */
  setFullscreen(wanted) {
    if (wanted === Boolean(document.fullscreenElement)) return;
    if (!document.fullscreenEnabled) notify("This browser does not let a page fill the screen.");
    const change = wanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
    Promise.resolve(change).catch(() => {}).then(noteFullscreen);
  },

  showKey() {
    element("key-outcome", HTMLElement).textContent = "";
    keyDialog.showModal();
  },

  /**
   * Returns whether it is copied. navigator.clipboard is missing from a page that came by plain HTTP.
   * @param {string} text
   */
  copy(text) {
    const source = document.body.appendChild(document.createElement("textarea"));
    source.value = text;
    source.select();
    const copied = document.execCommand("copy");
    source.remove();
    canvas.focus();
    return copied;
  },

  leave() {
    location.assign("./");
  },
};

function noteFullscreen() {
  call(null, "note_fullscreen", Boolean(document.fullscreenElement));
}

function checkBrowser() {
  if (typeof WebAssembly !== "object")
    throw new Error("This browser has WebAssembly turned off, and the game needs it.");
  const probe = document.createElement("canvas").getContext("webgl");
  if (!probe)
    throw new Error(
      "This browser has no WebGL, which the game draws with. Turn on graphics acceleration in " +
        "its settings, or try another browser.",
    );
  probe.getExtension("WEBGL_lose_context")?.loseContext();
}

async function loadGame() {
  const forgetful = () =>
    notify("This browser is not storing the game's data. Your key and bests will be lost on leaving.");
  const progress = element("progress", HTMLProgressElement);
  progress.max = Number(assets.wasmSize);
  const [wasmBinary, restore] = await Promise.all([
    download(assets.wasm, "The game", (size) => (progress.value = size)),
    openStorage(forgetful).catch(forgetful),
  ]);
  const settings = {
    canvas,
    wasmBinary,
    page: hooks,
    shaper: createShaper(),
    preRun: [(/** @type {Game} */ module) => restore?.(module.FS)],
    onAbort: () => fail("The game has stopped because of a fault. Please load it again."),
  };
  game = await createHawser(settings);
  progress.hidden = true;
}

// A phone shows its keyboard only for a real input, and only from within a touch.
function offerKeyboard() {
  call(null, "update");
  const kind = call("number", "typing");
  if (kind && typing.hidden) {
    typed.type = kind === 2 ? "password" : "text";
    typed.value = call("string", "typed_text");
  }
  typing.hidden = !kind;
  (kind ? typed : canvas).focus();
}

/** @param {boolean} accept */
function endTyping(accept) {
  call(null, "end_typing", accept);
  typing.hidden = true;
  offerKeyboard();
}

/** @param {Uint8Array} bytes */
function showReplay(bytes) {
  game.FS.writeFile("/tmp/replay.hawser", bytes);
  const reason = call("string", "show_replay", "/tmp/replay.hawser");
  if (reason) throw new Error(reason.replace("/tmp/replay.hawser", "That file"));
}

/**
 * SDL would swallow these, and the browser needs them: reloading, its tools, and its shortcuts.
 * @param {KeyboardEvent} event
 */
function spareBrowserKeys(event) {
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey && /^[rlv0=+-]$/i.test(event.key);
  if (shortcut || event.key === "F5" || event.key === "F12") event.stopPropagation();
}

function listenAroundGame() {
  addEventListener("keydown", spareBrowserKeys, { capture: true });
  addEventListener("touchend", (event) => event.target === canvas && offerKeyboard());
  canvas.addEventListener("pointerdown", () => typing.hidden && canvas.focus());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () =>
    fail("The browser took the game's graphics away. Please load it again."),
  );
  document.addEventListener("fullscreenchange", noteFullscreen);
  document.addEventListener("paste", (event) => {
    if (document.activeElement === canvas)
      call(null, "type", (event.clipboardData?.getData("text") ?? "").slice(0, 1000), false);
  });
  if (!touchScreen)
    listenToComposer(composer, canvas, {
      takesText: () => call("number", "typing") === 1,
      cursor: () => ({ x: call("number", "cursor_x"), y: call("number", "cursor_y") }),
      compose: (text) => call(null, "compose", text.slice(0, 100)),
      type: (text) => call(null, "type", text.slice(0, 1000), false),
    });
  typed.addEventListener("input", () => call(null, "type", typed.value.slice(0, 1000), true));
  typing.addEventListener("submit", (event) => {
    event.preventDefault();
    endTyping(true);
  });
  element("stop-typing", HTMLElement).addEventListener("click", () => endTyping(false));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    try {
      if (file && file.size > 18 << 20) throw new Error("That file is too large to be a replay.");
      if (file) showReplay(new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      notify(reasonOf(error));
    }
  });
  // Leaves the room in good order, so that the server keeps no place for a closed tab.
  addEventListener("pagehide", () => call(null, "show_menu"));
}

function openGame() {
  const socket = new URL("ws", location.href);
  socket.protocol = socket.protocol.replace("http", "ws");
  demand("open", socket.href, touchScreen);
  opened = true;
  start.hidden = true;
  listenAroundGame();
  canvas.focus();
  navigator.storage?.persisted?.().then((kept) => {
    // Firefox would ask the player; other browsers decide by themselves.
    if (!kept && !navigator.userAgent.includes("Firefox")) navigator.storage.persist();
  });
}

function listenToKeyDialog() {
  const outcome = element("key-outcome", HTMLElement);
  const chooser = element("import-key", HTMLInputElement);
  /** @param {() => Promise<string>} act */
  const reporting = (act) => async () => (outcome.textContent = await act().catch(reasonOf));

  element("export-key", HTMLElement).onclick = reporting(async () => {
    demand("export_key", "/tmp/player.key");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([game.FS.readFile("/tmp/player.key")]));
    link.download = "player.key";
    link.click();
    return "Your key is among your downloads, as player.key.";
  });
  chooser.onchange = reporting(async () => {
    const text = await chooser.files?.[0]?.slice(0, 4096).text();
    chooser.value = "";
    demand("import_key", text ?? "");
    return "You now play with that key.";
  });
  element("open-key", HTMLElement).onclick = hooks.showKey;
  keyDialog.onclose = () => opened && canvas.focus();
}

/**
 * Resolves once the player has asked to play, under a name that the game takes.
 * @param {Promise<void>} loaded
 * @returns {Promise<void>}
 */
function askToPlay(loaded) {
  const given = query.get("name")?.trim();
  const button = element("play", HTMLButtonElement);
  element("entry", HTMLElement).hidden = false;
  element("links", HTMLElement).hidden = Boolean(given);
  nameInput.hidden = Boolean(given);
  nameInput.value = given ?? "";
  if (given) button.textContent = `Play as ${given}`;
  start.classList.toggle("waiting", Boolean(given));
  (given ? button : nameInput).focus();
  loaded.then(() => (nameInput.value ||= call("string", "remembered_name")));

  return new Promise((resolve) => {
    start.onclick = (event) => {
      if (nameInput.hidden && event.target !== button) button.click();
    };
    start.onsubmit = async (event) => {
      event.preventDefault();
      if (touchScreen) document.documentElement.requestFullscreen?.().catch(() => {});
      await loaded;
      const name = nameInput.value.trim();
      const reason = name ? call("string", "set_name", name.slice(0, 100)) : "type a name first";
      if (!reason) return resolve();
      problem.textContent = reasonOf(reason);
      nameInput.hidden = false;
      button.textContent = "Play";
      nameInput.focus();
    };
  });
}

async function main() {
  element("reload", HTMLElement).onclick = () => location.reload();
  start.onsubmit = (event) => event.preventDefault();
  checkBrowser();
  const loaded = loadGame().then(listenToKeyDialog);
  const replay = query.get("replay");
  const watching = location.pathname.endsWith("/watch");
  const room = (query.get("room") ?? "").slice(0, 100);
  const follow = (query.get("follow") ?? "").slice(0, 100);
  const team = (query.get("team") ?? "").slice(0, 100);

  if (replay !== null) {
    const path = `replays/${encodeURIComponent(replay)}.hawser`;
    const [bytes] = await Promise.all([download(path, "The replay"), loaded]);
    openGame();
    showReplay(bytes);
  } else if (query.has("solo")) {
    await loaded;
    openGame();
    call(null, "show_menu");
  } else if (watching && query.get("view") === "class") {
    await loaded;
    openGame();
    noteFullscreen();
    call(null, "watch_class", room || "crane");
  } else if (watching && query.get("view") === "broadcast") {
    await loaded;
    openGame();
    noteFullscreen();
    demand("watch_broadcast", new URL(".", location.href).href, room, follow);
  } else {
    await Promise.all([loaded, watching || askToPlay(loaded)]);
    openGame();
    noteFullscreen();
    demand("join", watching, room || (team && "team"), follow, team);
  }
}

main().catch(fail);
