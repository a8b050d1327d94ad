#!/usr/bin/env bash
# Prints the path of the browser for tests and benchmarks: $CHROMIUM, or else an installed one.

if [ -n "${CHROMIUM:-}" ]; then
  command -v "$CHROMIUM" && exit
  echo "CHROMIUM is set to $CHROMIUM, which is not a program." >&2
  exit 1
fi

for candidate in chromium chromium-browser google-chrome google-chrome-stable \
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" \
  "/Applications/Chromium.app/Contents/MacOS/Chromium"; do
  command -v "$candidate" && exit
done
echo "Found neither Chromium nor Chrome. Install one, or set CHROMIUM to its path." >&2
exit 1
