// The six uses of the playground. Sequence numbers are those of the OEIS.

import { expect } from "@playwright/test";
import { choose, download, expectTowers, hanoi, open, test } from "./support";

test("define: the controls edit the text, and the rules follow", async ({ page }) => {
  await open(page);
  const editor = page.getByRole("textbox", { name: "The puzzle in TOML" });
  const arrow = page.getByRole("checkbox", { name: "From A to C" });
  await arrow.click();
  await expect(arrow).not.toBeChecked();
  await expect(editor).toContainText('forbid = ["A>C"]');
  await expect(page.locator("#rules")).toContainText("No disk may move from A to C.");
  await page.getByRole("checkbox", { name: "From C to A" }).press("Space");
  await page.getByLabel("Disks", { exact: true }).fill("4");
  await page.keyboard.press("Enter");
  await expectTowers(page, "A: 4 3 2 1; B: empty; C: empty");
  await expect(editor).toContainText("# The default for -n.");
  await choose(page, "Solve");
  // Three pegs in a line take 3^n - 1 moves.
  await expect(page.locator("#solve-result")).toContainText("Optimal: 80 moves");
});

test("define: a reply that comes while a number is being typed does not erase it", async ({ page }) => {
  await open(page);
  const disks = page.getByLabel("Disks", { exact: true });
  await disks.fill("4");
  // This leaves the focus in the box.
  await page.getByRole("checkbox", { name: "From A to C" }).dispatchEvent("click");
  await expect(page.locator("#rules")).toContainText("No disk may move from A to C.");
  await expect(disks).toHaveValue("4");
  await disks.press("Enter");
  await expectTowers(page, "A: 4 3 2 1; B: empty; C: empty");
});

test("define: a move that a shape forbids can be allowed, and pegs can be taken away", async ({ page }) => {
  await open(page, { variant: "four-in-a-row" });
  await page.getByRole("checkbox", { name: "From A to D" }).click();
  await expect(page.getByRole("checkbox", { name: "From A to D" })).toBeChecked();
  await page.getByLabel("Pegs", { exact: true }).fill("3");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("checkbox")).toHaveCount(6);
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(4);
});

test("define: the editor completes, and shows an error at its place", async ({ page }) => {
  await open(page, { text: "disks = 2\n[[rules]]\n" });
  await page.getByRole("textbox", { name: "The puzzle in TOML" }).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("kind = move-g");
  await page.getByRole("option", { name: "move-graph" }).click();
  await page.keyboard.type('\nshape = "lien"');
  await expect(page.getByRole("alert")).toContainText(/Line 4: .*did you mean `line`/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("lien");
});

test("define: a start is arranged by hand", async ({ page }) => {
  await open(page);
  await page.getByRole("button", { name: "Arrange the start" }).click();
  await page.locator('#stage [data-disk="3"]').dragTo(page.getByRole("button", { name: "Peg C" }), { force: true });
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.locator("#editor")).toContainText("start = [[2, 1], [], [3]]");
  await choose(page, "Solve");
  await expect(page.locator("#solve-result")).toContainText("Optimal: 3 moves");
});

test("play: by drag, tap and keys, with a reason, undo, a hint and the distance", async ({ page }) => {
  await open(page, { view: "play", text: "disks = 2" });
  const peg = (name: string) => page.getByRole("button", { name: `Peg ${name}` });
  await expect(page.locator("#game-summary")).toContainText("Left at best: 3 moves");
  await peg("A").dragTo(peg("C"));
  await expectTowers(page, "A: 2; B: empty; C: 1");
  await peg("A").click();
  await peg("C").click();
  await expect(page.locator("#game-prompt")).toHaveText("Refused: disk 2 cannot go on disk 1.");
  await page.getByRole("button", { name: "Undo" }).click();
  await page.keyboard.press("h");
  await expect(page.locator("#game-prompt")).toHaveText("Hint: Move disk 1 from A to B.");
  await page.keyboard.type("1213");
  await expectTowers(page, "A: empty; B: 1; C: 2");
  await page.reload();
  await expect(page.locator("#game-summary")).toContainText("So far: 2 moves. Left at best: 1 move.");
  await page.keyboard.type("23");
  await expect(page.locator("#game-summary")).toHaveText("Solved: 3 moves. That is optimal.");
});

