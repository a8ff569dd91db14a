// Choosing seats by section and row, for a keyboard or a screen reader.
import { seatKind } from "./index-plan.js";
import { el, fill, setText } from "./view.js";

// stateOf and onSeat are the map's. refresh() follows the states, and leaves the focus alone.
export function openLists(plan, { stateOf, onSeat, priceOf }) {
  const sections = el("select", { onchange: listRows },
    plan.sections.map(({ name }) => el("option", name || "Seats")));
  const rows = el("select", { onchange: listSeats });
  const seats = el("div.seat-list");
  const section = () => plan.sections[sections.selectedIndex];
  const freeIn = (row) => row.seats.filter((seat) => stateOf(seat) !== "taken").length;
  let boxes = [];

  function listRows() {
    fill(rows, section().rows.map(() => el("option")));
    rows.selectedIndex = Math.max(section().rows.findIndex(freeIn), 0);
    listSeats();
  }

  function listSeats() {
    boxes = section().rows[rows.selectedIndex].seats.map((seat) => (
      { seat, box: el("input", { type: "checkbox", onchange: () => onSeat(seat) }) }));
    fill(seats, boxes.map(({ seat, box }) => el("label", box,
      el("span", `Seat ${plan.number[seat]} `,
        el("span.hint", [priceOf(seat), seatKind(plan, seat)].filter(Boolean).join(", "))))));
    refresh();
  }

  function refresh() {
    section().rows.forEach((row, i) => {
      setText(rows.options[i], `${row.label || i + 1} (${freeIn(row) || "none"} free)`);
    });
    for (const { seat, box } of boxes) {
      box.checked = stateOf(seat) === "picked";
      box.disabled = stateOf(seat) === "taken";
    }
  }

  listRows();
  return {
    refresh,
    node: el("div.stack.tight",
      el("label.row", { hidden: plan.sections.length < 2 }, "Section", sections),
      el("label.row", "Row", rows),
      el("fieldset", el("legend", "Seats"), seats)),
  };
}
