// The seat map under a thumb or a mouse. Dragging pans, pinching zooms, and a tap picks a seat once
// seats are large enough to hit; until then it zooms in on the spot.
import { drawPlan } from "./index-draw.js";

const LEAST_TAPPED_CELL = 24;
const THUMB_CELL = 36;
const LARGEST_CELL = 56;
const WIDEST_UNZOOMED = 12; // cells that can be tapped on a phone
const MARGIN = 1; // cells, for the labels
const TAP_REACH = 0.8; // cells
const TAP_SLACK = 8; // pixels

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function seatNear(plan, x, y, reach) {
  let nearest = -1, least = reach ** 2;
  for (let seat = 0; seat < plan.count; seat++) {
    const distance = (plan.x[seat] + 0.5 - x) ** 2 + (plan.y[seat] + 0.5 - y) ** 2;
    if (distance < least) [nearest, least] = [seat, distance];
  }
  return nearest;
}

function watchPointers(canvas, { onMove, onTap }) {
  const pointers = new Map();
  let travel = 0;
  const spot = (event) => {
    const box = canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    travel = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, spot(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const from = grip();
    pointers.set(event.pointerId, spot(event));
    const to = grip();
    travel += Math.hypot(to.x - from.x, to.y - from.y);
    onMove(from, to, to.span / from.span);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travel < TAP_SLACK) onTap(spot(event));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  // Else the browser starts a fling of its own, and spends the next tap on stopping it.
  canvas.addEventListener("touchmove", (event) => {
    if (event.cancelable && (pointers.size > 1 || canvas.matches(".zoomed"))) event.preventDefault();
  }, { passive: false });
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    onMove(spot(event), spot(event), Math.exp(-clamp(event.deltaY, -30, 30) / 100));
  }, { passive: false });
}

// tintOf is as for drawPlan(). onView(canPick, middleSeat) hears of each change of the view.
export function openMap(canvas, plan, { tintOf, onSeat, onView }) {
  const wide = plan.width + 2 * MARGIN, high = plan.height + 2 * MARGIN;
  const view = { x: 0, y: 0, cell: 0, width: 0, height: 0 };
  let frame = 0;

  const wholeCell = () => Math.min(view.width / wide, view.height / high, LARGEST_CELL);
  const keepInside = (at, room, start, size) => (
    room >= size ? start + (size - room) / 2 : clamp(at, start, start + size - room));

  function draw() {
    frame = frame || requestAnimationFrame(() => {
      frame = 0;
      if (view.width) drawPlan(canvas, plan, view, tintOf);
    });
  }

  // Brings the cell under `from` to `to`.
  function move(from, to, factor) {
    const before = view.cell;
    view.cell = clamp(before * factor, wholeCell(), LARGEST_CELL);
    view.x = keepInside(view.x + from.x / before - to.x / view.cell, view.width / view.cell,
      plan.left - MARGIN, wide);
    view.y = keepInside(view.y + from.y / before - to.y / view.cell, view.height / view.cell,
      plan.top - MARGIN, high);
    canvas.classList.toggle("zoomed", view.cell > wholeCell());
    onView(view.cell >= LEAST_TAPPED_CELL,
      seatNear(plan, view.x + view.width / 2 / view.cell, view.y + view.height / 2 / view.cell, Infinity));
    draw();
  }

  const middle = () => ({ x: view.width / 2, y: view.height / 2 });
  const zoom = (factor) => move(middle(), middle(), factor);

  function onTap(at) {
    if (view.cell < LEAST_TAPPED_CELL) {
      move(at, middle(), Math.min(THUMB_CELL / view.cell, 7));
      return;
    }
    const seat = seatNear(plan, view.x + at.x / view.cell, view.y + at.y / view.cell, TAP_REACH);
    if (seat >= 0) onSeat(seat);
  }

  canvas.style.aspectRatio = String(clamp(wide / high, 0.9, plan.width > WIDEST_UNZOOMED ? 1 : 1.3));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  watchPointers(canvas, { onMove: move, onTap });
  new ResizeObserver(() => {
    if (!canvas.clientWidth) return;
    Object.assign(view, { width: canvas.clientWidth, height: canvas.clientHeight });
    view.cell = view.cell || wholeCell();
    zoom(1);
  }).observe(canvas);
  return { draw, zoom };
}
