// levels.html.

import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { unzipSync } from "fflate";
import * as browser from "./support/browser.ts";
import {
  addressOf,
  buttonOn,
  download,
  open,
  press,
  pressIfNarrow,
  test,
} from "./support/browser.ts";
import { inProject, part, run, scratch } from "./support/native.ts";
import { awaitClock, give, solveFirstLevel } from "./support/rotor.ts";

const EDITOR = addressOf("levels.html");

function expectStatus(page: Page, text: string | RegExp): Promise<void> {
  return expect(page.locator("#status")).toContainText(text);
}

function figure(page: Page, name: string): Locator {
  return page.locator("#figures div").filter({ hasText: name }).locator("dd");
}

function expectBoard(page: Page, ...rotors: string[]): Promise<void> {
  const labels = () =>
    page
      .locator("#board .rotor")
      .evaluateAll((all) =>
        all.map((rotor) =>
          rotor.getAttribute("aria-label")?.split("of ")[1]?.split(", ").sort().join(""),
        ),
      );
  return expect.poll(labels).toEqual(rotors);
}

async function centreOf(element: Locator): Promise<{ x: number; y: number }> {
  // The end of a proof draws the board afresh, and what it replaces has no box.
  await expect(element.page().locator("#status")).not.toHaveAttribute("data-state", "busy");
  const box = await element.boundingBox();
  if (!box) {
    throw new Error(`${element} is not shown`);
  }
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

async function drag(page: Page, element: Locator, to: { x: number; y: number }): Promise<void> {
  const from = await centreOf(element);
  const midway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  await browser.drag(page, [from, midway, to], 3);
}

/** A socket's ghost lies to one side of it, so its middle is no place to press. */
async function pressSocket(page: Page, name: string | RegExp): Promise<void> {
  const target = buttonOn(page, name).locator(".target");
  await (test.info().project.use.hasTouch ? target.tap() : target.click());
}

test("a level is built by pointer, and a friend solves its link @phone", async ({
  page,
  friend,
}) => {
  await open(page, EDITOR);
  await pressIfNarrow(page, "Pack");
  await page.getByLabel("Title").fill("<b>Zoë's</b>");
  await press(page, "Remove the level");
  await pressIfNarrow(page, "Board");
  await expectStatus(page, "empty");

  await press(page, "Rotor of 4");
  await pressSocket(page, "Add a rotor of 4");
  await press(page, "Rotor of 3");
  await pressSocket(page, /^Add a rotor of 3 at (2, 4|4, 2)$/);
  await expectBoard(page, "1245", "235");
  await expectStatus(page, "Proved");

  // A 4-cycle and a 3-cycle on five numbers, which share two, give every order of them.
  await pressIfNarrow(page, "Details");
  await expect(figure(page, "Positions")).toHaveText("120");
  await browser.expectUsable(page);

  await press(page, "Share");
  await expect(page.locator("#pack-status")).toHaveText("1 level proved");
  const file = await download(page, /^Level files/);
  const [report] = JSON.parse(run("rotor", "levels", file, "--json"));
  await expect(figure(page, "Par")).toHaveText(String(report.par));
  await expect(figure(page, "Deals")).toHaveText(String(report.deals));

  await open(friend, await browser.linkFrom(page, /^A link/));
  await expect(friend.getByLabel("Title")).toHaveValue("<b>Zoë's</b>");
  await solveFirstLevel(friend, file);
  await browser.expectOnScreen(friend, "PERFECT");

  // The link's levels keep their records.
  await expect.poll(() => browser.highScore(friend)).toBeGreaterThan(0);
  await friend.reload();
  await expect(friend.locator("body")).toHaveAttribute("aria-busy", "false");
  await expect.poll(() => browser.highScore(friend)).toBeGreaterThan(0);

  // Once edited, they have a blank chip, so the game asks nothing about its records.
  await pressIfNarrow(friend, "Back to the editor");
  await pressIfNarrow(friend, "Details");
  await friend.getByLabel("Seconds").fill("77");
  await pressIfNarrow(friend, "Pack");
  await press(friend, "Play the whole pack");
  await expect(friend.locator("#screen")).toBeFocused();
  await browser.waitPictures(friend, 20);
  await give(friend, 4);
  await browser.expectOnScreen(friend, "ARCADE");
  expect(await browser.highScore(friend)).toBe(0);
});

test("dragging snaps, problems are marked, and all can be undone @phone", async ({ page }) => {
  await open(page, EDITOR);
  await expectBoard(page, "123", "2345");
  await browser.expectUsable(page);

  // The roof goes to the right wall.
  const roof = buttonOn(page, /^Rotor 1,/).locator(".line");
  const upper = await centreOf(buttonOn(page, "Number 3"));
  const lower = await centreOf(buttonOn(page, "Number 5"));
  const beside = { x: upper.x + 0.3 * (lower.y - upper.y), y: (upper.y + lower.y) / 2 };
  await drag(page, roof, beside);
  await expectBoard(page, "235", "1245");

  // A number that is put beside another of its rotor overlaps it.
  const first = await centreOf(buttonOn(page, "Number 1"));
  await drag(page, buttonOn(page, "Number 2"), { x: first.x + 12, y: first.y });
  await expectStatus(page, "problem");
  await expect(page.locator("#remarks")).toContainText("overlap");
  await expect(page.locator("#board .cell.problem")).toHaveCount(1);

  await press(page, "Undo");
  await expectStatus(page, "Proved");
  await press(page, "Delete the rotor");
  await expectBoard(page, "1234");
  await press(page, "Undo");
  await press(page, "Undo");
  await press(page, "Redo");

  await open(page, EDITOR);
  await expectBoard(page, "235", "1245");
});

test("the keyboard alone adds, turns, moves and deletes", async ({ page }) => {
  await open(page, EDITOR);
  await buttonOn(page, "Rotor of 2").press("Enter");
  await buttonOn(page, "Add a rotor of 2 at 1").press("Enter");
  await expectBoard(page, "234", "3456", "12");

  // Six steps lay it flat, to the right of the roof.
  for (let step = 0; step < 6; step++) {
    await buttonOn(page, /^Rotor 3,/).press("]");
  }
  await expectBoard(page, "134", "3456", "12");

  const before = await centreOf(buttonOn(page, "Number 6"));
  await buttonOn(page, "Number 6").press("ArrowRight");
  await expect(buttonOn(page, "Number 6")).toBeFocused();
  expect((await centreOf(buttonOn(page, "Number 6"))).x).toBeGreaterThan(before.x);

  await buttonOn(page, /^Rotor 3,/).press("Delete");
  await expectBoard(page, "123", "2345");
  await page.keyboard.press("Control+z");
  await expectBoard(page, "134", "3456", "12");
});

test("a problem offers its cure, and the solution plays on the ROM", async ({ page }) => {
  await open(page, EDITOR);
  await page.getByLabel("Seconds").fill("500");
  await expect(page.getByLabel("Seconds")).toHaveAttribute("aria-invalid", "true");
  await press(page, "Set seconds to 90");
  await expect(figure(page, "Seconds")).toHaveText("90");

  await press(page, "Play it");
  await awaitClock(page, 90);
  await press(page, "Watch solution");
  await browser.expectOnScreen(page, "PERFECT");
});

test("a long proof can be stopped, and the next one works", async ({ page }) => {
  const board = `name = "Large"
    shapes = [{ size = 6 }, { size = 6, edge = "bottom right" }, { size = 6, edge = "bottom left" }]`;
  await open(page, EDITOR);
  await expectStatus(page, "Proved");

  // Stopped as it starts, however quick the machine.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (this: Worker, message) {
      post.call(this, message);
      if (message.name === "prove") {
        Worker.prototype.postMessage = post;
        setTimeout(() => document.getElementById("stop")?.click());
      }
    };
  });
  await browser.choose(page, scratch("large.toml", board));
  await expectStatus(page, "Not proved");
  await expect.poll(() => page.workers().length).toBe(0);

  await press(page, /^Level 1/);
  await page.getByLabel("Name").fill("Hut");
  await expectStatus(page, "Proved");
});

