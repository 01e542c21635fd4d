// The controls that every view has: the puzzle, its disks and pegs, and the tabs.

import { byId } from "./elements";
import { VIEWS, type ViewName } from "./link";
import type { Session } from "./session";
import { TypedBox } from "./typed-box";

/** The player already has an element called `play`. */
const panelOf = (view: ViewName) => (view === "play" ? "game" : view);

export function offerSettings(session: Session): void {
  const menu = byId<HTMLSelectElement>("variant");
  const edited = new Option("", "");
  menu.append(edited, ...session.catalogue.variants.map(({ name }) => new Option(name, name)));
  menu.addEventListener("change", () => void session.choose(menu.value));
  const [disks, pegs] = (["disks", "pegs"] as const).map((setting) => {
    const box = new TypedBox(setting);
    box.element.addEventListener("change", () => {
      const typed = box.take();
      if (typed === "" || !box.element.reportValidity()) return;
      session.change(setting === "disks" ? { disks: Number(typed) } : { pegs: Number(typed) });
    });
    return box;
  });

  session.onChange(() => {
    const { variant, text } = session.state;
    Object.assign(edited, { text: `${variant}, changed`, hidden: text === null });
    menu.value = text === null ? variant : "";
    if (!session.overview) return;
    disks.show(session.overview.disks);
    pegs.show(session.overview.pegs.length);
  });
}

export function offerTabs(session: Session): void {
  const tabs = VIEWS.map((view) => byId(`${panelOf(view)}-tab`));
  const choose = (index: number) => {
    if (VIEWS[index] === session.state.view) return;
    session.update({ view: VIEWS[index] }, "step");
    session.tell();
  };
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => choose(index));
    tab.addEventListener("keydown", (event) => {
      const next = { ArrowRight: index + 1, ArrowLeft: index + tabs.length - 1, Home: 0, End: tabs.length - 1 }[event.key];
      // After a click the arrow keys are meant for the player.
      if (next === undefined || tab.dataset.wasClicked) return;
      event.preventDefault();
      tabs[next % tabs.length].focus();
      choose(next % tabs.length);
    });
    tab.addEventListener("pointerdown", () => (tab.dataset.wasClicked = "yes"));
    tab.addEventListener("blur", () => delete tab.dataset.wasClicked);
  });
  session.onChange(() => VIEWS.forEach((view, index) => {
    const isChosen = view === session.state.view;
    Object.assign(tabs[index], { ariaSelected: String(isChosen), tabIndex: isChosen ? 0 : -1 });
    byId(panelOf(view)).hidden = !isChosen;
  }));
}
