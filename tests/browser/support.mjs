// Real servers and a real Chromium for the tests. Whatever a test starts ends with that test.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const top = fileURLToPath(new URL("../..", import.meta.url));
export const program = (name) => join(process.env.HAWSER_BIN, name);
export const released = (name) => join(process.env.HAWSER_RELEASED_BIN, name);

export const phone = {
  viewport: { width: 740, height: 360 },
  deviceScaleFactor: 1.5,
  hasTouch: true,
  isMobile: true,
};

/** Colours of client/app/gfx/palette.c. */
export const palette = {
  concrete: [42, 45, 68],
  kerb: [226, 196, 170],
  steel: [232, 98, 66],
  good: [72, 222, 190],
  accent: [255, 200, 64],
  gold: [255, 210, 74],
  ink: [250, 246, 238],
};

/** The panel of widget_alert. */
export const alert = [134, 53, 65];

/** In milliseconds. It only ends a test that has failed. */
const patience = Number(process.env.HAWSER_PATIENCE ?? 120) * 1000;

/** Polls until `probe` gives something true, and returns that. */
export async function until(what, probe) {
  const deadline = Date.now() + patience;
  for (let failure; ; await pause(100)) {
    try {
      const result = await probe();
      if (result) return result;
    } catch (error) {
      failure = error;
    }
    if (Date.now() > deadline) throw new Error(`never saw ${what}`, { cause: failure });
  }
}