test("a pack's ROM and chip image are those that `rotor` makes", async ({ page, friend }) => {
  await open(page, EDITOR);
  await page.getByLabel("Author").fill("Ada");
  await press(page, "Add a level");
  await press(page, "Bubble Sort");
  await press(page, "Move the level earlier");
  await press(page, "Add a level");
  await page.getByLabel("Numbers").selectOption("7");
  await press(page, "Invent");
  await expect(page.locator("#level-list li")).toHaveCount(3);

  await press(page, "Share");
  await expect(page.locator("#pack-status")).toHaveText("3 levels proved");
  const zip = await download(page, /^Level files/);
  const archive = unzipSync(readFileSync(zip));
  const files = Object.entries(archive).map(([name, bytes]) => scratch(name, bytes));
  expect(Object.keys(archive).slice(0, 2)).toEqual(["01-bubble-sort.toml", "02-cottage.toml"]);

  const rom = scratch("native.bin");
  run("rotor", "pack", ...files, "--title", "My levels", "--author", "Ada", "-o", rom);
  expect(readFileSync(await download(page, /^A ROM/))).toEqual(readFileSync(rom));

  await page.getByLabel("For a chip programmer").selectOption("27C512");
  run("rotor", "image", rom, "--chip", "27C512", "-o", scratch("image.bin"));
  const image = await download(page, "Chip image");
  expect(readFileSync(image)).toEqual(readFileSync(scratch("image.bin")));

  await open(friend, addressOf(await download(page, /^A page/)));
  await expect(friend).toHaveTitle(/MY LEVELS BY ADA/);
  await open(friend, EDITOR);
  await browser.choose(friend, zip);
  await expect(friend.locator("#level-list li")).toContainText([
    "Cottage",
    "Bubble",
    "Cottage",
    "",
  ]);

  await page.keyboard.press("Escape");
  await press(page, "Add a level");
  await press(page, "Copy this level");
  await press(page, "Share");
  await expect(page.locator("#pack-status")).toContainText(/Level 4.*turned, mirrored/);
  await expect(buttonOn(page, /^A ROM/)).toBeDisabled();
});

