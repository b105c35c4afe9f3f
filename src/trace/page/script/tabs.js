// Panes that share a place. A tab controls its pane, and the tools that go with that.

import { byId } from "./dom.js";

/** @param {() => void} onChange */
export function connectTabs(onChange) {
  for (const list of document.querySelectorAll("[role=tablist]")) {
    const tabs = [...list.children];
    for (const chosen of tabs) {
      chosen.addEventListener("click", () => {
        for (const tab of tabs) {
          tab.setAttribute("aria-selected", `${tab === chosen}`);
          for (const id of tab.getAttribute("aria-controls")?.split(" ") ?? []) byId(id).hidden = tab !== chosen;
        }
        onChange();
      });
    }
  }
}
