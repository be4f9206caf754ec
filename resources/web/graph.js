// Vertices come in the order of their importance. The picture is drawn aside, a slice a frame.
// While the view moves, the last whole one is stretched in its place.

const unpack = (text, Type) => new Type(Uint8Array.from(atob(text), c => c.charCodeAt(0)).buffer);
const discs = unpack(data.discs, Float32Array);
const colours = unpack(data.colours, Uint32Array);
const shapes = unpack(data.shapes, Uint8Array);
const ends = unpack(data.edges, Uint32Array);
const edgeColours = unpack(data.edgeColours, Uint32Array);
const edgeWidths = unpack(data.edgeWidths, Float32Array);
const ways = unpack(data.ways, Int16Array);
const vertexCount = shapes.length;
const edgeCount = edgeWidths.length;
const [PEN_UP, END_OF_WAY] = [-32768, 32767];
const POLYGONS = [null, [4, 0.5], [3, 0], [4, 0], [3, 0.5], [5, 0]];

const theme = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name);
const [GROUND, INK] = ['canvas', 'text'].map(theme);
const css = c => `rgba(${c & 255},${c >> 8 & 255},${c >> 16 & 255},${(c >>> 24) / 255})`;
const xOf = vertex => discs[3 * vertex];
const yOf = vertex => discs[3 * vertex + 1];
const land = data.land && new Path2D(data.land.path);
const wayStarts = [0];
ways.forEach((value, index) => value === END_OF_WAY && wayStarts.push(index + 1));
const edgesAt = Array.from({length: vertexCount}, () => []);
ends.forEach((vertex, index) => edgesAt[vertex].push(index >> 1));
const otherEnd = (edge, vertex) => ends[2 * edge] + ends[2 * edge + 1] - vertex;

const canvas = byId('canvas');
const view = {x: 0, y: 0, scale: 1};  // a point p of the plane is at p * scale + (x, y)
let picture = null;
let draft = null;
let lit = null;
let hovered = -1;
let lastMove = 0;
let isScheduled = false;

// Drawing

const screenX = (vertex, at = view) => xOf(vertex) * at.scale + at.x;
const screenY = (vertex, at = view) => yOf(vertex) * at.scale + at.y;
const inView = (x, y, margin) => x > -margin && y > -margin && x < innerWidth + margin && y < innerHeight + margin;
const radiusOf = (vertex, at = view) =>
  discs[3 * vertex + 2] && Math.min(28, Math.max(0.8, discs[3 * vertex + 2] * Math.sqrt(at.scale)));

function traceEdge(pen, edge, at) {
  const [from, to] = [ends[2 * edge], ends[2 * edge + 1]];
  let [x0, y0, x1, y1] = [screenX(from, at), screenY(from, at), screenX(to, at), screenY(to, at)];
  if (ways.length === 0) {
    if (Math.max(x0, x1) < 0 || Math.max(y0, y1) < 0 || Math.min(x0, x1) > innerWidth || Math.min(y0, y1) > innerHeight) return;
    pen.moveTo(x0, y0);
    pen.lineTo(x1, y1);
  } else {
    for (let index = wayStarts[edge]; ways[index] !== END_OF_WAY; index += 2) {
      const lifts = ways[index] === PEN_UP;
      if (lifts) ++index;
      const [x, y] = [ways[index] / 16 * at.scale + at.x, ways[index + 1] / 16 * at.scale + at.y];
      lifts ? pen.moveTo(x, y) : pen.lineTo(x, y);
      if (ways[index + 2] !== END_OF_WAY) [x0, y0] = [x, y];
    }
  }
  const [length, radius] = [Math.hypot(x1 - x0, y1 - y0), radiusOf(to, at)];
  if (!data.arrows || radius < 3 || length < radius + 12) return;
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const [x, y] = [x1 - dx * radius, y1 - dy * radius];
  pen.moveTo(x - 7 * dx + 3 * dy, y - 7 * dy - 3 * dx);
  pen.lineTo(x, y);
  pen.lineTo(x - 7 * dx - 3 * dy, y - 7 * dy + 3 * dx);
}

