// An evening with friends. Ann hosts, Bo joins from the desktop and Cleo from her phone.
// A knockout of three takes only two heats.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  awaitPicture, openPage, palette, phone, pictureOfDisplay, pictureOfPage, program, scratch, shows,
  start, startDisplay, startServer, storedFiles, tapPrompt, until, writeHall,
} from "./support.mjs";

/** Colours of the wardrobe that no room gives out by itself, and how far left of the first they are. */
const cobalt = { name: "cobalt", rgb: [116, 146, 255], steps: 2 };
const coral = { name: "coral", rgb: [255, 138, 104], steps: 3 };

// A key means something else on each screen, so each is known by what the screen before it lacks.
const mainMenu = shows(palette.ink, 100, { x: 20, y: 150, width: 36, height: 60 }); // the title's first letter
const wardrobe = shows([45, 40, 81], 5000); // its backdrop
const course = shows(palette.concrete, 5000);
const voteCards = shows([39, 41, 58], 10000);
const sheetColour = [15, 17, 39];
const sheet = shows(sheetColour, 80000);
const sheetInPlaceOfCards = shows(sheetColour, 7000, { x: 400, y: 260, width: 200, height: 40 });
// Among three racers, only confetti has this colour. A finish throws some too.
const confetti = shows([190, 160, 255], 5);
const podium = (png) => sheet(png) && voteCards(png) && shows(palette.gold, 40)(png);
const ceremony = (png) => confetti(png) && sheet(png) && sheetInPlaceOfCards(png);

async function desktopPlayer(t, name) {
  const DISPLAY = await startDisplay(t, "640x360");
  const HOME = scratch();
  const settings = join(HOME, ".config/hawser/settings.ini");
  mkdirSync(join(settings, ".."), { recursive: true });
  writeFileSync(settings, `[player]\nname = ${name}\nwelcomed = yes\n[display]\nwidth = 640\nheight = 360\n`);
  const input = (...args) =>
    execFileSync("xdotool", ["mousemove", "2", "200", ...args], { env: { ...process.env, DISPLAY } });
  return {
    name,
    launch: (...args) => start(t, program("hawser"), args, { DISPLAY, HOME }),
    settings: () => readFileSync(settings, "utf8"),
    see: (what, holds) => awaitPicture(pictureOfDisplay(DISPLAY), `evening-${what}-${name}`, holds),
    press: (key) => input("key", { Enter: "Return" }[key] ?? key.replace("Arrow", "")),
    confirm: () => input("key", "Return"),
    run: () => input("keydown", "d"),
    climb: () => input("keydown", "j", "keydown", "w"),
    rest: () => input("keyup", "d", "keyup", "j", "keyup", "w"),
  };
}

async function phonePlayer(t, name) {
  const page = await openPage(t, { ...phone, deviceScaleFactor: 1 });
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const left = (x, y) => ({ id: 0, x, y });
  const right = { id: 1, x: 480, y: 200 };
  return {
    name,
    page,
    settings: async () => Object.values(await storedFiles(page)).join("\n"),
    see: (what, holds) => awaitPicture(pictureOfPage(page), `evening-${what}-${name}`, holds),
    press: (key) => page.keyboard.press(key),
    confirm: () => tapPrompt(page),
    run: async () => {
      await touch("touchStart", left(120, 260));
      await touch("touchMove", left(190, 260));
    },
    climb: async () => {
      await touch("touchStart", left(190, 260), right);
      await touch("touchMove", left(150, 160), right);
    },
    rest: () => touch("touchEnd"),
  };
}

/** From the main menu, where the wardrobe is that many rows from the end. */
async function dress(player, rowsUp, colour) {
  await player.see("menu", mainMenu);
  for (const key of [...Array(rowsUp).fill("ArrowUp"), "Enter"]) await player.press(key);
  await player.see("wardrobe", wardrobe);
  for (let step = 0; step < colour.steps; step++) await player.press("ArrowLeft");
  await player.see("wardrobe", shows(colour.rgb, 300));
  await player.press("Escape");
  await until(`${player.name}'s outfit kept`, async () => (await player.settings()).includes(`colour = ${colour.name}`));
}

function hostKnockout(t) {
  const folder = scratch();
  const config = join(folder, "server.ini");
  writeFileSync(config, "[server]\nflight-seconds = 2\nvote-seconds = 300\nceremony-seconds = 300\n");
  const courses = [writeHall(folder, 1, "annex", 200), writeHall(folder, 1, "attic", 300)];
  return startServer(t, "--config", config, "--knockout", ...courses.flatMap((path) => ["--course", path]));
}

const roomWhere = (server, what, holds) =>
  until(what, async () => {
    const room = await server.room("race");
    return holds(room) && room;
  });

