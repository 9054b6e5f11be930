// SPDX-License-Identifier: Apache-2.0

// CSS cannot select by text, and the pages stay plain Markdown so that they read well anywhere.
for (const cell of document.querySelectorAll(".md-typeset td")) {
  if (cell.textContent.length <= 16) cell.dataset.short = cell.textContent;
}
