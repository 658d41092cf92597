// What a finger means by a point on the table. Distances are in the picture's units, in which a
// stick is about 100 long. An unlikely meaning counts as further away than it is.

import { UNUSUAL } from "./offers.js";
import { game, hand } from "./table.js";

const REACH = 60; // to pick a stick up
const SNAP = 85; // to put one down
const ARM = 38; // how much of a stick can be taken hold of, both ways from its middle
const CROSSING = 24; // slots whose middles are this close differ only in their angle
const BY_DOUBT = [0, 6, 20]; // for a slot's doubt, of which the last stands for any more
const ANOTHER_STICK = 26;
const BACK_HOME = 6;

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const costOf = (doubt) => BY_DOUBT[doubt] ?? BY_DOUBT.at(-1);

export function nearest(candidates, cost, most = Infinity) {
  const best = candidates.reduce((a, b) => (cost(b) < cost(a) ? b : a), candidates[0]);
  return best && cost(best) <= most ? best : null;
}

// From a point in a stick's own frame, in which it lies along x with its middle at 0.
export const toLevelStick = ({ x, y }) => Math.hypot(Math.max(Math.abs(x) - ARM, 0), y);

function toStick(spot, point) {
  const { x, y, angle } = game.plan.poseOf(spot);
  const local = new DOMMatrix().rotate(-angle).transformPoint({ x: point.x - x, y: point.y - y });
  return toLevelStick(local);
}

// A stick that cannot be moved, or has been removed, takes the tap and does nothing with it.
export function stickAt(point) {
  const spots = game.task.action === "remove" ? game.task.start : game.filled;
  const spot = nearest(spots, (spot) => toStick(spot, point) + costOf(game.plan.doubtOfLifting(spot)), REACH);
  return game.movable.includes(spot) ? game.plan.lifted(spot) : null;
}

// A target; or the stick's own place, as one whose `to` is its `from`; or null.
export function targetAt(point) {
  const lying = game.filled.map((spot) => ({ from: hand.held, to: spot, ...game.plan.poseOf(spot), isFilled: true }));
  const extra = ({ to, doubt, isFilled }) => (!isFilled ? costOf(doubt) : to === hand.held ? BACK_HOME : ANOTHER_STICK);
  const best = nearest([...game.targets, ...lying], (target) => apart(target, point) + extra(target), SNAP);
  return best?.isFilled && best.to !== hand.held ? null : best;
}

// A tap on another stick lifts that one instead, unless a likely slot lies across it just there.
export function tappedTarget(point) {
  const [target, stick] = [targetAt(point), stickAt(point)];
  if (!target || !stick || isAtHome(target)) return target;
  const nearness = Math.min(...game.filled.filter((spot) => spot !== hand.held).map((spot) => toStick(spot, point)));
  return nearness + (target.doubt ? 0 : CROSSING) < apart(target, point) ? null : target;
}

export const home = () => ({ from: hand.held, to: hand.held, ...game.plan.poseOf(hand.held) });
export const isAtHome = (target) => hand.held && apart(home(), target) < CROSSING;

// The ways in which a stick could be meant to lie at a target. With several, the player is asked.
export function anglesAt(target) {
  const crossing = game.targets.filter((other) => apart(other, target) < CROSSING);
  const least = Math.min(...crossing.map(({ doubt }) => doubt));
  const likeliest = crossing.filter(({ doubt }) => doubt === least);
  if (!isAtHome(target)) return likeliest.length > 1 ? crossing : likeliest;
  // A stick that is put back where it was may be meant to turn there.
  const mayTurn = least <= UNUSUAL || game.plan.mayTurn || !game.task.start.includes(hand.held);
  return [home(), ...(mayTurn ? crossing : [])];
}
