// The instructor's view.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openPage, palette, phone, program, see, start, startServer, until } from "./support.mjs";

/** A box in a tile of the class view. The view of one crane has no such colour. */
const box = [150, 206, 240];

test("an instructor sees the whole class, opens one crane and comes back", async (t) => {
  const server = await startServer(t);
  const bots = (...args) => start(t, program("hawser-cli"), ["bot", server.address, "--room", "crane", ...args]);
  const reckless = join(server.folder, "reckless.jsonl");
  writeFileSync(reckless, '{"tick":0,"trolley":1}\n{"tick":150,"trolley":-1,"hoist":1}\n');
  bots("--name", "Desk", "--count", "11");
  bots("--name", "Ada Wilhelmina Wren-Smith", "--inputs", reckless);
  await until("the class at work", async () =>
    (await server.room("crane")).players.filter((player) => player.run?.clock_ms > 0).length === 12);

  const page = await openPage(t, { viewport: { width: 1280, height: 720 } });
  await page.goto(server.url);
  await page.locator(".room.crane").getByRole("link", { name: "Whole class" }).click();
  await see(page, "class-desktop", box, 2000);
  await page.mouse.click(100, 150);
  await see(page, "class-desktop-opened", palette.kerb, 500);
  await page.keyboard.press("Escape");
  await see(page, "class-desktop-again", box, 2000);
  await page.close();

  const small = await openPage(t, { ...phone, viewport: { width: 390, height: 760 } });
  await small.goto(`${server.url}/watch?room=crane&view=class`);
  await see(small, "class-phone", box, 1000);
  await small.touchscreen.tap(100, 100);
  await see(small, "class-phone-opened", palette.kerb, 300);
});
