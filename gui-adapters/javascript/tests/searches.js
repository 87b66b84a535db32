// The searches that every build must repeat exactly.

import { readFileSync } from "node:fs";

const file = new URL("../../../tests/data/searches.tsv", import.meta.url);

export const SEARCHES = readFileSync(file, "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"))
  .map((line) => {
    const [options, position, depth, expected] = line.split("\t");
    const settings = options.split(" ").map((it) => `setoption name ${it.replace("=", " value ")}`);
    return { commands: [...settings, `position ${position}`, `go depth ${depth}`], expected };
  });

/** The score, the nodes and the move, from the lines of a search. */
export function summary(lines) {
  const [, score, nodes] = /score cp (\S+) .*nodes (\d+)/.exec(lines.at(-2));
  return `${score} ${nodes} ${lines.at(-1).split(" ")[1]}`;
}
