// Lets an input method type into the game. A browser runs one only for a real input, so an unseen
// one has the focus while the game takes text, and hands its ordinary keys on to the canvas.
/* exported listenToComposer */
"use strict";

/**
 * @param {HTMLInputElement} composer
 * @param {HTMLCanvasElement} canvas
 * @param {object} game
 * @param {() => boolean} game.takesText
 * @param {() => {x: number, y: number}} game.cursor
 * @param {(text: string) => void} game.compose shows text that is not yet final
 * @param {(text: string) => void} game.type
 */
function listenToComposer(composer, canvas, game) {
  const KEY_OF_INPUT_METHOD = 229;

  function moveFocus() {
    if (document.activeElement !== canvas && document.activeElement !== composer) return;
    if (!game.takesText()) return canvas.focus();
    const { x, y } = game.cursor();
    composer.style.left = `${x}px`;
    composer.style.top = `${y}px`;
    composer.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  function handOn(event) {
    if (event.type !== "keyup" && (event.isComposing || event.keyCode === KEY_OF_INPUT_METHOD)) return;
    if (!canvas.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
  }

  function commit() {
    game.compose("");
    if (composer.value) game.type(composer.value);
    composer.value = "";
  }

  composer.addEventListener("keydown", handOn);
  composer.addEventListener("keypress", handOn);
  composer.addEventListener("keyup", handOn);
  composer.addEventListener("compositionupdate", (event) => game.compose(event.data));
  composer.addEventListener("compositionend", commit);
  composer.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || commit());
  // The game opens or closes a field in the frame after the event. A finger has a form of its own.
  const moveFocusSoon = () => requestAnimationFrame(() => requestAnimationFrame(moveFocus));
  canvas.addEventListener("keyup", moveFocusSoon);
  canvas.addEventListener("pointerup", (event) => event.pointerType === "mouse" && moveFocusSoon());
}