const playerWhere = (server, { name }, what, holds) =>
  until(`${name} ${what}`, async () => holds(await server.player("race", name)));

/** They run to the wall together, and climb to the finish in the order given. */
async function raceHeat(server, racers) {
  await roomWhere(server, "the start", (room) => room.phase === "heat");
  for (const racer of racers) await racer.run();
  let lastFinish = 0;
  for (const racer of racers) {
    // After a stall a run can be up to 2 s behind the others, and would then finish in their past.
    await playerWhere(server, racer, "at the wall", ({ run }) => run.stage > 0 && run.clock_ms > lastFinish);
    await racer.climb();
    lastFinish = await playerWhere(server, racer, "at the finish", (player) => player.time_ms);
    await racer.rest();
  }
  return roomWhere(server, "the podium", (room) => room.phase === "podium");
}

const pointsIn = (room) => Object.fromEntries(room.players.map((player) => [player.name, player.points]));

test("three friends dress, gather, race a cup with a vote, and have a rematch", async (t) => {
  const server = await hostKnockout(t);
  const [ann, bo, cleo] = [await desktopPlayer(t, "Ann"), await desktopPlayer(t, "Bo"), await phonePlayer(t, "Cleo")];

  const menu = ann.launch();
  await dress(ann, 3, cobalt);
  await menu.stop();
  await cleo.page.goto(`${server.url}/play?solo`);
  await cleo.page.locator("#start").waitFor({ state: "hidden" });
  await cleo.see("welcome", shows(palette.ink, 100));
  await cleo.press("Escape");
  await until("Cleo on the main menu", async () => (await cleo.settings()).includes("welcomed = yes"));
  await dress(cleo, 4, coral);

  for (const player of [ann, bo]) player.launch("join", server.address);
  await cleo.page.goto(`${server.url}/play?room=race&name=Cleo`);
  await cleo.page.getByRole("button", { name: "Play" }).tap();
  await roomWhere(server, "all three in the lobby", (room) => room.player_count === 3);
  for (const player of [ann, bo, cleo]) await player.see("lobby", course);
  await until("Cleo's button", cleo.confirm);
  await playerWhere(server, cleo, "ready", (player) => player.ready);
  await ann.confirm();
  await playerWhere(server, ann, "ready", (player) => player.ready);
  await cleo.see("lobby", shows(palette.good, 20));
  assert.equal((await server.room("race")).phase, "warmup", "the lobby waits for Bo");
  await bo.confirm();
  await roomWhere(server, "the countdown", (room) => room.phase !== "warmup");
  await bo.see("start", shows(coral.rgb, 20));

  const first = await raceHeat(server, [cleo, ann, bo]);
  assert.deepEqual([first.course, first.cup_size, pointsIn(first)], ["hall", 2, { Ann: 1, Bo: 0, Cleo: 1 }]);
  // The rotation would go on to the annex, which is the first card.
  for (const player of [ann, bo]) {
    await player.see("podium", podium);
    await player.press("ArrowRight");
    await player.confirm();
  }
  await cleo.see("podium", podium);
  assert.equal((await server.room("race")).phase, "podium", "the podium waits for Cleo's vote");
  await cleo.page.touchscreen.tap(370, 320);
  const next = await roomWhere(server, "the next course", (room) => room.heat === 2);
  assert.equal(next.course, "attic");

  await until("the finalists ready", async () => {
    const room = await server.room("race");
    if (room.phase !== "warmup") return true;
    for (const player of [ann, cleo])
      if (!room.players.find(({ name }) => name === player.name).ready) await player.confirm();
  });
  await bo.see("watching", shows(cobalt.rgb, 20));
  const final = await raceHeat(server, [cleo, ann]);
  assert.deepEqual(pointsIn(final), { Ann: 1, Bo: 0, Cleo: 2 });

  for (const player of [ann, bo, cleo]) await player.see("ceremony", ceremony);
  await bo.see("steps", shows(coral.rgb, 200));
  await cleo.see("steps", shows(cobalt.rgb, 200));
  await until("Cleo's wish for a rematch", async () => {
    await cleo.page.touchscreen.tap(550, 325);
    return (await server.player("race", "Cleo")).ready;
  });
  await ann.confirm();
  await playerWhere(server, ann, "wishing for a rematch", (player) => player.ready);
  assert.equal((await server.room("race")).phase, "podium", "the ceremony waits for Bo");
  await bo.confirm();
  const rematch = await roomWhere(server, "the rematch", (room) => room.phase === "heat");
  assert.deepEqual([rematch.heat, pointsIn(rematch)], [1, { Ann: 0, Bo: 0, Cleo: 0 }]);
  assert.ok(rematch.players.every((player) => player.run && player.place));
});
