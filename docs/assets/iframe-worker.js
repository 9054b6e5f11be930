// SPDX-License-Identifier: Apache-2.0

// Browsers refuse to start a worker from a file: URL. So that search works in a site opened from
// the disk, its worker's script runs in a hidden frame instead.
if (location.protocol === "file:") {
  window.Worker = class {
    #frame = Object.assign(document.createElement("iframe"), { hidden: true });
    #loaded;

    constructor(src) {
      const scope = document.body.appendChild(this.#frame).contentWindow;
      scope.postMessage = (data) => this.onmessage?.({ data: structuredClone(data) });
      const script = Object.assign(scope.document.createElement("script"), { src });
      script.onerror = (event) => this.onerror?.(event);
      this.#loaded = new Promise((resolve) => (script.onload = () => resolve(scope)));
      scope.document.body.append(script);
    }

    postMessage(message) {
      this.#loaded.then((scope) => scope.onmessage({ data: scope.structuredClone(message) }));
    }

    terminate() {
      this.#frame.remove();
    }
  };
}
