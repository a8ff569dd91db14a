// A hall's layout, unpacked into flat arrays by seat, and the snapshot of what is free.

export function readPlan(layout) {
  const count = layout.seat_count;
  const plan = {
    hall: layout.hall,
    stage: layout.plan.stage,
    categories: layout.plan.categories,
    sections: layout.plan.sections.map((name) => (
      { name, rows: [], left: Infinity, right: 0, top: Infinity, bottom: 0 })),
    wheelchair: new Set(layout.wheelchair),
    companion: new Set(layout.companion),
    count,
    x: new Int32Array(count),
    y: new Int32Array(count),
    category: new Int16Array(count),
    number: new Array(count),
    row: new Array(count),
  };
  let seat = 0;
  for (const [index, label, ...runs] of layout.plan.rows) {
    const section = plan.sections[index];
    const row = { section, label, first: seat };
    for (const [length, x, y, prefix, number, category = 0, dx = 1, dy = 0, step = 1] of runs) {
      for (let k = 0; k < length; k++, seat++) {
        plan.x[seat] = x + k * dx;
        plan.y[seat] = y + k * dy;
        plan.category[seat] = category;
        plan.number[seat] = number < 0 ? prefix : prefix + (number + k * step);
        plan.row[seat] = row;
        section.left = Math.min(section.left, plan.x[seat]);
        section.right = Math.max(section.right, plan.x[seat] + 1);
        section.top = Math.min(section.top, plan.y[seat]);
        section.bottom = Math.max(section.bottom, plan.y[seat] + 1);
      }
    }
    row.seats = Array.from({ length: seat - row.first }, (_, k) => row.first + k);
    section.rows.push(row);
  }
  const [x, y, width, height] = plan.stage;
  const ends = (side, ofStage) => [ofStage, ...plan.sections.map((section) => section[side])];
  plan.left = Math.min(...ends("left", x));
  plan.top = Math.min(...ends("top", y));
  plan.width = Math.max(...ends("right", x + width)) - plan.left;
  plan.height = Math.max(...ends("bottom", y + height)) - plan.top;
  return plan;
}

// Gives a test of whether a seat is on open sale.
export function readFree(snapshot) {
  const bits = atob(snapshot.free);
  return (seat) => Boolean((bits.charCodeAt(seat >> 3) >> (seat & 7)) & 1);
}

export function seatKind(plan, seat) {
  if (plan.wheelchair.has(seat)) return "wheelchair space";
  return plan.companion.has(seat) ? "companion seat" : "";
}

export function seatName(plan, seat) {
  const { section, label } = plan.row[seat];
  const kind = seatKind(plan, seat);
  const name = [section.name, label && `row ${label}`, `seat ${plan.number[seat]}`,
    kind && `(${kind})`].filter(Boolean).join(" ");
  return name[0].toUpperCase() + name.slice(1);
}
