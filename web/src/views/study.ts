// Study: the formula for every n, the terms as they arrive, and a test of the user's own claim.

import type { Board } from "../board";
import { byId, make, verdict } from "../elements";
import type { Formulas, Overview, Term } from "../engine/jobs";
import { MAX_TERMS } from "../link";
import type { Session, View } from "../session";
import { TypedBox } from "../typed-box";
import { USUAL_LIMITS, Work } from "../work";
import { drawPlot } from "./plot";

const HEADLINES = {
  proved: "Proved for every n.",
  unsolvable: "Proved to have no solution from some size on.",
  guessed: "A guess that fits the first terms. It is not proved.",
  undecided: "No formula is proved here.",
};
const FORMULAS: [keyof Formulas, string][] = [
  ["closed_form", "Closed form"],
  ["recurrence", "Recurrence"],
  ["generating_function", "Generating function"],
];

function howKnown({ status, basis, reason }: Term): string {
  if (status === "optimal") return `proved by ${basis}`;
  return { "upper-bound": "an upper bound only", unsolvable: "no solution", undecided: `undecided: ${reason}` }[status];
}

export class StudyView implements View {
  private readonly formulaWork = new Work("formula-work");
  private readonly termsWork = new Work("terms-work");
  private readonly claimWork = new Work("claim-work");
  private readonly claim = byId<HTMLInputElement>("claim");
  private readonly lastTerm = new TypedBox("last-term");

  constructor(private readonly session: Session, private readonly board: Board) {
    this.claim.addEventListener("input", () => session.update({ claim: this.claim.value }));
    byId("claim-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.testClaim();
    });
    this.lastTerm.element.addEventListener("change", () => {
      session.update({ terms: Math.min(MAX_TERMS, Math.max(1, Math.round(Number(this.lastTerm.take())) || 1)) });
      this.listTerms();
    });
  }

  private get family() {
    return { variant: this.session.request.variant };
  }

  open(puzzle: Overview): void {
    this.board.still(puzzle.start);
    this.claim.value = this.session.state.claim;
    this.listTerms();
    void this.findFormula();
    void this.testClaim();
  }

  close(): void {
    for (const work of [this.formulaWork, this.termsWork, this.claimWork]) work.drop();
    for (const id of ["formula", "claim-result", "terms", "plot"]) byId(id).replaceChildren();
    byId("strategy").hidden = true;
  }

  private listTerms(): void {
    const last = this.session.state.terms;
    const terms: Term[] = [];
    this.lastTerm.show(last);
    byId("terms").replaceChildren();
    drawPlot(terms, last);
    const term = (found: Term) => {
      terms.push(found);
      const cells = [String(found.disks), found.value ?? "–", howKnown(found)];
      byId("terms").append(make("tr", "", ...cells.map((cell) => make("td", "", cell))));
      drawPlot(terms, last);
    };
    void this.termsWork.run("sequence", { family: { ...this.family, disks: [1, last] }, search: { limits: USUAL_LIMITS } }, { term });
  }

  private async findFormula(): Promise<void> {
    const typesetter = import("temml");
    const request = { family: this.family, limits: USUAL_LIMITS, latex: true, strategy: true } as const;
    const reply = await this.formulaWork.run("formula", request);
    if (!reply) return;
    const { report, lines } = reply;
    const list = make("dl", "");
    byId("formula").replaceChildren(verdict([HEADLINES[report.status], ...lines.slice(-1)], report.status === "proved"), list);
    byId("strategy").hidden = !report.strategy;
    byId("strategy-text").textContent = report.strategy ?? "";
    const { default: temml } = await typesetter;
    for (const [field, title] of FORMULAS) {
      const latex = report.latex?.[field];
      if (!latex) continue;
      const formula = Object.assign(make("dd", ""), { tabIndex: 0 });
      // Each equation may begin a line of its own.
      for (const equation of latex.split(/(?<=,)\s*\\quad/)) temml.render(equation.replaceAll("\\frac", "\\dfrac"), formula.appendChild(make("span", "")));
      list.append(make("dt", "", title), formula);
    }
    if (report.growth) list.append(make("dt", "", "Growth with each disk"), make("dd", "", `× ${Number(report.growth.toFixed(6))}`));
  }

  private async testClaim(): Promise<void> {
    const claim = this.session.state.claim.trim();
    byId("claim-result").replaceChildren();
    if (!claim) return this.claimWork.drop();
    const reply = await this.claimWork.run("claim", { family: this.family, search: { limits: USUAL_LIMITS }, claim });
    if (reply) byId("claim-result").append(verdict(reply.lines, reply.holds));
  }
}
