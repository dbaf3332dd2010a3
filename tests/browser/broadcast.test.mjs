// A broadcast, through a proxy that passes no WebSocket.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { alert, countPixels, openPage, palette, phone, program, see, start, startServer, until } from "./support.mjs";

/** Serves the site under /game/. `streams` collects those of which a segment is asked for. */
async function startProxy(t, server) {
  const proxy = { streams: new Set() };
  const listener = createServer((asked, answer) => {
    const [, stream] = asked.url.match(/\/(\w+)\/\d+\.seg$/) ?? [];
    if (stream) proxy.streams.add(stream);
    request(server.url + asked.url.replace(/^\/game/, ""), (reply) => {
      answer.writeHead(reply.statusCode, reply.headers);
      reply.pipe(answer);
    })
      .on("error", () => answer.destroy())
      .end();
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => (listener.close(), listener.closeAllConnections()));
  proxy.url = `http://127.0.0.1:${listener.address().port}/game/`;
  return proxy;
}

test("a viewer follows a broadcast, goes back to a strike and outlasts a restart", async (t) => {
  const server = await startServer(t);
  const reckless = join(server.folder, "reckless.jsonl");
  writeFileSync(reckless, '{"tick":0,"trolley":1}\n{"tick":150,"trolley":-1,"hoist":1}\n{"tick":300,"hoist":-1,"trolley":0}\n');
  start(t, program("hawser-cli"), ["bot", server.address, "--room", "crane", "--name", "Ada", "--inputs", reckless]);
  const proxy = await startProxy(t, server);
  const page = await openPage(t, { viewport: { width: 1280, height: 720 } });
  page.on("websocket", () => assert.fail("the page opened a WebSocket"));
  await page.goto(proxy.url);
  const index = () => server.api("../../live/crane/index.json");
  await until("the strike to be well past", async () => (await index()).next > 12);
  await page.locator(".room.crane").getByRole("link", { name: "Broadcast" }).click();
  await see(page, "broadcast-desktop", palette.kerb, 500);
  const timeline = { clip: { x: 282, y: 632, width: 716, height: 72 } };
  const played = async () => countPixels(await page.screenshot(timeline), palette.accent);
  const whole = await until("the timeline", played);
  await page.keyboard.press("r");
  await until("the playhead go back", async () => (await played()) < 0.9 * whole);
  await see(page, "broadcast-desktop-strike", palette.kerb, 500);
  await page.close();

  const small = await openPage(t, { ...phone, viewport: { width: 390, height: 760 } });
  await small.goto(`${proxy.url}watch?room=crane&view=broadcast`);
  await see(small, "broadcast-phone", palette.kerb, 300);
  await server.process.stop();
  await see(small, "broadcast-phone-no-signal", alert, 5000);
  await server.launch();
  await until("the new stream", async () => proxy.streams.has((await index()).stream));
  await small.setViewportSize(phone.viewport);
  await see(small, "broadcast-phone-again", palette.kerb, 300);
});
