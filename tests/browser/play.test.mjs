// What a visitor does, from the link on.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  finishHallByKeyboard, openPage, palette, phone, program, released, scratch, screenshotPath, see,
  seeOnDisplay, start, startDisplay, startServer, storedFiles, top, until, verifiedRecord,
} from "./support.mjs";

const practiceButton = (page) => page.locator(".room.practice").getByRole("link", { name: "Play" });

test("a visitor goes from the front page to a record by keyboard, and keeps their name", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t);
  await page.goto(server.url);
  await practiceButton(page).click();
  await page.getByLabel("Your name").fill("Ada");
  await page.screenshot({ path: screenshotPath("keyboard-start") });
  await page.keyboard.press("Enter");
  await see(page, "keyboard-hall", palette.concrete, 5000);
  const first = await finishHallByKeyboard(page, server, "practice", "Ada");
  await page.screenshot({ path: screenshotPath("keyboard-finished") });

  await page.reload();
  await until("the name remembered", async () => (await page.getByLabel("Your name").inputValue()) === "Ada");
  await page.getByRole("button", { name: "Play" }).click();
  // The name belongs to the key that set the record, so a new key would be refused it.
  await until("Ada back", () => server.player("practice", "Ada"));

  await page.goto(`${server.url}/courses/${(await server.room("practice")).course_hash}`);
  await page.getByTitle("Watch the replay").click();
  await see(page, "replay", palette.concrete, 5000);
  assert.ok(first.time_ms > 0);
});

test("a visitor with a phone sets a record by touch", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, phone);
  await page.goto(server.url);
  await practiceButton(page).tap();
  await page.getByLabel("Your name").fill("Thumbs");
  await page.getByRole("button", { name: "Play" }).tap();
  await see(page, "touch-hall", palette.concrete, 5000);

  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const left = (x, y) => ({ id: 0, x, y });
  await touch("touchStart", left(120, 260));
  await touch("touchMove", left(190, 260));
  await until("the checkpoint passed", async () => (await server.player("practice", "Thumbs")).run.stage > 0);
  await touch("touchStart", left(190, 260), { id: 1, x: 480, y: 200 });
  await page.screenshot({ path: screenshotPath("touch-thumbs") });
  await touch("touchMove", left(150, 160), { id: 1, x: 480, y: 200 });
  await verifiedRecord(server, "Thumbs");
  await touch("touchEnd");
  await page.screenshot({ path: screenshotPath("touch-finished") });
});

test("a moderator kicks from the menu, and bans the absent player from the chat", async (t) => {
  const server = await startServer(t);
  const admin = (...args) =>
    JSON.parse(String(execFileSync(program("hawser-cli"), ["admin", "--data", join(server.folder, "data"), "--json", ...args])));
  const pest = "The pest of the whole harbour";
  start(t, program("hawser-cli"), ["watch", server.address, "--room", "practice", "--name", pest]);
  await until("the pest", () => admin("players").length === 1);
  const page = await openPage(t, { viewport: { width: 640, height: 360 } });
  await page.goto(`${server.url}/play?room=practice&name=Mo`);
  await page.getByRole("button", { name: "Play" }).click();
  await see(page, "moderator-hall", palette.concrete, 5000);
  admin("role", "Mo", "moderator");

  // A menu lists its rows in a frame, so each key waits for two.
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }
  };
  await press("Escape", ...Array(6).fill("ArrowDown"), "Enter");
  await see(page, "moderator-first-row", palette.ink, 20, { x: 150, y: 62, width: 100, height: 26 });
  await press("Enter", "ArrowDown", "ArrowDown", "ArrowDown");
  await page.screenshot({ path: screenshotPath("moderator-menu") });
  await press("Enter");
  await until("the kick", () => admin("log")[0].act === `kick ${pest}`);

  await press("Escape", "Escape", "t");
  await page.keyboard.type("/ban 1 spam");
  await press("Enter");
  const [ban] = await until("the ban", () => admin("bans").length > 0 && admin("bans"));
  assert.deepEqual([ban.name, ban.by, ban.reason], [pest, "Mo", "spam"]);
});