test("a labyrinth is edited, proved and solved @phone", async ({ page }) => {
  await open(page, EDITOR);
  await pressIfNarrow(page, "Pack");
  await press(page, "Labyrinth");
  await pressIfNarrow(page, "Board");
  await expectStatus(page, "Proved");
  await browser.expectUsable(page);

  await press(page, "Crate");
  await press(page, "Crate at column 1, row 1");
  await expect(page.locator("#remarks")).toHaveText("The start must be a tile with a path.");
  await expect(page.locator("#maze .player")).toHaveAttribute("data-mark", "problem");

  await press(page, "Doors");
  await press(page, "Right door at column 1, row 1");
  await press(page, "Right exit 2");
  await expectStatus(page, "Proved");

  await press(page, "Share");
  await expect(page.locator("#pack-status")).toHaveText("1 level proved");
  const file = await download(page, /^Level files/);
  expect(readFileSync(file, "utf8")).toMatch(/tiles = \["E EW SW".*exit = "E 2"/s);
  const { slides } = JSON.parse(run("rotor", "solve", file, "--json"));
  await expectStatus(page, `par ${slides}`);

  await press(page, "Close");
  await press(page, "Watch solution");
  await browser.expectOnScreen(page, "NEW BEST");
});

test("version 1 of a link opens from the player, and spares one's own work", async ({ page }) => {
  await open(page, EDITOR);
  await page.getByLabel("Name").fill("Mine");

  await page.goto(addressOf("index.html", browser.sample("levels-1.link")));
  await expect(page.getByLabel("Title")).toHaveValue("Night Shift");
  await expect(page.locator("#screen")).toHaveAttribute("aria-label", /NIGHT SHIFT/);
  await page.getByLabel("Name").fill("Theirs");
  await page.reload();
  await expect(page.getByLabel("Name")).toHaveValue("Theirs");

  await open(page, EDITOR);
  await expect(page.getByLabel("Name")).toHaveValue("Mine");
});

test("version 1 of stored work opens, and damaged work is set aside", async ({ page }) => {
  const storeAndOpen = async (text: string) => {
    await page.evaluate((text) => localStorage.setItem("rotor:levels", text), text);
    await open(page, EDITOR);
  };
  await open(page, EDITOR);
  await storeAndOpen(browser.sample("levels-1.json"));
  await expect(page.getByLabel("Name")).toHaveValue("Pennant");
  await expectStatus(page, "Proved");

  await storeAndOpen('{"version": 1, "game": "rotor"}');
  await browser.expectMessage(page, "set aside");
  await expectStatus(page, "Proved");
});

test("a second tab follows the first, and so loses none of its work", async ({ page, context }) => {
  const second = await context.newPage();
  await open(page, EDITOR);
  await open(second, EDITOR);

  await page.getByLabel("Name").fill("Hut");
  await expect(second.getByLabel("Name")).toHaveValue("Hut");
  await second.getByLabel("Author").fill("Ada");
  await expect(page.getByLabel("Author")).toHaveValue("Ada");
  await expect(page.getByLabel("Name")).toHaveValue("Hut");
});

test("bad files and links are explained", async ({ page }) => {
  const pack = (levels: unknown) => JSON.stringify({ title: "A", author: "", levels });
  const links = {
    "link is damaged": browser.fragment("levels", pack([1])),
    "This link is damaged": browser.fragment("levels", "null"),
    "needs levels": browser.fragment("levels", pack([])),
    "level 1:1:": browser.fragment("levels", pack(["<b>"])),
  };
  for (const [message, link] of Object.entries(links)) {
    await open(page, addressOf("levels.html", link));
    await browser.expectMessage(page, message);
  }

  await browser.choose(page, scratch("bad.toml", 'name = "A"\ncells = 7\n'));
  await browser.expectMessage(page, "bad.toml:2:");
  await browser.choose(page, inProject("xtask/puzzle/tests/puzzle/level-format-1.toml"));
  await expect(page.locator("#level-list li")).toHaveCount(2);

  // It is the same puzzle as the level that was there.
  await expectStatus(page, "1 problem");
  await press(page, /^Level 1/);
  await press(page, "Remove the level");
  await expect(page.getByLabel("Name")).toHaveValue("House");
  await expectStatus(page, "Proved");

  const backwards = "cells = [[2, 0], [1, 0], [0, 0], [3, 0]]\nrotors = [[1, 2], [2, 3], [1, 4]]";
  await browser.choose(page, scratch("row.toml", `name = "Row"\n${backwards}`));
  await expectBoard(page, "23", "12", "34");
  await expectStatus(page, "Proved");
});

test("an outline that has shrunk away from its numbers is marked", async ({ page }) => {
  await open(page, EDITOR);
  const { x, y } = await centreOf(buttonOn(page, "Number 4"));
  await drag(page, buttonOn(page, "Number 4"), { x: x + 90, y: y - 80 });
  await expect(page.locator("#remarks")).toContainText("Rotor 2 is drawn too small");
  await expect(buttonOn(page, /^Rotor 2,/)).toHaveClass(/advice/);
  await expectStatus(page, "Proved");
});

test("what Share would refuse is a problem while editing", async ({ page }) => {
  await open(page, EDITOR);
  await press(page, "Add a level");
  await press(page, "Copy this level");
  await expectStatus(page, "1 problem");
  await expect(page.locator("#remarks .problem")).toContainText("level 1 of this pack, “Cottage”");
  await expect(buttonOn(page, "Play it")).toBeEnabled();

  await press(page, /^Level 1/);
  await expect(page.locator("#remarks .problem")).toContainText("level 2 of this pack");
  await press(page, "Remove the level");
  await expectStatus(page, "Proved");

  await page.getByLabel("Title").fill("");
  await expect(page.getByLabel("Title")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator("#remarks .problem")).toHaveText("The title is empty.");
});

test("a thirteenth labyrinth is a problem as soon as it is added", async ({ page }) => {
  await open(page, EDITOR);
  await press(page, "Labyrinth");
  for (let count = 1; count < 13; count++) {
    await press(page, "Add a level");
    await press(page, "Copy this level");
  }
  await expect(page.locator("#remarks .problem")).toContainText("13 levels");

  await press(page, "Remove the level");
  await expectStatus(page, "Proved");
});

test("a file for another page is named for what it is, clear of the tools", async ({ page }) => {
  await open(page, EDITOR);
  const cases: [string, RegExp][] = [
    [part("rotor.bin"), /a cartridge's ROM.*Play page/],
    [inProject("target/web/code.html"), /a web page/],
    [part("player.wasm"), /not text/],
    [part("rotor.toml"), /an overlay/],
    [inProject("sim/tests/samples/recording-1.rec"), /a recording/],
    [inProject("sim/tests/pen.asm"), /source.*Code page/],
  ];
  for (const [path, message] of cases) {
    await browser.choose(page, path);
    await expect(page.locator("#messages p")).toHaveText([message]);
  }

  await browser.choose(page, ...cases.map(([path]) => path));
  await expect(page.locator("#messages p")).toHaveCount(3);
  const tools = await centreOf(buttonOn(page, "Undo"));
  expect((await page.locator("#messages").boundingBox())?.y).toBeGreaterThan(tools.y + 100);
});
