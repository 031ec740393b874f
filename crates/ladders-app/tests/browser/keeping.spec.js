// What the page keeps in the browser.

import { expect } from "@playwright/test";
import {
  agree,
  drag,
  drop,
  enter,
  expectMean,
  expectOdds,
  expectStep,
  jump,
  openWith,
  pasteOn,
  preset,
  press,
  replay,
  save,
  startGame,
  stored,
  test,
  view,
} from "./fixtures.js";

// Somebody's browser holds this. It must open for ever, so never change it.
const SETUP_1 =
  '{"players":3,"seconds_per_turn":7.5,"names":["Zoë"],"tokens":["🦊"],"board":{"name":"Café","size":20,"jumps":[[4,7],[18,2]],"roll_again":[5],"miss_turn":[6],"labels":{"9":"Hop?"},"answers":{"9":"Hop!"},"print":{"start":"Los"},"rules":{"overshoot":"win","die":"d4"}}}';
const WORK_1 = `{"setup":${SETUP_1},"game":{"setup":${SETUP_1},"rolls":["4","2","1"],"step":2}}`;
const STORAGE_1 = {
  "ladders.board.a1": `{"version":1,"changed":1798615200000,"work":${WORK_1}}`,
  "ladders.place":
    '{"version":1,"board":{"key":"board.a1","changed":1798615200000},"view":"play","isSettingUp":false,"hasRealDie":true,"wishes":{"wish-minutes":"25"}}',
};

/** Another tab, at the plain address. */
async function newTab(page, host) {
  const tab = await page.context().newPage();
  await tab.goto(host.address);
  await expect(tab.locator("#loading")).toHaveCount(0);
  return tab;
}

/** Opens the list, and expects these names in it, the newest first. */
async function expectMine(page, names) {
  await press(page, "Open");
  await expect(page.locator("#my-boards b")).toHaveText(names);
}

const kept = (page, place) => page.locator("#my-boards .kept").nth(place);

test("the plain address opens where the user left off, faults and all @tour", async ({
  page,
  host,
}) => {
  expect([page.url(), await stored(page)]).toEqual([host.address, "{}"]);
  await drag(page, 2, 23);
  await enter(page, "name", "Mine");
  await enter(page, "die", "dx");
  await enter(page, "success", "often");
  await enter(page, "size", 90);
  await expect(page.locator("#odds")).toHaveAttribute("aria-busy", "false");
  const faults = await page.locator("#faults").textContent();
  const tab = await newTab(page, host);
  await expect(tab.locator("#name")).toHaveValue("Mine");
  await expect(tab.locator("#die")).toHaveValue("dx");
  await expect(tab.locator("#faults .error").first()).toBeVisible();
  await expect(tab.locator("#faults")).toHaveText(faults);
  await expect(jump(tab, 2, 23)).toBeAttached();
});

test("a game survives a closed tab, and stays with its board @tour", async ({ page, host }) => {
  await startGame(page);
  await replay(page, "3 4 5", "Go to their end");
  await expectStep(page, 3, 3);
  await page.goto("about:blank");
  await page.goto(host.address);
  await expectStep(page, 3, 3);

  await view(page, "Edit");
  await preset(page, "Mini");
  await startGame(page);
  await expectMine(page, ["Classic"]);
  await expect(kept(page, 0)).toContainText("a game at roll 3");
  await kept(page, 0).click();
  await expectStep(page, 3, 3);
});

test("storage of version 1 opens whole, and that of a newer one is left alone", async ({
  page,
  host,
}) => {
  const newer = { "ladders.board.b2": '{"version":2,"changed":1,"work":{"setup":{"board":{}}}}' };
  const damaged = { "ladders.board.c3": "{", "ladders.board.d4": '{"version":1,"work":7}' };
  const all = { ...STORAGE_1, ...newer, ...damaged };
  await page.evaluate((all) => void Object.assign(localStorage, all), all);
  const tab = await newTab(page, host);
  await expectStep(tab, 2, 3);
  await expect(tab.locator("#racers li").first()).toContainText(/🦊Zoë.*Square 7/);
  await expect(tab.locator("#keys button")).toHaveCount(4);
  await view(tab, "Edit");
  const board = "--size 20 --jumps 4:7,18:2 --roll-again 5 --miss-turn 6";
  await expectMean(tab, `${board} --overshoot win --die d4 --players 3`);
  await expect(tab.locator("#picture")).toContainText(/Café.*Los/s);
  await expect(tab.getByLabel("Answer of square 9")).toHaveValue("Hop!");
  await expect(tab.locator("#seconds_per_turn")).toHaveValue("7.5");
  await expect(tab.locator("#wish-minutes")).toHaveValue("25");
  await expectMine(tab, ["Café"]);
  expect(JSON.parse(await stored(tab))).toMatchObject(newer);
});

