// One visit in Chromium, which fails unless it gets to its end. It prints what happens in the page.
// After a failure it prints the cause too, and leaves a picture of the page in NAME.png.
//   node browser.mjs SITE NAME play|team|broadcast
import { test } from "node:test";
import { countPixels, finishHallByKeyboard, openPage, palette, siteAt, until } from "../browser/support.mjs";

const [url, name, visit] = process.argv.slice(2);
const site = siteAt(url);

const courseShown = (page) =>
  until("the course", async () => countPixels(await page.screenshot(), palette.concrete) >= 1000);

async function enter(page, room) {
  await page.getByRole("button", { name: "Play" }).click();
  await until(`${name} in the room`, () => site.player(room, name));
}

const visits = {
  async play(page) {
    await page.goto(`${url}/play?room=practice&name=${name}`);
    await enter(page, "practice");
    await courseShown(page);
    await finishHallByKeyboard(page, site, "practice", name);
    await page.reload();
    await enter(page, "practice");
    await courseShown(page);
    await page.keyboard.press("t");
    await page.keyboard.type("/help");
    await page.keyboard.press("Enter");
  },

  // The partner is a bot that walks to the right.
  async team(page) {
    await page.goto(`${url}/play?room=team&team=${name}&name=${name}`);
    await enter(page, "team");
    await until("the team's run", async () => (await site.player("team", name)).run);
    await page.keyboard.down("d");
    await until("the checkpoint passed", async () => (await site.player("team", name)).run.stage > 0);
  },

  async broadcast(page) {
    await page.goto(`${url}/watch?room=practice&view=broadcast`);
    await courseShown(page);
  },
};

const note = (text) => console.log(`visit: ${new Date().toISOString().slice(11, 23)} ${text}`);

/** Runs in the page. */
function reportStalls() {
  let last = performance.now();
  setInterval(() => {
    const seconds = (performance.now() - last) / 1000;
    if (seconds > 2) console.log(`the page stood still for ${seconds.toFixed(1)} s`);
    last = performance.now();
  }, 250);
}

async function narrate(page) {
  page.on("load", () => note(`loaded ${page.url()}`));
  page.on("console", (message) => note(message.text()));
  page.on("crash", () => note("the page crashed"));
  page.on("pageerror", (error) => note(`uncaught in the page: ${error.stack}`));
  page.on("websocket", (socket) => {
    note("a WebSocket is asked for");
    socket.once("framereceived", () => note("the WebSocket has its first answer"));
    socket.on("close", () => note("the WebSocket has closed"));
  });
  await page.addInitScript(reportStalls);
}

test(visit, async (t) => {
  const page = await openPage(t, { viewport: { width: 480, height: 270 } });
  await narrate(page);
  try {
    await visits[visit](page);
  } catch (error) {
    note(`failed: ${error.message}${error.cause ? ` (${error.cause})` : ""}`);
    await page.screenshot({ path: `${name}.png` });
    throw error;
  }
});
