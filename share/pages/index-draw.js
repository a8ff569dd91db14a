// Draws the part of a plan that a view shows. A view's `cell` is in CSS pixels, and its `x` and
// `y` are the cell at the canvas's top left corner.

const LEAST_ROUND_CELL = 10;
const LEAST_LABELLED_CELL = 18;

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

function drawDots(pen, plan, view, seats, stateOf, colour) {
  const { cell } = view;
  const size = cell < 4 ? cell : cell - 1;
  const byState = { taken: [], free: [], picked: [] };
  for (const seat of seats) byState[stateOf(seat)].push(seat);
  for (const [state, some] of Object.entries(byState)) {
    const spread = state === "picked" ? 3 : 0;
    pen.fillStyle = colour(state);
    for (const seat of some) {
      pen.fillRect(plan.x[seat] * cell - spread, plan.y[seat] * cell - spread,
        size + 2 * spread, size + 2 * spread);
    }
  }
}

function drawSeats(pen, plan, view, seats, stateOf, colour) {
  const { cell } = view;
  pen.font = `600 ${Math.round(cell * 0.4)}px system-ui, sans-serif`;
  for (const seat of seats) {
    const state = stateOf(seat), x = plan.x[seat] * cell, y = plan.y[seat] * cell;
    const inset = cell * (state === "taken" ? 0.3 : 0.06), size = cell - 2 * inset;
    pen.fillStyle = colour(state);
    pen.beginPath();
    pen.roundRect(x + inset, y + inset, size, size, size / (state === "picked" ? 2 : 5));
    pen.fill();
    if (state === "taken" || cell < LEAST_LABELLED_CELL) continue;
    const sign = state === "picked" ? "✓" : plan.wheelchair.has(seat) ? "♿\uFE0E" : plan.number[seat];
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
    drawTag(pen, plan.row[seat].label, x, (y + 0.5) * view.cell, 20, colour);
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
    const room = (right - left) * cell;
    if (pen.measureText(name).width > room) continue;
    const y = cell < LEAST_ROUND_CELL ? (top + bottom) / 2 : top - 0.5;
    drawTag(pen, name, (left + right) / 2 * cell, y * cell, room, colour);
  }
}

// stateOf(seat) is "free", "taken" or "picked". The colours are the canvas's --seat-* properties.
export function drawPlan(canvas, plan, view, stateOf) {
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
  (view.cell < LEAST_ROUND_CELL ? drawDots : drawSeats)(pen, plan, view, seats, stateOf, colour);
  if (view.cell >= LEAST_LABELLED_CELL) drawRowLabels(pen, plan, view, seats, colour);
  if (plan.sections.length > 1) drawSectionNames(pen, plan, view, colour);
}
