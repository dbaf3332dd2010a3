// One visit in Chromium, which fails unless it gets to its end.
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
    await until("the checkpoint passed", async () => {
      // The key is lost if the team's page has not closed yet.
      await page.keyboard.up("d");
      await page.keyboard.down("d");
      return (await site.player("team", name)).run.stage > 0;
    });
  },

  async broadcast(page) {
    await page.goto(`${url}/watch?room=practice&view=broadcast`);
    await courseShown(page);
  },
};

test(visit, async (t) => {
  const page = await openPage(t, { viewport: { width: 480, height: 270 } });
  page.on("pageerror", (error) => console.log(`uncaught in the page: ${error.stack}`));
  await visits[visit](page);
});