test("a link follows a live crane, with no click", async (t) => {
  const server = await startServer(t);
  start(t, program("hawser-cli"), ["bot", server.address, "--room", "crane", "--name", "Docker"]);
  await until("the crane at work", async () => (await server.player("crane", "Docker")).run.clock_ms > 0);
  const page = await openPage(t, { viewport: { width: 1024, height: 576 } });
  await page.goto(`${server.url}/watch?room=crane&follow=Docker`);
  await see(page, "crane", palette.steel, 1000);
  await see(page, "crane", palette.good, 50);
  assert.equal((await server.room("crane")).spectator_count, 1);
});

test("a browser, the desktop game and the released client race in one heat", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t);
  await page.goto(`${server.url}/play?room=race&name=Web`);
  await page.locator("#progress").waitFor({ state: "hidden" });
  const DISPLAY = await startDisplay(t);
  const keys = (...args) => execFileSync("xdotool", args, { env: { ...process.env, DISPLAY } });
  start(t, program("hawser"), ["join", server.address, "--name", "Desk"], { DISPLAY });
  await seeOnDisplay(DISPLAY, "heat-desktop", palette.concrete, 5000);
  await page.mouse.click(20, 20);
  start(t, released("hawser-cli"), ["bot", server.address, "--name", "Old"]);

  const names = ["Desk", "Old", "Web"];
  const players = async () => (await server.room("race")).players.filter((p) => names.includes(p.name));
  await until("all three in the lobby", async () => (await players()).length === 3);
  // The server lists a player before their game shows the course, and until then Enter does nothing.
  await see(page, "heat-lobby", palette.concrete, 5000);
  keys("mousemove", "400", "300", "key", "Return");
  await page.keyboard.press("Enter");
  await until("a heat of all three", async () =>
    (await server.room("race")).phase === "heat" && (await players()).filter((p) => p.run).length === 3);
  keys("keydown", "d");
  await page.keyboard.down("d");
  await until("all at the wall", async () => (await players()).every((p) => p.run.stage > 0));
  await page.screenshot({ path: screenshotPath("heat-browser") });
  keys("keydown", "j", "keydown", "w");
  await page.keyboard.down("j");
  await page.keyboard.down("w");
  // The two who are steered together may tie, and then share a place.
  await until("all placed by their times", async () => {
    const now = await players();
    const ahead = (player) => now.filter((p) => p.time_ms < player.time_ms).length;
    return now.length === 3 && now.every((p) => p.time_ms && p.place === 1 + ahead(p));
  });
});

test("a workshop is played with the server gone", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t);
  await page.goto(`${server.url}/play?solo`);
  await page.locator("#start").waitFor({ state: "hidden" });
  await page.screenshot({ path: screenshotPath("solo-welcome") });
  await server.process.stop();
  await until("the workshop", async () => {
    await page.keyboard.press("Enter");
    return Object.values(await storedFiles(page)).some((text) => text.includes("welcomed = yes"));
  });
  await see(page, "solo-workshop", palette.concrete, 20000);
});

test("a key goes to another browser and to the desktop", async (t) => {
  const server = await startServer(t);
  const file = join(scratch(), "player.key");
  const keyOf = async (page) => Object.entries(await storedFiles(page)).find(([path]) => path.endsWith("player.key"))?.[1];
  const [first, second] = [await openPage(t), await openPage(t)];
  for (const page of [first, second]) {
    await page.goto(`${server.url}/play`);
    await page.locator("#progress").waitFor({ state: "hidden" });
    await page.getByRole("button", { name: "Your key" }).click();
  }
  const download = first.waitForEvent("download");
  await first.getByRole("button", { name: "Save my key" }).click();
  await (await download).saveAs(file);

  const chooser = second.getByLabel("Use a key that you saved");
  await chooser.setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("hello") });
  await second.locator("#key-outcome", { hasText: /not a.* key/ }).waitFor();
  await chooser.setInputFiles(file);
  await second.getByText("You now play with that key.").waitFor();
  await second.screenshot({ path: screenshotPath("key") });
  await until("the same key in both", async () => (await keyOf(first)) && (await keyOf(first)) === (await keyOf(second)));

  const env = { HOME: scratch() };
  execFileSync(program("hawser-cli"), ["key", "import", file], { env });
  execFileSync(program("hawser-cli"), ["key", "export", `${file}.again`], { env });
  assert.equal(readFileSync(`${file}.again`, "utf8"), readFileSync(file, "utf8"));
});

