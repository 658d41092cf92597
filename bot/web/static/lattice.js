// A figure on the table. Its sticks lie where the server drew their slots, on any screen.

export function plan(board, filled) {
  const poses = new Map();
  for (const slot of board.querySelectorAll(".slot")) {
    const { a, b, e, f } = slot.transform.baseVal.consolidate().matrix;
    poses.set(slot.dataset.spot, { x: e, y: f, angle: (Math.atan2(b, a) * 180) / Math.PI });
  }
  const empty = [...poses.keys()].filter((spot) => !filled.includes(spot));
  return {
    poseOf: (spot) => poses.get(spot),
    lifted: (spot) => spot,
    doubtOfLifting: () => 0,
    targets: (held) => empty.map((to) => ({ from: held, to, doubt: 0, ...poses.get(to) })),
    shifts: () => ({}),
    isShown: () => true,
    isOutlined: () => false,
  };
}
