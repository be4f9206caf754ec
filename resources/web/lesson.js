// A leaf is one step. Its drawing is a compressed SVG, which is shown as an image.

const leaves = data.leaves;
let shown = -1;

async function show(wanted) {
  const index = shown = Math.min(leaves.length - 1, Math.max(0, wanted));
  const leaf = leaves[index];
  byId('title').textContent = leaf.heading ? `${data.title}: ${leaf.heading}` : data.title;
  byId('text').textContent = leaf.text;
  byId('sentence').textContent = leaf.sentence;
  byId('place').textContent = `${index + 1} / ${leaves.length}`;
  byId('slider').value = index;
  byId('pages').value = leaves.findIndex(other => other.heading === leaf.heading);
  byId('previous').disabled = index === 0;
  byId('next').disabled = index === leaves.length - 1;
  const bytes = Uint8Array.from(atob(leaf.drawing), c => c.charCodeAt(0));
  const drawing = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).text();
  if (index !== shown) return;
  Object.assign(byId('drawing'), {src: 'data:image/svg+xml,' + encodeURIComponent(drawing), alt: leaf.sentence || leaf.heading});
}

leaves.forEach((leaf, index) => {
  if (leaf.heading && leaf.heading !== leaves[index - 1]?.heading) byId('pages').add(new Option(leaf.heading, index));
});
byId('pages').hidden = byId('pages').length === 0;
byId('slider').max = leaves.length - 1;
byId('pages').onchange = byId('slider').oninput = event => show(Number(event.target.value));
byId('previous').onclick = () => show(shown - 1);
byId('next').onclick = () => show(shown + 1);
onkeydown = event => {
  const step = {ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, Home: -Infinity, End: Infinity}[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  show(shown + step);
};
show(0);
