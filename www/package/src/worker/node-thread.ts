// The script that Node's worker runs.
import { parentPort } from "node:worker_threads";
import { load } from "../node.js";
import { host } from "./host.js";

const receive = host(load, (reply) => parentPort?.postMessage(reply));
parentPort?.on("message", receive);