test("nothing that is opened takes the place of a board", async ({ page }) => {
  const ways = {
    blank: () => press(page, "New board"),
    preset: () => preset(page, "Classic"),
    file: () => drop(page, { "board.toml": "size = 30\nladders = [[3, 12]]" }),
    link: () => openWith(page, { labels: { 5: "Hop" } }),
    paste: () => pasteOn(page, "body", "3 12\n17 5"),
    design: async () => {
      await view(page, "Design");
      await press(page, "Design a board");
      await press(page, "Go on editing");
    },
  };
  for (const [name, open] of Object.entries(ways)) {
    await enter(page, "name", `Before ${name}`);
    const before = await page.locator("#picture").innerHTML();
    await open();
    await expect.poll(() => page.locator("#picture").innerHTML()).not.toBe(before);
    await expect(page.locator("#odds")).toHaveAttribute("aria-busy", "false");
    if (name === "file") await expect(page.locator("#size")).toHaveValue("30");
    if (name === "link") await expect(page.locator("#label-list li")).toHaveCount(1);
    if (name === "paste") await expect(jump(page, 17, 5)).toBeAttached();
  }
  await enter(page, "name", "Last");
  const names = Object.keys(ways).map((name) => `Before ${name}`);
  await expectMine(page, ["Last", ...names.reverse()]);
});

test("My boards shows, opens, renames and deletes @serve", async ({ page }) => {
  await drag(page, 2, 23);
  await preset(page, "Mini");
  await enter(page, "name", "<b>Small");
  await expectMine(page, ["<b>Small", "Classic"]);
  await expect(kept(page, 1)).toContainText(`${new Date().getFullYear()}`);
  const picture = kept(page, 1).locator("img");
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  expect(decodeURIComponent(await picture.getAttribute("src"))).toContain('data-to="23"');

  agree(page, "Large");
  await press(page, "Rename Classic");
  await press(page, "Delete Large");
  await expect(page.locator("#my-boards b")).toHaveText(["Large", "<b>Small"]);
  agree(page);
  await press(page, "Delete <b>Small");
  await expect(page.locator("#my-boards b")).toHaveText(["Large"]);
  expect(await stored(page)).not.toContain("Small");
  await kept(page, 0).click();
  await expectMean(page, "classic --jumps 2:23 --players 2");
  await expect(page.locator("#picture")).toContainText("Large");
});