function drawVertex(pen, vertex, at) {
  const [x, y, radius] = [screenX(vertex, at), screenY(vertex, at), radiusOf(vertex, at)];
  if (!radius || !inView(x, y, 40)) return;
  pen.fillStyle = css(colours[vertex]);
  pen.beginPath();
  if (shapes[vertex] === 0) {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  } else {
    const [corners, turn] = POLYGONS[shapes[vertex]];
    const step = 2 * Math.PI / corners;
    const reach = radius * Math.min(1.42, Math.sqrt(step / Math.sin(step)));
    for (let corner = turn; corner < corners; ++corner)
      pen.lineTo(x + reach * Math.sin(corner * step), y - reach * Math.cos(corner * step));
    pen.closePath();
  }
  pen.fill();
  if (radius > 2.5) pen.stroke();
}

// The more the edges cover each other, the fainter each is.
const cover = (() => {
  let length = 0;
  for (let edge = 0; edge < edgeCount; ++edge) {
    const [from, to] = [ends[2 * edge], ends[2 * edge + 1]];
    length += Math.hypot(xOf(from) - xOf(to), yOf(from) - yOf(to));
  }
  return length / 300000;
})();

function penOf(surface) {
  const pen = surface.getContext('2d');
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return pen;
}

function* drawPicture({surface, at}) {
  const pen = penOf(surface);
  pen.fillStyle = GROUND;
  pen.fillRect(0, 0, innerWidth, innerHeight);
  if (land) {
    pen.save();
    pen.transform(at.scale, 0, 0, at.scale, at.x, at.y);
    Object.assign(pen, {fillStyle: data.land.fill, strokeStyle: data.land.coast, lineWidth: 0.7 / at.scale});
    pen.fill(land, 'evenodd');
    pen.stroke(land);
    pen.restore();
  }
  pen.globalAlpha = Math.min(1, Math.max(0.016, 0.5 * data.edgeOpacity / (1 + 6 * cover / at.scale) ** 0.7));
  for (let edge = 0; edge < edgeCount; ++edge) {
    pen.strokeStyle = css(edgeColours[edge]);
    pen.lineWidth = data.edgeWidth * edgeWidths[edge] / (edgeCount > 4000 ? devicePixelRatio : 1);
    pen.beginPath();
    traceEdge(pen, edge, at);
    pen.stroke();
    if (edge % 500 === 499) yield;
  }
  Object.assign(pen, {globalAlpha: 1, strokeStyle: GROUND, lineWidth: 0.6});
  for (let vertex = vertexCount - 1; vertex >= 0; --vertex) {
    drawVertex(pen, vertex, at);
    if (vertex % 500 === 499) yield;
  }
}

function drawLit(pen) {
  Object.assign(pen, {globalAlpha: 0.7, fillStyle: GROUND});
  pen.fillRect(0, 0, innerWidth, innerHeight);
  const isCrowd = lit.edges.length > 200;
  Object.assign(pen, {globalAlpha: isCrowd ? 0.35 : 0.85, strokeStyle: INK, lineWidth: isCrowd ? 1 : 1.5});
  pen.beginPath();
  for (const edge of lit.edges.slice(0, 3000)) traceEdge(pen, edge, view);
  for (let index = 0; index < lit.ends.length; ++index)
    pen[index % 2 ? 'lineTo' : 'moveTo'](screenX(lit.ends[index]), screenY(lit.ends[index]));
  pen.stroke();
  Object.assign(pen, {globalAlpha: 1, strokeStyle: GROUND, lineWidth: 0.6});
  for (const vertex of lit.vertices.slice(0, 3000)) drawVertex(pen, vertex, view);
}