test("the browser draws other scripts, and an input method types into the chat", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t);
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.linesDrawn = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.linesDrawn.push(text);
      fillText.call(this, text, ...place);
    };
  });
  const drawn = (text) =>
    until(text, async () => {
      const lines = await page.evaluate(() => window.linesDrawn);
      assert.ok(lines.includes(text), `only these were drawn: ${JSON.stringify(lines)}`);
      return true;
    });
  const focusOn = (id) => until(id, () => page.evaluate((wanted) => document.activeElement.id === wanted, id));
  await page.goto(`${server.url}/play?room=practice&name=${encodeURIComponent("שלום")}`);
  await page.mouse.click(20, 20);
  await see(page, "scripts", palette.concrete, 5000);

  await page.keyboard.press("t");
  await focusOn("composer");
  const inputMethod = await page.context().newCDPSession(page);
  await inputMethod.send("Input.imeSetComposition", { text: "やまだ", selectionStart: 3, selectionEnd: 3 });
  await drawn("やまだ");
  await inputMethod.send("Input.insertText", { text: "山田" });
  await page.keyboard.type("!");
  await drawn("山田!");
  await page.keyboard.press("Enter");
  await drawn("\u2067שלום\u2069: 山田!");
  await focusOn("canvas");
  await page.keyboard.press("t");
  await focusOn("composer");
  await inputMethod.send("Input.insertText", { text: "مرحبا नमस्ते 😀" });
  await page.keyboard.press("Enter");
  await drawn("\u2067שלום\u2069: \u2067مرحبا नमस्ते 😀\u2069");
  await page.screenshot({ path: screenshotPath("scripts-chat") });
  for (const name of ["山田太郎", "مرحبا", "नमस्ते", "😀"]) {
    start(t, program("hawser-cli"), ["bot", server.address, "--room", "practice", "--name", name]);
    await until(name, () =>
      page.evaluate((text) => window.linesDrawn.some((line) => line.replace(/[\u2067\u2069]/g, "") === text), name),
    );
  }
  await page.screenshot({ path: screenshotPath("scripts") });
});

test("a browser plays over https through a real proxy", async (t) => {
  const server = await startServer(t, "--trusted-proxy", "127.0.0.1", "--bind", "0.0.0.0");
  start(t, join(top, "tests/hosting/proxy"), [scratch(), "localhost:8443", server.address]);
  const page = await openPage(t, { ignoreHTTPSErrors: true });
  const socket = page.waitForEvent("websocket");
  await until("the proxy", () => page.goto("https://localhost:8443/play?room=practice&name=Tess"));
  await page.mouse.click(20, 20);
  assert.equal((await socket).url(), "wss://localhost:8443/ws");
  await see(page, "https", palette.concrete, 5000);
  await finishHallByKeyboard(page, server, "practice", "Tess");
});

test("Firefox reaches a race", async (t) => {
  const server = await startServer(t);
  const DISPLAY = await startDisplay(t);
  const input = (...args) => execFileSync("xdotool", args, { env: { ...process.env, DISPLAY } });
  const url = `${server.url}/play?room=practice&name=Fox`;
  start(t, "firefox-esr", ["--no-remote", "--profile", scratch(), "--kiosk", url], { DISPLAY });
  await until("Fox in the room", () => {
    input("mousemove", "100", "400", "click", "1");
    return server.player("practice", "Fox");
  });
  await seeOnDisplay(DISPLAY, "firefox", palette.concrete, 5000);
  input("keydown", "d");
  await until("the checkpoint passed", async () => (await server.player("practice", "Fox")).run.stage > 0);
});
