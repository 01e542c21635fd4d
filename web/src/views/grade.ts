// Grade: a list of moves is judged, and played up to its fault.

import type { Board } from "../board";
import { byId, debounced, verdict } from "../elements";
import type { Overview } from "../engine/jobs";
import type { Session, View } from "../session";
import { TypedBox } from "../typed-box";
import { USUAL_LIMITS, Work } from "../work";

/** A text box with more than this makes the page slow. */
const MAX_FILE_MEBIBYTES = 2;

/** PowerShell saves a program's output as UTF-16, with a byte-order mark. */
function decoded(bytes: Uint8Array): string {
  const encoding = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[256 * bytes[0] + bytes[1]];
  return new TextDecoder(encoding).decode(bytes);
}

export class GradeView implements View {
  private readonly work = new Work("grade-work");
  private readonly box = new TypedBox("answer");
  private puzzle: Overview | null = null;

  constructor(private readonly session: Session, private readonly board: Board) {
    this.box.element.addEventListener("input", debounced(250, () => this.takeAnswer()));
    const picker = byId<HTMLInputElement>("answer-file");
    picker.addEventListener("change", () => void this.read(picker.files?.[0]));
    document.addEventListener("dragover", (event) => this.puzzle && event.preventDefault());
    document.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!this.puzzle || !file) return;
      event.preventDefault();
      void this.read(file);
    });
  }

  open(puzzle: Overview): void {
    this.puzzle = puzzle;
    this.box.show(this.session.state.answer);
    void this.grade();
  }

  close(): void {
    this.puzzle = null;
    this.work.drop();
    byId("grade-result").replaceChildren();
  }

  private async read(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > MAX_FILE_MEBIBYTES << 20) {
      return this.work.say(`That file has more than ${MAX_FILE_MEBIBYTES} MiB. The command line, \`hanoi check\`, grades any length.`, true);
    }
    this.box.element.value = decoded(new Uint8Array(await file.arrayBuffer()));
    this.takeAnswer();
  }

  private takeAnswer(): void {
    this.session.update({ answer: this.box.take() });
    void this.grade();
  }

  private async grade(): Promise<void> {
    if (!this.puzzle) return;
    const text = this.session.state.answer;
    this.board.still(this.puzzle.start);
    byId("grade-result").replaceChildren();
    if (!text.trim()) return this.work.drop();
    const family = { variant: this.session.request.variant };
    const reply = await this.work.run("check", { family, limits: USUAL_LIMITS, answers: { text }, player: true });
    if (!reply) return;
    const [{ grade, lines }] = reply.report;
    byId("grade-result").append(verdict(lines, grade.verdict === "optimal"));
    if (grade.player) this.board.play(grade.player);
  }
}