function drawWords(pen) {
  const size = data.textSize;
  const taken = [];
  const write = (text, x, y, isCentred, isBold) => {
    pen.font = `${isBold ? 'bold ' : ''}${size}px system-ui, sans-serif`;
    const width = pen.measureText(text).width + 6;
    const box = [isCentred ? x - width / 2 : x, y - 0.65 * size, width, 1.3 * size];
    if (!text || taken.some(([left, top, wide, tall]) =>
      left < box[0] + width && box[0] < left + wide && top < box[1] + tall && box[1] < top + tall)) return;
    taken.push(box);
    Object.assign(pen, {globalAlpha: 0.75, fillStyle: GROUND});
    pen.fillRect(...box);
    Object.assign(pen, {globalAlpha: 1, fillStyle: INK, textBaseline: 'middle'});
    pen.fillText(text, box[0] + 3, y);
  };
  const name = (vertex, isBold) =>
    write(data.names[vertex].slice(0, 40), screenX(vertex) + radiusOf(vertex) + 3, screenY(vertex), false, isBold);
  Object.assign(pen, {strokeStyle: INK, lineWidth: 1.5});
  for (const vertex of [...(hovered >= 0 ? [hovered] : []), ...(lit ? lit.ringed : [])]) {
    pen.beginPath();
    pen.arc(screenX(vertex), screenY(vertex), radiusOf(vertex) + 2.5, 0, 2 * Math.PI);
    pen.stroke();
    name(vertex, true);
  }
  for (const note of data.notes) {
    const [x, y] = [note.x * view.scale + view.x, note.y * view.scale + view.y];
    const down = note.down - Math.sign(note.down) * 0.7 * size;
    const angle = Math.atan2(down, note.right);
    const [tipX, tipY] = [x + 7 * Math.cos(angle), y + 7 * Math.sin(angle)];
    pen.beginPath();
    for (const [reach, turn] of [[Math.hypot(note.right, down) - 7, 0], [9, 0.4], [9, -0.4]]) {
      pen.moveTo(tipX, tipY);
      pen.lineTo(tipX + reach * Math.cos(angle + turn), tipY + reach * Math.sin(angle + turn));
    }
    pen.stroke();
    write(note.text, x + note.right, y + note.down, true, false);
  }
  for (const group of lit ? [] : data.groups) write(group.text, group.x * view.scale + view.x, group.y * view.scale + view.y, true, true);
  const shown = [];
  const count = lit ? lit.vertices.length : data.labels < 0 ? vertexCount : Math.min(data.labels, vertexCount);
  for (let index = 0; index < count && shown.length <= Math.max(120, data.labels); ++index) {
    const vertex = lit ? lit.vertices[index] : index;
    if (radiusOf(vertex) && inView(screenX(vertex), screenY(vertex), 0) && !lit?.ringed.includes(vertex)) shown.push(vertex);
  }
  const isCrowd = shown.length > Math.max(120, data.labels);
  for (const vertex of isCrowd ? shown.slice(0, 20) : shown) if (vertex !== hovered) name(vertex, false);
}

function advanceDraft() {
  const start = performance.now();
  if (!draft && (!picture || picture.isOutdated && start - lastMove > 120)) {
    draft = {surface: Object.assign(document.createElement('canvas'), {width: canvas.width, height: canvas.height}), at: {...view}};
    // Without this, the browser would put all the work off to one long frame.
    draft.pen = draft.surface.getContext('2d', {willReadFrequently: true});
    draft.slices = drawPicture(draft);
  }
  while (draft && performance.now() - start < 10) {
    const isDone = draft.slices.next().done;
    draft.pen.getImageData(0, 0, 1, 1);
    if (isDone) [picture, draft] = [draft, null];
  }
}

function drawFrame() {
  isScheduled = false;
  advanceDraft();
  const pen = penOf(canvas);
  Object.assign(pen, {globalAlpha: 1, fillStyle: GROUND});
  pen.fillRect(0, 0, innerWidth, innerHeight);
  const shown = picture || draft;
  if (shown) {
    const factor = view.scale / shown.at.scale;
    pen.drawImage(shown.surface, view.x - shown.at.x * factor, view.y - shown.at.y * factor,
                  shown.surface.width / devicePixelRatio * factor, shown.surface.height / devicePixelRatio * factor);
  }
  if (lit) drawLit(pen);
  drawWords(pen);
  const isBusy = !picture || Boolean(picture.isOutdated);
  canvas.setAttribute('aria-busy', isBusy);
  if (isBusy) redraw();
}

