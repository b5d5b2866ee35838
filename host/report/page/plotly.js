// plotly.js is stored compressed, since it would otherwise be most of every results folder.

/** Unpacks it and calls `render`. The page's load event waits for both, for the sake of printing. */
export async function withPlotly(render) {
  const waiting = document.head.appendChild(document.createElement("iframe"));
  waiting.contentDocument.open(); // A frame that is being written holds the event back.
  const packed = atob(document.getElementById("plotly").textContent);
  const bytes = new Uint8Array(packed.length).map((_, i) => packed.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const script = document.createElement("script");
  script.textContent = await new Response(stream).text();
  document.head.append(script);
  render();
  await new Promise(setTimeout); // The charts are drawn meanwhile.
  waiting.contentDocument.close();
  waiting.remove();
}
