// Draws the part of a plan that a view shows. A view's `cell` is in CSS pixels, and its `x` and
// `y` are the cell at the canvas's top left corner.

const LEAST_ROUND_CELL = 10;
const LEAST_LABELLED_CELL = 18;
const MOST_SQUEEZE = 0.65;

function visibleSeats(plan, view) {
  const right = view.x + view.width / view.cell, bottom = view.y + view.height / view.cell;
  const seats = [];
  for (let seat = 0; seat < plan.count; seat++) {
    const x = plan.x[seat], y = plan.y[seat];
    if (x + 1 > view.x && x < right && y + 1 > view.y && y < bottom) seats.push(seat);
  }
  return seats;
}

function drawStage(pen, plan, view, colour) {
  const [x, y, width, height, label] = plan.stage;
  const { cell } = view;
  pen.fillStyle = colour("taken");
  pen.fillRect(x * cell, y * cell, width * cell, height * cell);
  pen.fillStyle = colour("text");
  pen.font = "600 12px system-ui, sans-serif";
  pen.fillText(label, (x + width / 2) * cell, (y + height / 2) * cell);
}

// Whole pixels, since blended edges make a pattern that looks like sold seats.
function drawDots(pen, plan, view, seats, tintOf, colour) {
  const { cell } = view;
  const snap = (at, from) => Math.round((at - from) * cell * devicePixelRatio) / devicePixelRatio;
  const byTint = new Map();
  for (const seat of seats) {
    const tint = tintOf(seat);
    if (!byTint.has(tint)) byTint.set(tint, []);
    byTint.get(tint).push(seat);
  }
  for (const tint of [...byTint.keys()].sort((a, b) => (a === "picked") - (b === "picked"))) {
    const spread = tint === "picked" ? 3 : cell < 4 ? 0 : -0.5;
    pen.fillStyle = colour(tint);
    for (const seat of byTint.get(tint)) {
      const x = snap(plan.x[seat], view.x), y = snap(plan.y[seat], view.y);
      pen.fillRect(x + view.x * cell - spread, y + view.y * cell - spread,
        snap(plan.x[seat] + 1, view.x) - x + 2 * spread, snap(plan.y[seat] + 1, view.y) - y + 2 * spread);
    }
  }
}

function drawSeats(pen, plan, view, seats, tintOf, colour) {
  const { cell } = view;
  pen.font = `600 ${Math.round(cell * 0.4)}px system-ui, sans-serif`;
  for (const seat of seats) {
    const tint = tintOf(seat), x = plan.x[seat] * cell, y = plan.y[seat] * cell;
    const inset = cell * (tint === "taken" ? 0.3 : 0.06), size = cell - 2 * inset;
    pen.fillStyle = colour(tint);
    pen.beginPath();
    pen.roundRect(x + inset, y + inset, size, size, size / (tint === "picked" ? 2 : 5));
    pen.fill();
    if (tint === "taken" || cell < LEAST_LABELLED_CELL) continue;
    const sign = tint === "picked" ? "✓" : plan.wheelchair.has(seat) ? "♿\uFE0E" : plan.number[seat];
    pen.fillStyle = colour("label");
    pen.fillText(sign, x + cell / 2, y + cell / 2, size - 2);
  }
}

// A label stays at the canvas's edge while its row runs off it.
function drawRowLabels(pen, plan, view, seats, colour) {
  const leftmost = new Map();
  for (const seat of seats) {
    const other = leftmost.get(plan.y[seat]);
    if (other === undefined || plan.x[seat] < plan.x[other]) leftmost.set(plan.y[seat], seat);
  }
  pen.font = "600 12px system-ui, sans-serif";
  for (const [y, seat] of leftmost) {
    const x = Math.max((plan.x[seat] - 0.5) * view.cell, view.x * view.cell + 10);
    pen.fillStyle = colour("ground");
    pen.fillRect(x - 12, y * view.cell, Math.min(24, 12 + view.cell / 2), view.cell);
    drawTag(pen, plan.row[seat].label, x, (y + 0.5) * view.cell, Math.min(20, view.cell - 6), colour);
  }
}

function drawTag(pen, text, x, y, room, colour) {
  if (!text) return;
  const width = Math.min(pen.measureText(text).width, room);
  pen.fillStyle = colour("ground");
  pen.fillRect(x - width / 2 - 3, y - 8, width + 6, 16);
  pen.fillStyle = colour("text");
  pen.fillText(text, x, y, room);
}

function drawSectionNames(pen, plan, { cell }, colour) {
  pen.font = "600 12px system-ui, sans-serif";
  for (const { name, left, right, top, bottom } of plan.sections) {
    const room = (right - left) * cell - 6;
    if (pen.measureText(name).width * MOST_SQUEEZE > room) continue;
    const y = cell < LEAST_ROUND_CELL ? (top + bottom) / 2 * cell : top * cell - 9;
    drawTag(pen, name, (left + right) / 2 * cell, y, room, colour);
  }
}

// tintOf(seat) is "taken", "picked" or a price band's name. The colours are the canvas's --seat-* properties.
export function drawPlan(canvas, plan, view, tintOf) {
  const style = getComputedStyle(canvas), colours = {};
  const colour = (name) => colours[name] || (colours[name] = style.getPropertyValue(`--seat-${name}`));
  canvas.width = Math.round(view.width * devicePixelRatio);
  canvas.height = Math.round(view.height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(-view.x * view.cell, -view.y * view.cell);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const seats = visibleSeats(plan, view);
  drawStage(pen, plan, view, colour);
  (view.cell < LEAST_ROUND_CELL ? drawDots : drawSeats)(pen, plan, view, seats, tintOf, colour);
  if (view.cell >= LEAST_LABELLED_CELL) drawRowLabels(pen, plan, view, seats, colour);
  if (plan.sections.length > 1) drawSectionNames(pen, plan, view, colour);
}
