import "./folder.js";

export * from "./core.js";
