// The script that a browser's worker runs.
import { load } from "../web.js";
import { host } from "./host.js";

const receive = host(load, (reply) => postMessage(reply));
addEventListener("message", ({ data }) => receive(data));
