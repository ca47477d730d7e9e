// Usage: node keep.mjs COUNT SIDES KEPT
// Prints each total of the highest dice with its chance, from @yipe/dice.
import { roll } from "@yipe/dice/builder";

const [count, sides, kept] = process.argv.slice(2).map(Number);
const odds = roll(1, sides).keepHighest(count, kept).pmf;
console.log(odds.support().map((total) => `${total} ${odds.pAt(total)}`).join("\n"));
