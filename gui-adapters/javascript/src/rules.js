import "./folder.js";

export * from "./game.js";
