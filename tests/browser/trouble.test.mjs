// What goes wrong in a browser ends in recovery, or in plain words.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  alert, findPrompt, finishHallByKeyboard, openPage, palette, phone, scratch, screenshotPath, see,
  startServer, until,
} from "./support.mjs";

async function joinPractice(t, server, prepare = () => {}) {
  const page = await openPage(t);
  await page.addInitScript(prepare);
  await page.goto(`${server.url}/play?room=practice&name=Ada`);
  await page.mouse.click(20, 20);
  await see(page, "joined", palette.concrete, 5000);
  return page;
}

test("a tab that gets no frames keeps its run going", async (t) => {
  const server = await startServer(t);
  const page = await joinPractice(t, server, () => {
    const request = requestAnimationFrame;
    const held = [];
    window.requestAnimationFrame = (callback) => (window.tabHidden ? held.push(callback) : request(callback));
    window.showTab = () => ((window.tabHidden = false), held.splice(0).forEach((callback) => request(callback)));
  });
  await page.keyboard.down("a");
  await page.evaluate(() => (window.tabHidden = true));
  // Longer than a silent client is waited for.
  await until("the run go on", async () => (await server.player("practice", "Ada")).run.clock_ms > 12_000);
  await page.evaluate(() => window.showTab());
  await page.keyboard.up("a");
  await finishHallByKeyboard(page, server, "practice", "Ada");
});

test("a page that stands still for longer than a handshake may take still joins", async (t) => {
  const server = await startServer(t);
  await joinPractice(t, server, () => {
    window.WebSocket = class extends WebSocket {
      constructor(...args) {
        super(...args);
        if (window.stoodStill) return;
        window.stoodStill = true;
        // As a slow phone does while it prepares its first frame.
        setTimeout(() => {
          for (const end = performance.now() + 9000; performance.now() < end; );
        });
      }
    };
  });
  await until("Ada in the room", () => server.player("practice", "Ada"));
});

test("a lost connection and a restarted server are both recovered from", async (t) => {
  const server = await startServer(t);
  const page = await joinPractice(t, server, () => {
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
      constructor(...args) {
        super(...args);
        window.sockets.push(this);
      }
    };
  });
  const openSockets = () => page.evaluate(() => window.sockets.map((socket) => socket.readyState === 1));
  await page.evaluate(() => window.sockets[0].close(4000));
  await until("a second connection", async () => (await openSockets()).lastIndexOf(true) > 0);

  await server.process.stop("SIGKILL");
  await until("the connection gone", async () => !(await openSockets()).includes(true));
  await page.screenshot({ path: screenshotPath("server-gone") });
  await server.launch();
  await until("Ada back", () => server.player("practice", "Ada"));
  await finishHallByKeyboard(page, server, "practice", "Ada");
});

test("a button stays in its place while the server is silent, and a tap on it counts", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, { ...phone, deviceScaleFactor: 1 });
  await page.goto(`${server.url}/play?room=race&name=Ada`);
  await page.getByRole("button", { name: "Play" }).tap();
  await see(page, "silence-before", palette.concrete, 5000);
  const ready = await until("the button", () => findPrompt(page));
  server.process.signal("SIGSTOP");
  try {
    await see(page, "silence", alert, 3000);
    await page.touchscreen.tap(...ready);
  } finally {
    server.process.signal("SIGCONT");
  }
  await until("the countdown", async () => (await server.room("race")).phase !== "warmup");
});

test("a phone is asked for the password again after a wrong one", async (t) => {
  const file = join(scratch(), "password");
  writeFileSync(file, "open sesame\n");
  const server = await startServer(t, "--password-file", file);
  const page = await openPage(t, phone);
  await page.goto(`${server.url}/play?room=practice&name=Ada`);
  await page.touchscreen.tap(20, 20);
  const field = page.getByLabel("Text for the game");
  const answer = async (picture, password) => {
    await until("the phone's keyboard", async () => {
      await page.touchscreen.tap(370, 180);
      return field.isVisible();
    });
    assert.equal(await field.getAttribute("type"), "password");
    await page.screenshot({ path: screenshotPath(picture) });
    await field.fill(password);
    await field.press("Enter");
  };
  await answer("password", "guess");
  await until("the refusal", () => /password is wrong/.test(server.process.said));
  assert.equal((await server.room("practice")).player_count, 0);
  await answer("password-wrong", "open sesame");
  await until("Ada inside", async () => (await server.room("practice")).player_count === 1);
});

test("a browser without WebGL is told so", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(`${server.url}/play`);
  assert.match(await page.getByRole("alert").textContent(), /no WebGL/);
  await page.screenshot({ path: screenshotPath("no-webgl") });
});
