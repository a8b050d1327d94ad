// Starts the engine's wasm. Requests that arrive meanwhile wait, in order.
import start, { receive } from "./seat-worker.js";

// A trap or a failed start would end here unseen. As an error it reaches the page.
addEventListener("unhandledrejection", (event) => reportError(event.reason));

const started = start();
addEventListener("message", async (event) => {
  await started;
  receive(event.data);
});