function redraw() {
  if (!isScheduled) requestAnimationFrame(drawFrame);
  isScheduled = true;
}

// The view

function move(dx, dy, factor = 1, x = innerWidth / 2, y = innerHeight / 2) {
  const allowed = Math.min(5000, Math.max(0.05, view.scale * factor)) / view.scale;
  Object.assign(view, {x: (view.x - x) * allowed + x + dx, y: (view.y - y) * allowed + y + dy, scale: view.scale * allowed});
  if (picture) picture.isOutdated = true;
  draft = null;
  lastMove = performance.now();
  canvas.setAttribute('aria-busy', true);
  redraw();
}

function frame(vertices, filled, largest) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const vertex of vertices) {
    [left, right] = [Math.min(left, xOf(vertex)), Math.max(right, xOf(vertex))];
    [top, bottom] = [Math.min(top, yOf(vertex)), Math.max(bottom, yOf(vertex))];
  }
  const width = innerWidth - (right - left > 1.5 * (bottom - top) ? 0 : byId('legend').width);
  view.scale = Math.min(largest, filled * width / (right - left), filled * innerHeight / (bottom - top));
  view.x = width / 2 - (left + right) / 2 * view.scale;
  view.y = innerHeight / 2 - (top + bottom) / 2 * view.scale;
  move(0, 0);
}

const fit = () => frame(shapes.keys(), 0.85, 2);

function resize() {
  canvas.width = innerWidth * devicePixelRatio;
  canvas.height = innerHeight * devicePixelRatio;
  move(0, 0);
}

function vertexAt(x, y) {
  let [found, nearest] = [-1, 4];
  for (let vertex = 0; vertex < vertexCount && nearest > 0; ++vertex) {
    const [dx, dy] = [screenX(vertex) - x, screenY(vertex) - y];
    if (dx * dx + dy * dy > 1024 || !radiusOf(vertex)) continue;
    const distance = Math.hypot(dx, dy) - radiusOf(vertex);
    if (distance < nearest) [found, nearest] = [vertex, distance];
  }
  return found;
}

// The cards. Users' text only ever goes into textContent.

function add(parent, tag, textContent = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), {textContent}));
}

function listVertices(card, vertices, most) {
  for (const vertex of vertices.slice(0, most)) {
    add(card, 'button', data.names[vertex] || data.ids[vertex]).onclick = () => {
      select(vertex);
      frame([vertex], 1, Math.max(view.scale, 2));
    };
  }
  if (vertices.length > most) add(card, 'div', `and ${(vertices.length - most).toLocaleString('en')} more`).className = 'faint';
}

function showCard(title) {
  const card = byId('details');
  card.replaceChildren();
  card.hidden = title === null;
  card.scrollTop = 0;
  byId('matches').hidden = true;
  add(card, 'h2', title);
  redraw();
  return card;
}

function select(vertex) {
  lit = null;
  if (vertex < 0) return showCard(null);
  const edges = edgesAt[vertex];
  const others = among => [...new Set(among.map(edge => otherEnd(edge, vertex)))].sort((a, b) => a - b);
  lit = {vertices: [...others(edges), vertex], ringed: [vertex], edges, ends: []};
  const card = showCard(data.names[vertex] || data.ids[vertex]);
  const table = add(card, 'table');
  for (const {name, cells} of [{name: 'id', cells: data.ids}, ...data.columns]) {
    if (cells[vertex] === '') continue;
    const row = add(table, 'tr');
    add(row, 'td', name);
    add(row, 'td', cells[vertex]);
  }
  const at = end => edges.filter(edge => ends[2 * edge + end] === vertex);
  for (const [title, among] of data.directed ? [['Leads to', at(0)], ['Reached from', at(1)]] : [['Neighbours', edges]]) {
    add(card, 'h3', `${title} (${among.length.toLocaleString('en')})`);
    listVertices(card, others(among), 200);
  }
}

