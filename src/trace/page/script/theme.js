// Light or dark: the system's choice, until the reader makes one, which is remembered.

const THEME_KEY = "backtrail-theme";

/**
 * A browser may refuse storage to a local file. The theme then lasts only as long as the page.
 * @param {() => void} use
 */
function withStorage(use) {
  try {
    use();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function restoreTheme() {
  withStorage(() => {
    const theme = localStorage.getItem(THEME_KEY);
    if (theme) document.documentElement.dataset.theme = theme;
  });
}

export function toggleTheme() {
  const { dataset } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (dataset.theme = (dataset.theme ?? preferred) === "dark" ? "light" : "dark");
  withStorage(() => localStorage.setItem(THEME_KEY, theme));
}
