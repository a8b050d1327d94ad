#!/usr/bin/env bash
# ./dev serve [PORT]
source "$(dirname "$0")/environment.sh"
source scripts/prepare-site-build.sh

port_is_busy() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

wanted_port="${1:-8080}"
if ! [[ "$wanted_port" =~ ^[1-9][0-9]{0,4}$ ]] || [ "$wanted_port" -gt 65535 ]; then
  fail "$wanted_port is not a port number."
fi

prepare_site_build

port="$wanted_port"
while port_is_busy "$port"; do port=$((port + 1)); done
if [ "$port" != "$wanted_port" ]; then
  warn "Port $wanted_port is busy, so this uses $port. A browser keeps separate projects for each port."
fi

# Trunk starts serving even after a failed build, which shows as a missing index.html. It has a
# folder of its own, so that a ./dev dist or ./dev test meanwhile does not disturb an open page.
site="target/served-$port"
rm -rf "$site"
mkdir -p "$site"
# In a process group of its own, so that stopping it also stops the compilers that it runs.
set -m
trunk serve --release --port "$port" --dist "$site" </dev/null &
server=$!
set +m
trap 'kill -- "-$server" 2>/dev/null || true; rm -rf "$site"' EXIT
trap 'exit 130' HUP INT TERM

until port_is_busy "$port"; do
  kill -0 "$server" 2>/dev/null || fail "Trunk stopped before it could serve the site."
  sleep 1
done
[ -f "$site/index.html" ] || fail "The build failed; see the messages above."

printf '\nSEAT Lens is at http://127.0.0.1:%s/\nPress Ctrl-C to stop.\n' "$port"
wait "$server"
