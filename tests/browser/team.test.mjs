// Getting together by link.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  openPage, palette, phone, program, scratch, screenshotPath, see, seeOnDisplay, start,
  startDisplay, startServer, until, verifiedRecord, writeHall,
} from "./support.mjs";

const team = "Gulls & co";

test("a window and a browser finish a team course together, by link", async (t) => {
  const server = await startServer(t, "--course", writeHall(scratch(), 2));
  const DISPLAY = await startDisplay(t);
  const keys = (...args) => execFileSync("xdotool", args, { env: { ...process.env, DISPLAY } });
  start(t, program("hawser"), ["join", server.address, "--team", team, "--name", "Desk"], { DISPLAY });
  await until("Desk in the room", () => server.player("team", "Desk"));
  await seeOnDisplay(DISPLAY, "team-desktop-waiting", palette.accent, 100);

  const page = await openPage(t);
  await page.goto(`${server.url}/play?room=team&team=${encodeURIComponent(team)}&name=Web`);
  await page.getByRole("button", { name: "Play" }).click();
  await until("the team's run", async () => (await server.room("team")).players.some((p) => p.run));
  await see(page, "team-browser-start", palette.concrete, 5000);
  await seeOnDisplay(DISPLAY, "team-desktop-start", palette.concrete, 5000);

  keys("mousemove", "400", "300", "keydown", "d");
  await page.keyboard.down("d");
  await until("the checkpoint passed", async () =>
    (await server.room("team")).players.some((p) => p.run?.stage > 0));
  keys("keydown", "j", "keydown", "w");
  await page.keyboard.down("j");
  await page.keyboard.down("w");
  const record = await verifiedRecord(server, "Web", "team");
  assert.match(JSON.stringify(record), /Desk/);
  await see(page, "team-browser-finished", palette.good, 100);
  await seeOnDisplay(DISPLAY, "team-desktop-finished", palette.good, 100);
});

test("a phone that waits for a partner copies the team's link", async (t) => {
  const server = await startServer(t, "--course", writeHall(scratch(), 2));
  const page = await openPage(t, { ...phone, permissions: ["clipboard-read"] });
  const link = `${server.url}/play?room=team&team=${encodeURIComponent(team)}`;
  await page.goto(`${link}&name=Thumbs`);
  await page.getByRole("button", { name: "Play" }).tap();
  // The player's name in the first seat. The notice "Connecting" has the same colour.
  await see(page, "team-phone-waiting", palette.accent, 100, { x: 240, y: 90, width: 195, height: 42 });
  await until("the link on the clipboard", async () => {
    await page.touchscreen.tap(370, 150);
    return (await page.evaluate(() => navigator.clipboard.readText())) === link;
  });
  await page.screenshot({ path: screenshotPath("team-phone-copied") });
});
