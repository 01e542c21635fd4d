// A box that both the user and the page write in.

import { byId } from "./elements";

/** The engine's replies come at any time, and must not erase what has been typed and not yet taken. */
export class TypedBox {
  readonly element: HTMLInputElement | HTMLTextAreaElement;
  private isTyping = false;

  constructor(id: string) {
    this.element = byId<HTMLInputElement | HTMLTextAreaElement>(id);
    this.element.addEventListener("input", () => (this.isTyping = true));
    this.element.addEventListener("blur", () => (this.isTyping = false));
  }

  take(): string {
    this.isTyping = false;
    return this.element.value;
  }

  show(value: string | number): void {
    if (!this.isTyping) this.element.value = String(value);
  }
}
