// Shortcuts, bound to the key's place on the keyboard so that they work under any layout.

const OWN_KEYS = "input:not([type=checkbox]), textarea, select, dialog";
const PRESSABLE = "a, button, summary, input";

/** Safari ends a composition before it reports the Enter that ended it, which then has only the key code 229. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** The name of a key press: "KeyZ", "Shift+Digit1", "Ctrl+KeyZ". The number pad counts as the main keys. */
export function chordOf(event) {
  const code = event.code.replace(/^Numpad(\d)$/, "Digit$1").replace("NumpadEnter", "Enter");
  const modifiers = [(event.ctrlKey || event.metaKey) && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift"];
  return [...modifiers.filter(Boolean), code].join("+");
}

/** Run `bindings[chord]` on each press outside fields and dialogs. Only the arrows repeat when held. */
export function bindKeys(bindings) {
  document.addEventListener("keydown", (event) => {
    const chord = chordOf(event);
    if (!bindings[chord] || event.isComposing || event.target.closest(OWN_KEYS)) return;
    if (["Enter", "Space"].includes(chord) && event.target.closest(PRESSABLE)) return;
    event.preventDefault();
    if (!event.repeat || event.code.startsWith("Arrow")) bindings[chord]();
  });
  // A control with data-key does what its key does, and leaves the focus where it is.
  document.addEventListener("mousedown", (event) => event.target.closest("[data-key]") && event.preventDefault());
  document.addEventListener("click", (event) => bindings[event.target.closest("[data-key]")?.dataset.key]?.());
}