// It is removed last of all, since a program may write to its folder until it has ended.
const scratchRoot = mkdtempSync(join(tmpdir(), "hawser-browser-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 5 }));

export const scratch = () => mkdtempSync(join(scratchRoot, "scratch-"));

/** Starts a program with a home folder of its own. `said` collects what it prints. */
export function start(t, path, args, env = {}) {
  const home = scratch();
  const child = spawn(path, args, {
    env: { PATH: process.env.PATH, HOME: home, SDL_AUDIODRIVER: "dummy", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const running = { said: "", ended: once(child, "exit") };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (running.said += text));
  running.signal = (signal) => child.kill(signal);
  running.stop = (signal = "SIGTERM") => (child.kill(signal), running.ended);
  t.after(() => running.stop());
  return running;
}

export async function startDisplay(t, size = "800x600") {
  const display = start(t, "Xvfb", [
    ...["-displayfd", "1", "-screen", "0", `${size}x24`, "-nolisten", "unix", "-listen", "tcp", "-ac"],
    // Or else it resets when its last client leaves, and drops a program that is just connecting.
    "-noreset",
    // Keys do not repeat, however long a busy machine leaves one down.
    ...["-ardelay", "60000"],
  ]);
  const [, number] = await until("a display", () => display.said.match(/^(\d+)$/m));
  return `127.0.0.1:${number}`;
}

/** A hall: run right to the checkpoint at the wall, then hook the anchor and reel up to the finish. */
export function writeHall(folder, seats = 1, name = seats > 1 ? "team-hall" : "hall", startX = 96) {
  const box = (type, x, y, width, height) => ({ type, x, y, width, height });
  const objects = [
    box("solid", 0, 640, 640, 64),
    box("solid", 0, 320, 640, 64),
    box("solid", -32, 320, 32, 384),
    box("solid", 640, 320, 32, 384),
    { ...box("start", startX, 608, 0, 0), point: true },
    { ...box("anchor", 608, 400, 0, 0), point: true },
    box("checkpoint", 560, 512, 32, 128),
    box("finish", 400, 384, 240, 96),
  ].map((object, id) => ({ id: id + 1, ...object }));
  const path = join(folder, `${name}.tmj`);
  const team = Object.entries({ seats, team_rope: 6 }).map(([name, value]) => ({ name, type: "int", value }));
  const properties = seats > 1 ? team : [];
  const map = { type: "map", orientation: "orthogonal", width: 20, height: 22, tilewidth: 32, tileheight: 32 };
  writeFileSync(path, JSON.stringify({ ...map, properties, layers: [{ type: "objectgroup", objects }] }));
  return path;
}

/** What a test can ask of the site at `url`. */
export function siteAt(url) {
  const site = { url, folder: scratch() };
  site.api = async (path) => (await fetch(`${url}/api/v1/${path}`)).json();
  site.room = async (name) => (await site.api("rooms")).find((room) => room.name === name);
  site.player = async (room, name) =>
    (await site.room(room)).players.find((player) => player.name === name && player.connected);
  return site;
}

let nextPort = 20000;

/** A server whose races are in the hall. */
export async function startServer(t, ...args) {
  const port = nextPort++;
  const server = { ...siteAt(`http://127.0.0.1:${port}`), address: `127.0.0.1:${port}` };
  const { folder } = server;
  server.launch = async () => {
    server.process = start(t, program("hawser-server"), [
      ...["--bind", "127.0.0.1", "--port", port, "--http", server.address],
      ...["--data", join(folder, "data"), "--course", writeHall(folder)],
      ...["--web-root", join(top, "build/web"), ...args],
    ]);
    await until("the server's pages", () => server.room("race"));
  };
  await server.launch();
  return server;
}

/** Waits for `name`'s record in the hall, and has `hawser-cli verify` accept its replay. */
export async function verifiedRecord(server, name, room = "practice") {
  const { course_hash: hash } = await server.room(room);
  const record = await until(`a record of ${name}`, async () =>
    (await server.api(`boards/${hash}`)).find((row) => row.name === name || row.members?.some((member) => member.name === name)),
  );
  const file = join(server.folder, "record.hawser");
  const response = await fetch(new URL(record.replay, server.url));
  writeFileSync(file, Buffer.from(await response.arrayBuffer()));
  const verdict = JSON.parse(execFileSync(program("hawser-cli"), ["verify", file]));
  assert.equal(verdict.time_ms, record.time_ms);
  return record;
}

export async function finishHallByKeyboard(page, server, room, name) {
  await page.keyboard.down("d");
  await until("the checkpoint passed", async () => (await server.player(room, name)).run.stage > 0);
  await page.keyboard.down("j");
  await page.keyboard.down("w");
  const record = await verifiedRecord(server, name);
  for (const key of "djw") await page.keyboard.up(key);
  return record;
}

let browser;
after(() => browser?.close());

/** A page in a profile of its own. An error that the page does not catch fails the test. */
export async function openPage(t, options = {}) {
  browser ??= await chromium.launch({
    executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim(),
    args: ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const context = await browser.newContext({ viewport: { width: 800, height: 450 }, ...options });
  context.setDefaultTimeout(patience);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

export function screenshotPath(name) {
  mkdirSync(join(top, "build/screenshots"), { recursive: true });
  return join(top, "build/screenshots", `${name}.png`);
}

/** For each pixel, row by row, 1 if it has the colour and else 0. */
function matchPixels(png, colour, area) {
  const crop = area ? ["-crop", `${area.width}x${area.height}+${area.x}+${area.y}`] : [];
  const pixels = execFileSync("convert", ["png:-", ...crop, "-depth", "8", "rgb:-"], { input: png, maxBuffer: 1 << 26 });
  return new Uint8Array(pixels.length / 3).map((_, at) =>
    colour.every((value, channel) => Math.abs(pixels[3 * at + channel] - value) <= 3));
}

/** In the whole picture, or in an `area` of its pixels. */
export const countPixels = (png, colour, area = undefined) =>
  matchPixels(png, colour, area).reduce((sum, match) => sum + match, 0);

/** A point on the first amber button from the top, if there is one. */
export async function findPrompt(page) {
  const least = 40;
  const { width } = page.viewportSize();
  const matches = Buffer.from(matchPixels(await page.screenshot({ scale: "css" }), palette.accent));
  const block = (at) => [0, 1, 2, 3].every((row) => matches.subarray(at + row * width, at + row * width + least).every(Boolean));
  const at = matches.findIndex((match, index) => match && block(index));
  return at >= 0 && [(at % width) + least / 2, Math.floor(at / width) + 10];
}

/** Taps that button, and returns whether there was one. */
export async function tapPrompt(page) {
  const point = await findPrompt(page);
  if (point) await page.touchscreen.tap(...point);
  return Boolean(point);
}

/** Waits until `holds` is true of a picture that `take` writes to a path, and keeps that picture under `name`. */
export function awaitPicture(take, name, holds) {
  const path = screenshotPath(name);
  return until(name, async () => {
    await take(path);
    return holds(readFileSync(path));
  });
}

export const pictureOfPage = (page) => (path) => page.screenshot({ path });
export const pictureOfDisplay = (display) => (path) => execFileSync("import", ["-display", display, "-window", "root", path]);

/** Whether a picture has `least` pixels of a colour. */
export const shows = (colour, least, area = undefined) => (png) => countPixels(png, colour, area) >= least;

export const see = (page, name, ...look) => awaitPicture(pictureOfPage(page), name, shows(...look));
export const seeOnDisplay = (display, name, ...look) => awaitPicture(pictureOfDisplay(display), name, shows(...look));

/** The files that the game has stored, by path. */
export function storedFiles(page) {
  return page.evaluate(async () => {
    const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const files = (await resultOf(indexedDB.open("hawser"))).transaction("files").objectStore("files");
    const [paths, contents] = await Promise.all([files.getAllKeys(), files.getAll()].map(resultOf));
    return Object.fromEntries(paths.map((path, i) => [path, new TextDecoder().decode(contents[i])]));
  });
}
