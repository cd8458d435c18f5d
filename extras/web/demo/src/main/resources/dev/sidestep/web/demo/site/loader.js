// Downloads the game and starts it. All else is Java.
"use strict";

const TOO_OLD = "The game needs WebAssembly with garbage collection. Update this browser, or try another.";
// A module that declares one empty struct.
const NEEDS_GC = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 3, 1, 0x5f, 0]);
const progress = document.getElementById("progress");

function fail(headline, message) {
  document.getElementById("headline").textContent = headline;
  document.getElementById("message").textContent = message;
  document.getElementById("menu").hidden = false;
  document.getElementById("form").hidden = true;
  progress.hidden = true;
}

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error("the server answered " + response.status);
  }
  // The browser counts bytes after it has unpacked them.
  const total = Number(response.headers.get("X-Uncompressed-Length"));
  const reader = response.body.getReader();
  const chunks = [];
  let received = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    received += chunk.value.length;
    if (total > 0) {
      progress.value = received / total;
    }
  }
  return new Blob(chunks).arrayBuffer();
}

async function start() {
  if (!window.WebAssembly || !WebAssembly.validate(NEEDS_GC)) {
    fail("This browser is too old", TOO_OLD);
    return;
  }
  try {
    const game = await TeaVM.wasmGC.load(await download("game.wasm"));
    progress.hidden = true;
    game.exports.main([]);
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) {
      fail("This browser is too old", TOO_OLD);
    } else {
      fail("The game did not load", "Reload the page to try again. The cause: " + error.message + ".");
    }
    console.error(error);
  }
}

// Java cannot catch a trap.
addEventListener("error", event => {
  if (window.WebAssembly && event.error instanceof WebAssembly.RuntimeError) {
    document.exitPointerLock();
    fail("The game has failed", "Reload the page to join again. The cause: " + event.error.message + ".");
  }
});

start();
