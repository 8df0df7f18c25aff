// Plays the example games in Chromium for tests/programs/loaders.rs.
// Usage: drive.js FOLDER JOBS_AS_JSON. Each job has a page, a picture to write, and keys to press.
// Prints, for each job, the status at the start and after each key.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const [folder, jobs] = [process.argv[2], JSON.parse(process.argv[3])];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const path = pathname.startsWith("/maps/") ? join(folder, pathname.slice(6)) : join(import.meta.dirname, "..", pathname);
  const bytes = await readFile(path).catch(() => null);
  response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(bytes);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--enable-unsafe-swiftshader"] });
const statuses = [];
for (const { page: address, picture, size, keys } of jobs) {
  const page = await browser.newPage({ viewport: { width: size[0], height: size[1] } });
  page.on("pageerror", (error) => {
    throw error;
  });
  const frames = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.goto(`http://127.0.0.1:${server.address().port}/${address}`);
  await page.waitForSelector("#status:not(:empty)", { timeout: 400_000 });
  await frames();
  await page.screenshot({ path: join(folder, picture), style: "#status { display: none }", timeout: 400_000 });
  const seen = [await page.textContent("#status")];
  for (const key of keys) {
    await page.keyboard.press(`Arrow${key}`);
    await frames();
    seen.push(await page.textContent("#status"));
  }
  statuses.push(seen);
  await page.close();
}
console.log(JSON.stringify(statuses));
await browser.close();
server.close();
