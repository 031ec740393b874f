// A class on the course's page, from its download to the gradebook.

import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "@playwright/test";
import {
  check,
  comeBack,
  ENDLESS,
  GRADE,
  inMove,
  mark,
  open,
  PLAIN,
  SLOW,
  solution,
  write,
  zipClass,
} from "./courses.js";
import { drop, press, save, stored, test, view } from "./fixtures.js";
import { LADDERS } from "./hosts.js";

const EXPORT = `Student,ID,SIS Login ID,Section,PA0 (880),PA1 (881)\r
    Points Possible,,,,10.00,20.00\r
"Lee, Ann",17,ann,A,9.00,3.00\r
"Ray, Bob",18,bob,A,9.00,\r
"<b>Du</b>, Cy",19,cy,A,9.00,\r
`;

test("every sample gets the table and the words that the command gives @site", async ({
  page,
  host,
}) => {
  const samples = readdirSync(`${GRADE}/samples`).filter((name) => name.endsWith(".txt"));
  const zip = zipClass({
    ...Object.fromEntries(samples.map((name) => [name, readFileSync(`${GRADE}/samples/${name}`)])),
    chatty: solution("chatty"),
    clever: solution("clever"),
    "=<img src=x>": inMove("raise OSError('<img src=x>')"),
  });
  await open(page, host);
  await mark(page, zip);
  await expect(page.locator("#class-state")).toContainText("of 21 submissions passed", SLOW);
  await expect(page.locator("#rows tr").first()).toContainText("=<img src=x>");
  await expect(page.locator("#mistakes")).toContainText("The docstring has no date");

  const [table, folder] = [write("ours.csv", ""), test.info().outputPath("ours")];
  spawnSync(LADDERS, ["grade", "class.zip", "-o", table, "--feedback", folder], {
    cwd: dirname(zip),
  });
  expect(readFileSync(await save(page, "Download grades.csv"), "utf8")).toBe(
    readFileSync(table, "utf8"),
  );
  const theirs = test.info().outputPath("theirs");
  execFileSync("python3", [
    "-m",
    "zipfile",
    "-e",
    await save(page, "Download the feedback"),
    theirs,
  ]);
  const contents = (place) =>
    readdirSync(place).map((name) => [name, readFileSync(`${place}/${name}`, "utf8")]);
  expect(contents(theirs)).toEqual(contents(folder));
});

test("a class's zip goes to Mark a class, wherever it is dropped @site", async ({ page, host }) => {
  const zip = readFileSync(zipClass({ ann: PLAIN, bob: "" }));
  for (const name of ["Set up a course", "Check a file"]) {
    await comeBack(page, host);
    await view(page, name);
    await drop(page, { "class.zip": zip });
    await expect(page.locator("#marks")).toBeVisible(SLOW);
    await expect(page.locator("#rows tr")).toHaveCount(2);
  }
});

test("Stop keeps the students that are done @site", async ({ page, host }) => {
  await open(page, host, "seconds = 100");
  await mark(page, zipClass({ ann: PLAIN, bob: ENDLESS, cy: PLAIN }));
  await expect(page.locator("#class-state")).toHaveText("Marking 2 of 3…", SLOW);
  await press(page, "Stop");
  await expect(page.locator("#class-state")).toContainText("Stopped after 1 of 3");
  await expect(page.locator("#rows td")).toHaveText(["ann", "100/100", ""]);
  expect(readFileSync(await save(page, "Download grades.csv"), "utf8")).toMatch(
    /,ann,marked,,\r\n.*,bob,not marked,,\r\n.*,cy,not marked,,\r\n$/,
  );
  expect(await check(page, PLAIN)).toContain("Score: 100 of 100");
});

test("Stop holds before a student's code has begun to run @site", async ({ page, host }) => {
  await open(page, host, "seconds = 100");
  const zip = zipClass({ ann: ENDLESS });
  await page.evaluate(() => {
    const state = document.getElementById("class-state");
    const stop = () => document.getElementById("stop-class").click();
    new MutationObserver(() => state.textContent.startsWith("Marking") && setTimeout(stop)).observe(
      state,
      { childList: true },
    );
  });
  // First Python is still starting. Then it is ready, and the checker is reading the file.
  for (const _ of ["starting", "ready"]) {
    await mark(page, zip);
    await expect(page.locator("#class-state")).toContainText("Stopped after 0 of 1", SLOW);
  }
});

test("a gradebook is filled in, whether it comes before the class or after @site", async ({
  page,
  host,
}) => {
  await open(page, host);
  await view(page, "Mark a class");
  await drop(page, { "other.csv": EXPORT.replace("ann", "eve").replace("bob", "joe") });
  await expect(page.locator("#gradebook-name")).toHaveText("other.csv");
  await mark(page, zipClass({ ann: PLAIN, bob: PLAIN.replace("size + 1", "size") }));
  await expect(page.locator("#faults")).toContainText("has 0 of the 2 students");
  await expect(page.locator("#class-state")).toHaveText("Nothing has been marked.");

  await page.locator("#gradebook-file").setInputFiles(write("export.csv", EXPORT));
  await expect(page.locator("#rows tr")).toHaveCount(2, SLOW);
  await expect(page.locator("#save-upload")).toBeHidden();
  await page.locator("#column").selectOption("PA1 (881)");
  await expect(page.locator("#filled")).toContainText(
    /scaled from 100 to its 20.*ann: 3.00 to 20/s,
  );
  await expect(page.locator("#class-state")).toContainText("Missing: <b>Du</b>, Cy.");
  expect(readFileSync(await save(page, "Download the copy to import"), "utf8")).toBe(
    EXPORT.replace("3.00", "20").replace("bob,A,9.00,", "$&16"),
  );
  expect(await stored(page)).not.toContain("Ann");

  await press(page, "Do without it");
  await expect(page.locator("#rows tr")).toHaveCount(2);
  await expect(page.locator("#save-upload")).toBeHidden();
});

test("a layout in doubt waits for the teacher's choice @site", async ({ page, host }) => {
  await open(page, host);
  write("class/notes.txt", "");
  await mark(page, zipClass({ "a/ann": PLAIN, "a/bob": PLAIN, "b/cy": "" }, "hw1.py"));
  await expect(page.locator("#readings button")).toHaveText([
    "2 students: a, b",
    "3 students: ann, bob, cy",
  ]);
  await press(page, "3 students: ann, bob, cy");
  await expect(page.locator("#class-state")).toContainText("Identical files: ann; bob.", SLOW);
  await expect(page.locator("#layout")).toContainText(/3 students.*Left out.*notes.txt/s);
  await expect(page.locator("#doubt")).toBeHidden();
});

test("a student's notebook is checked @site", async ({ page, host }) => {
  await open(page, host);
  const notebook = JSON.stringify({ cells: [{ cell_type: "code", source: PLAIN }] });
  await drop(page, { "mine.ipynb": notebook });
  await expect(page.locator("#score")).toHaveText("Score: 100 of 100", SLOW);
  await expect(page.locator("#code")).toContainText("def make_track");
});
