// Starts a worker's wasm. Requests that arrive meanwhile wait, in order.
import start, { receive } from "./seat-worker.js";

// Rust's panic hook sees neither a failed start nor a trap, such as running out of memory.
for (const failure of ["error", "unhandledrejection"]) {
  addEventListener(failure, (event) => {
    event.preventDefault();
    postMessage(
      JSON.stringify({ type: "crashed", details: String(event.reason ?? event.message) }),
    );
  });
}

const started = start();
addEventListener("message", async (event) => {
  await started;
  receive(event.data);
});