const folded = text => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
let searched = null;

function search() {
  const wanted = folded(byId('search').value.trim());
  searched ??= data.ids.map((id, vertex) =>
    `\n${folded([id, data.names[vertex], ...data.columns.map(column => column.cells[vertex])].join('\n'))}\n`);
  const [exact, named, other] = [[], [], []];
  searched.forEach((text, vertex) => {
    if (!wanted || !text.includes(wanted)) return;
    const own = [folded(data.ids[vertex]), folded(data.names[vertex])];
    (own.includes(wanted) ? exact : own.some(name => name.includes(wanted)) ? named : other).push(vertex);
  });
  const matches = [...exact, ...named, ...other];
  const card = byId('matches');
  card.replaceChildren();
  card.hidden = !wanted;
  if (matches.length === 0) add(card, 'div', 'No vertex matches.').className = 'faint';
  listVertices(card, matches, 10);
}

let embedding = -1;

function stepThroughList(step) {
  const count = data.embeddings.length;
  embedding = (Math.max(embedding, step > 0 ? -1 : 0) + step + count) % count;
  const {vertices, ends: listed} = data.embeddings[embedding];
  // A clique comes without its edges, which are all the pairs.
  const pairs = listed.length ? listed : vertices.flatMap((one, place) => vertices.slice(0, place).flatMap(other => [one, other]));
  lit = {vertices, ringed: [...new Set(vertices)], edges: [], ends: pairs};
  byId('place').textContent = `${data.listTitle}: ${(embedding + 1).toLocaleString('en')} of ${count.toLocaleString('en')}`;
  listVertices(showCard(`Embedding ${embedding + 1}`), lit.ringed, 200);
  frame(vertices, 0.45, 12);
}

// The pointer and the keys

const pointers = new Map();
let travelled = 0;

canvas.onpointerdown = event => {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  travelled = 0;
};
canvas.onpointermove = event => {
  const last = pointers.get(event.pointerId);
  if (!last) {
    hovered = vertexAt(event.x, event.y);
    canvas.style.cursor = hovered >= 0 ? 'pointer' : '';
    return redraw();
  }
  pointers.set(event.pointerId, event);
  travelled += Math.hypot(event.x - last.x, event.y - last.y);
  const other = [...pointers.values()].find(pointer => pointer !== event);
  if (!other) return move(event.x - last.x, event.y - last.y);
  const apart = from => Math.max(1, Math.hypot(from.x - other.x, from.y - other.y));
  move(0, 0, apart(event) / apart(last), other.x, other.y);
};
canvas.onpointerup = canvas.onpointercancel = event => {
  if (pointers.delete(event.pointerId) && travelled < 4) select(vertexAt(event.x, event.y));
};
canvas.addEventListener('wheel', event => {
  event.preventDefault();
  move(0, 0, 1.002 ** (-event.deltaY * (event.deltaMode ? 30 : 1)), event.x, event.y);
}, {passive: false});
canvas.onkeydown = event => {
  const way = {ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60],
               '+': [0, 0, 1.5], '=': [0, 0, 1.5], '-': [0, 0, 1 / 1.5]}[event.key];
  if (way) move(...way);
  if (event.key === 'Escape') select(-1);
};
byId('search').oninput = search;
byId('search').onkeydown = event => {
  if (event.key === 'Enter') byId('matches').querySelector('button')?.click();
};
byId('fit').onclick = fit;
byId('previous').onclick = () => stepThroughList(-1);
byId('next').onclick = () => stepThroughList(1);
onresize = resize;

Object.assign(byId('title'), {textContent: data.title, hidden: !data.title});
byId('parts').textContent = data.parts;
byId('list').hidden = !data.embeddings?.length;
byId('place').textContent = data.listTitle ?? '';
if (data.legend) Object.assign(byId('legend'), {onload: fit, src: data.legend, alt: data.legendText, hidden: false});
resize();
fit();
