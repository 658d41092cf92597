// Picking sticks up and putting them down, by pointer or by keyboard.
// It knows where things lie, and nothing of what they mean.

const REACH = 60; // in the picture's units, where a stick is about 100 long
const SNAP = 80;
const DRAG = 12;

export function setTable(svg, onMove) {
  const [sticks, slots] = [".stick", ".slot"].map((role) => [...svg.querySelectorAll(role)]);
  const homes = new Map([...sticks, ...slots].map((part) => [part, poseOf(part)]));
  let held = null;
  let pressed = null;
  let waiting = false;

  const offered = () => (held ? slots : sticks);

  function offer(part) {
    for (const other of homes.keys()) other.tabIndex = other === part ? 0 : -1;
  }

  function place(stick, pose) {
    stick.setAttribute("transform", `translate(${pose.x} ${pose.y}) rotate(${pose.angle})`);
  }

  function hold(stick) {
    if (held) place(held, homes.get(held));
    held?.classList.remove("held");
    offer(stick ? nearest(slots, homes.get(stick), Infinity) : (held ?? sticks[0]));
    held = stick;
    held?.classList.add("held");
    svg.classList.toggle("holding", Boolean(held));
  }

  function drop(slot) {
    waiting = true;
    place(held, homes.get(slot));
    onMove(held.dataset.spot, slot.dataset.spot);
  }

  // Measured to the stick's length, so that either arm of a + can be taken by its end.
  function nearest(parts, point, reach, length = 0) {
    const distance = (part) => {
      const { x, y, angle } = homes.get(part);
      const local = new DOMMatrix().rotate(-angle).transformPoint({ x: point.x - x, y: point.y - y });
      return Math.hypot(Math.max(Math.abs(local.x) - length, 0), local.y);
    };
    const best = parts.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    return distance(best) <= reach ? best : null;
  }

  function pointAt(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  }

  svg.addEventListener("pointerdown", (event) => {
    if (waiting || event.button) return;
    const point = pointAt(event);
    const part = nearest(held ? [...slots, ...sticks] : sticks, point, REACH, 36);
    if (slots.includes(part)) return drop(part);
    pressed = part && { point, again: part === held, dragged: false };
    hold(part);
    svg.setPointerCapture(event.pointerId);
  });

  svg.addEventListener("pointermove", (event) => {
    if (!pressed) return;
    const point = pointAt(event);
    pressed.dragged ||= Math.hypot(point.x - pressed.point.x, point.y - pressed.point.y) > DRAG;
    if (!pressed.dragged) return;
    const under = nearest([...slots, held], point, SNAP);
    place(held, { x: point.x, y: point.y, angle: homes.get(under ?? held).angle });
    for (const slot of slots) slot.classList.toggle("near", slot === under);
  });

  svg.addEventListener("pointerup", (event) => {
    if (!pressed) return;
    const under = pressed.dragged && nearest([...slots, held], pointAt(event), SNAP);
    if (under && under !== held) drop(under);
    else if (pressed.dragged || pressed.again) hold(null);
    pressed = null;
  });

  svg.addEventListener("pointercancel", () => {
    pressed = null;
    hold(null);
  });

  // A screen reader clicks the part itself, with no pointer events before.
  svg.addEventListener("click", (event) => {
    if (!event.detail) choose(event.target.closest("[data-spot]"));
  });

  function choose(part) {
    if (waiting || !part) return;
    if (slots.includes(part)) return held && drop(part);
    hold(part);
    svg.querySelector("[tabindex='0']").focus();
  }

  svg.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (step) {
      const order = offered().toSorted((a, b) => a.dataset.spot.localeCompare(b.dataset.spot));
      offer(order.at((order.indexOf(event.target) + step) % order.length));
    } else if (event.key === "Enter" || event.key === " ") {
      choose(event.target);
    } else if (event.key === "Escape") {
      hold(null);
    } else {
      return;
    }
    event.preventDefault();
    svg.querySelector("[tabindex='0']").focus();
  });

  offer(sticks[0]);
}

function poseOf(part) {
  const { a, b, e, f } = part.transform.baseVal.consolidate().matrix;
  return { x: e, y: f, angle: (Math.atan2(b, a) * 180) / Math.PI };
}