test("solve: the player, the graph, and how the optimum is known", async ({ page }) => {
  await open(page, { view: "solve", variant: "cyclic" });
  await expect(page.locator("#solve-result")).toContainText("Optimal: 21 moves, proved by"); // A005666
  await expect(page.getByRole("img", { name: "The graph of positions" })).toBeVisible();
  await page.getByRole("button", { name: "To the end" }).click();
  await expectTowers(page, "A: empty; B: empty; C: 3 2 1");
});

test("solve: long work shows progress and can be cancelled, and the page goes on", async ({ page }) => {
  await open(page, { view: "solve", text: 'extends = "antwerp"\ndisks = 7' });
  await expect(page.locator("#solve-work")).toContainText("Working for");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator("#solve-work")).toHaveText("Cancelled.");
  await page.getByLabel("Puzzle", { exact: true }).selectOption("classic");
  await expect(page.locator("#solve-result")).toContainText("Optimal: 7 moves");
});

test("solve: too little memory points to the command line", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 1 / 64 }));
  await open(page, { view: "solve", text: 'extends = "bottleneck"\ndisks = 16' });
  await expect(page.locator("#solve-work")).toContainText("command line");
});

test("study: terms, the formula as mathematics, the strategy, and a claim", async ({ page }) => {
  await open(page, { view: "study", variant: "adjacent" });
  await expect(page.locator("#terms tr").last()).toContainText(String(3 ** 12 - 1));
  await expect(page.locator("#plot circle")).toHaveCount(12);
  await expect(page.locator("#formula")).toContainText("Proved for every n.");
  await expect(page.locator("#formula math").first()).toContainText("3n−1");
  await expect(page.locator("#strategy-text")).toContainText("def ");
  for (const [claim, said] of [["2^n", /refuted/], ["3^n - 1", /holds/], ["T(1) = 2; T(n) = 3T(n-1) + 2", /holds/], ["T(0)=0, T(n+1)=3T(n)+2", /holds/]] as const) {
    await page.getByLabel("Test your own formula").fill(claim);
    await page.keyboard.press("Enter");
    await expect(page.locator("#claim-result p").first()).toHaveText(said);
    await expect(page.locator("#claim-result")).toContainText(claim);
  }
});

test("grade: a pasted list and a dropped file are played up to their fault", async ({ page }) => {
  await open(page, { view: "grade" });
  await page.getByLabel("A list of moves", { exact: true }).fill("A -> C\nA -> B\nA -> B");
  await expect(page.locator("#grade-result")).toContainText("illegal");
  await expect(page.locator("#caption")).toContainText("3 · Illegal: disk 3 cannot go on disk 2");
  await expectTowers(page, "A: 3; B: 2; C: 1");
  const bytes = [...Buffer.from(`\ufeff${hanoi("solve").stdout}`, "utf16le")];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "out.txt"));
    return transfer;
  }, bytes);
  await page.dispatchEvent("#answer", "drop", { dataTransfer });
  await expect(page.locator("#grade-result")).toContainText("optimal: 7 moves");
});

test("share: a link opens the same view elsewhere, and each download is the binary's", async ({ page, context }) => {
  await open(page, { variant: "four-peg" });
  await page.getByRole("checkbox", { name: "From A to D" }).click();
  await expect(page.locator("#rules")).toContainText("from A to D");
  await choose(page, "Solve");
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.locator("#rules")).toContainText("from A to D");
  await expect(other.locator("#solve-result")).toContainText("Optimal");

  const puzzle = await download(page, "Download the puzzle");
  expect((await download(page, "Download the moves")).text).toBe(hanoi("solve", puzzle.path).stdout);
  expect((await download(page, "Download a picture")).text).toContain("<svg");
  expect(hanoi("audit", (await download(page, "Download a certificate")).path).status).toBe(0);
  await page.goBack();
  await expect(page.getByRole("tab", { name: "Define" })).toHaveAttribute("aria-selected", "true");
});
