// Usage: node lines.mjs FILE
// Rolls each line with rpg-dice-roller, and prints it with all its dice.
import { readFileSync } from "node:fs";
import { DiceRoll } from "@dice-roller/rpg-dice-roller";

// Output is buffered, since a write for each line would handicap the peer.
let pending = "";
for (const line of readFileSync(process.argv[2], "utf8").trimEnd().split("\n")) {
  pending += new DiceRoll(line).output + "\n";
  if (pending.length >= 1 << 16) {
    process.stdout.write(pending);
    pending = "";
  }
}
process.stdout.write(pending);
