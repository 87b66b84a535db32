#!/usr/bin/env bash
# Builds the engine's files into engine/, beside this script, and the same for bundlers into
# bundled/. It needs Node, Rust's wasm32-unknown-unknown target, and binaryen's wasm-opt.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/tools

if ! command -v wasm-opt >/dev/null; then
    from_conda_forge binaryen binaryen
    PATH=$cache/binaryen/bin:$PATH
fi

out=gui-adapters/javascript/engine
rm -rf $out
mkdir $out
compiled=$target/cross/wasm32-unknown-unknown/wasm/sower.wasm
compile() {
    cargo_for wasm32-unknown-unknown rustc --lib --crate-type cdylib --profile wasm --no-default-features -- "$@"
}

compile "${rules_flags[@]}" -C opt-level=s
wasm-opt "$compiled" -o $out/rules.wasm -Os --strip-debug --strip-producers

# The hot code asks to be inlined. Inlining little else makes the module a sixth smaller and no slower,
# where `opt-level=s` would make it four times as slow.
less_inlining=(-C "llvm-args=-inline-threshold=15 -inlinehint-threshold=100 -unroll-runtime=false")
compile "${worker_flags[@]}" "${less_inlining[@]}" -C link-arg=-zstack-size=4194304
# Asyncify lets a search be suspended. It slows every function that might reach `pause`, and would
# count each one that can panic among them, because a panic makes indirect calls.
never_pause='*4core9panicking*,*alloc_error*,*4core3fmt*,*core..fmt..*,*serde*,*drop_in_place*'
never_pause+=',*5sower8notation*,*5sower7records*'
wasm-opt "$compiled" -o $out/sower.wasm \
    --asyncify --pass-arg=asyncify-imports@platform.pause --pass-arg="asyncify-removelist@$never_pause" \
    -O2 --strip-debug --strip-producers
cp src/eval/networks/*.nn src/book/books/*.sowbk $out

from_npm gui-adapters/javascript
node gui-adapters/javascript/build.js