test("a link that is opened twice is one board, and Undo goes back to the board before", async ({
  page,
}) => {
  await enter(page, "name", "First");
  await openWith(page, { labels: { 5: "Hop" } });
  await expect(page.locator("#label-list li")).toHaveCount(1);
  await press(page, "Undo");
  await expect(page).toHaveURL(/#v3/);
  await enter(page, "name", "First again");
  await openWith(page, { labels: { 5: "Hop" } });
  await expect(page.locator("#label-list li")).toHaveCount(1);
  await expectMine(page, ["First again", "Classic"]);
});

test("two tabs do not overwrite each other", async ({ page, host }) => {
  await enter(page, "name", "Shared");
  const tab = await newTab(page, host);
  await enter(tab, "name", "Theirs");
  // To look around in an older copy is no change.
  await view(page, "Play");
  await view(page, "Edit");
  await expectMine(tab, ["Theirs"]);
  await press(tab, "Close");

  await drag(page, 2, 23);
  await expect(page.locator("#notices")).toContainText("another tab");
  await enter(tab, "label", "Hop");
  await expectMine(page, ["Theirs", "Shared"]);
  for (const one of [page, tab]) await one.reload();
  await expectMean(page, "classic --jumps 2:23 --players 2");
  await expectMean(tab, "classic --players 2");
  await expect(tab.locator("#label")).toHaveValue("Hop");
});

test("an older copy of a game does not take the place of a newer one", async ({ page, host }) => {
  await startGame(page);
  await replay(page, "3", "Go to their end");
  await expectStep(page, 1, 1);
  const tab = await newTab(page, host);
  await press(page, "New board");
  await replay(tab, "3 4 5", "Go to their end");
  await expectStep(tab, 3, 3);
  await press(page, "Undo that, and go back to it");
  await expectStep(page, 1, 1);
  await press(page, "Open");
  await expect(page.locator("#my-boards .note")).toHaveText([/at roll 1/, /at roll 3/]);
});

test("a board that one tab opens twice stays one, and once deleted is gone", async ({
  page,
  host,
}) => {
  await enter(page, "name", "Alpha");
  await press(page, "New board");
  await expectMine(page, ["Alpha"]);
  await kept(page, 0).click();
  await expect(page.locator("#name")).toHaveValue("Alpha");
  await enter(page, "label", "Hop");
  for (const _ of ["label", "opening", "new board"]) await press(page, "Undo");
  await enter(page, "label", "Skip");
  await expectMine(page, ["Alpha"]);
  await press(page, "Close");

  const tab = await newTab(page, host);
  await expectMine(tab, ["Alpha"]);
  agree(tab);
  await press(tab, "Delete Alpha");
  await view(page, "Simulate");
  expect(await stored(page)).not.toContain("Alpha");
  await expect((await newTab(page, host)).locator("#name")).toHaveValue("Classic");
});

/** Whether the page has the browser ask before it closes. */
const asksToStay = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("full storage is told at once, with a file, until there is room @chromium", async ({
  page,
}) => {
  await enter(page, "name", "Old");
  await enter(page, "label", "A long label. ".repeat(20));
  await preset(page, "Mini");
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`other ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  expect(await asksToStay(page)).toBe(false);
  await enter(page, "name", "New");
  await expect(page.locator("#unkept")).toBeInViewport();
  expect(await asksToStay(page)).toBe(true);
  await press(page, "Save a file");
  expect(await save(page, "TOML")).toMatch(/New\.toml$/);
  await press(page, "Close");

  await expectMine(page, ["New", "Old"]);
  agree(page);
  await press(page, "Delete Old");
  await expect(page.locator("#unkept")).toBeHidden();
  expect(await asksToStay(page)).toBe(false);
  expect(await stored(page)).toContain("New");
});

test("refused storage is told at once, and a reload still keeps the board", async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await page.reload();
  await expect(page.locator("#unkept")).toBeInViewport();
  expect(await asksToStay(page)).toBe(false);
  await drag(page, 2, 23);
  expect(await asksToStay(page)).toBe(true);
  agree(page);
  await page.reload();
  await expectMean(page, "classic --jumps 2:23 --players 2");
  expect(await asksToStay(page)).toBe(true);
});

test("one button forgets everything, in every tab, and nothing of other pages @tour", async ({
  page,
  host,
}) => {
  await expect(page.locator("#forget")).toBeInViewport();
  await page.evaluate(() => localStorage.setItem("theirs", "stays"));
  await enter(page, "name", "Secret");
  const tab = await newTab(page, host);
  await press(page, "Forget everything");
  expect(await stored(page)).toContain("Secret");
  agree(page);
  await press(page, "Forget everything");
  for (const one of [page, tab]) {
    await expect(one.locator("#name")).toHaveValue("Classic");
    await expectOdds(one);
    expect([one.url(), await stored(one)]).toEqual([host.address, '{"theirs":"stays"}']);
  }
});

test("a reload keeps the wishes in Design, and Space then rolls in Play", async ({ page }) => {
  await view(page, "Design");
  const wishes = { "wish-minutes": "25", "wish-players": "5", "wish-size": "64" };
  for (const [id, value] of Object.entries(wishes)) await enter(page, id, value);
  await page.reload();
  for (const [id, value] of Object.entries(wishes)) {
    await expect(page.locator(`#${id}`)).toHaveValue(value);
  }
  await startGame(page);
  await page.reload();
  await expect(page.locator("#roll")).toHaveAttribute("aria-disabled", "false");
  await page.keyboard.press("Space");
  await expectStep(page, 1, 1);
});
