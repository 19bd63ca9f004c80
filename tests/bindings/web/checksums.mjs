// The recipe of tests/bindings/checksums.c. It refers to nothing outside itself, so a browser can run its text.
export async function checksumLines(sillage, names) {
  const lines = [];
  for (const name of names) {
    let effect, world;
    if (name === "world") {
      world = sillage.createWorld(2);
      world.add("colliders", { rect: [-10, -2, 10, -1] });
      world.add("wind", { velocity: [2, 0] });
      world.update(0);
      effect = await sillage.parseEffect(
        '{"preset": "fountain", "speed": [1, 2], "wind_share": 1, "collide": {"enabled": true}, "simulation_space": "world"}');
    } else {
      effect = await sillage.loadEffect(name);
    }
    const system = sillage.createSystem(effect, { seed: 7, world });
    for (let i = 1; i <= 45; i++) {
      world?.update(i / 60);
      system.moveTo(i / 32, 0).update(i / 60);
    }
    const { positions, uvs, colors } = sillage.draw([system], [32, 0, 0, -32, 320, 240], 0.5);
    let hash = 2166136261;
    for (const { buffer, byteOffset, byteLength } of [positions, uvs, colors]) {
      for (const word of new Uint32Array(buffer, byteOffset, byteLength / 4)) hash = Math.imul(hash ^ word, 16777619) >>> 0;
    }
    lines.push(`${name} ${system.checksum} ${hash.toString(16).padStart(8, "0")}`);
  }
  return lines;
}
