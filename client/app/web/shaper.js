// Lays out and draws one line of any script in the browser's own fonts, for gfx/web/shaper.c.
/* exported createShaper */
"use strict";

/** @typedef {{text: string, pixels: number, bold: boolean}} Line */

function createShaper() {
  const sheet = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));

  /** @param {Line} line */
  const fontOf = (line) => `${line.bold ? "bold " : ""}${line.pixels}px "DejaVu Sans", Verdana, sans-serif`;

  return {
    /** @param {Line} line */
    width(line) {
      pen.font = fontOf(line);
      return Math.ceil(pen.measureText(line.text).width);
    },

    /**
     * A canvas does not tell where its characters went, but an element does.
     * @param {Line} line
     * @param {number} before UTF-16 units before the cursor
     */
    cursorX(line, before) {
      if (!line.text) return 0;
      const ruler = document.body.appendChild(document.createElement("div"));
      ruler.style.cssText = `position: fixed; visibility: hidden; white-space: pre; font: ${fontOf(line)}`;
      const range = document.createRange();
      range.setStart(ruler.appendChild(document.createTextNode(line.text)), before);
      range.collapse(true);
      const x = (range.getClientRects()[0]?.left ?? 0) - ruler.getBoundingClientRect().left;
      ruler.remove();
      return Math.round(x);
    },

    /**
     * Returns the image's RGBA bytes.
     * @param {Line} line
     * @param {number} rgb
     * @param {{width: number, height: number, x: number, y: number}} image with the baseline's left end
     */
    draw(line, rgb, { width, height, x, y }) {
      sheet.width = width; // which also clears it
      sheet.height = height;
      pen.font = fontOf(line);
      pen.direction = "ltr";
      pen.fillStyle = `#${rgb.toString(16).padStart(6, "0")}`;
      pen.fillText(line.text, x, y);
      return pen.getImageData(0, 0, width, height).data;
    },
  };
}
