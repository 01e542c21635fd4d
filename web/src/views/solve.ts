// Solve: the optimum, how it is known, and its moves in the player.

import type { Board } from "../board";
import { byId, verdict } from "../elements";
import { NEEDS_COMMAND_LINE } from "../engine/engine";
import type { Overview, SolveRequest } from "../engine/jobs";
import type { Session, View } from "../session";
import { USUAL_LIMITS, Work } from "../work";

export class SolveView implements View {
  private readonly work = new Work("solve-work");

  constructor(private readonly session: Session, private readonly board: Board) {
    byId("prove").addEventListener("click", () => void this.solve({ prove: true }));
  }

  open(puzzle: Overview): void {
    this.board.still(puzzle.start);
    void this.solve({ limits: USUAL_LIMITS });
  }

  close(): void {
    this.work.drop();
    byId("solve-result").replaceChildren();
  }

  private async solve(search: SolveRequest["search"]): Promise<void> {
    byId("prove").hidden = true;
    const reply = await this.work.run("solution", { puzzle: this.session.request, search });
    if (!reply) return;
    const { report, lines, player, lacks_room: lacksRoom } = reply;
    byId("solve-result").replaceChildren(verdict(lines, report.status === "optimal"));
    byId("prove").hidden = lacksRoom || report.status === "optimal" || report.status === "unsolvable";
    if (lacksRoom) this.work.say(NEEDS_COMMAND_LINE, true);
    if (player) this.board.play(player);
  }
}
