'use strict';

// As in sheet.h.
const TONES = ['bad', 'warning', 'good', 'info', 'plain'];
const [STAGE, STATE, CELL, PALE_CELL, DETAIL] = Array(5).keys();

const ROW_HEIGHT = 28;
const SPARE_ROWS = 8;
// Browsers cannot make an element much taller, so past it a pixel of scrolling goes further.
const TALLEST = 8e6;
const FIXED_COLUMNS = 3;

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString('en-US');
const byImportance = (a, b) => a.tone - b.tone || b.count - a.count;

// Strings become text nodes, so no name is ever read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const data = JSON.parse(byId('data').textContent);
const marks = data.marks.map(
  ([type, tone, label, text, count]) => ({type, tone, label, text, count}));
const patterns = data.patterns.map((indices) => indices.map((index) => marks[index]));
const patternOf = (row) => patterns[data.rowPatterns[row]];
const isCell = (mark) => mark.type === CELL || mark.type === PALE_CELL;
const stageOf = (pattern) => pattern.find((mark) => mark.type === STAGE)?.label ?? '';

// The most used first.
function findColumns() {
  const columns = new Map();
  for (const mark of marks.filter(isCell)) {
    const column = columns.get(mark.label) ?? {label: mark.label, count: 0, width: 0};
    column.count += mark.count;
    column.width = Math.max(column.width, 28, 12 + 8 * mark.text.length);
    columns.set(mark.label, column);
  }
  return [...columns.values()].sort((a, b) => b.count - a.count);
}

const columns = findColumns();
const columnIndex = new Map(columns.map((column, index) => [column.label, index]));

// Rows with a bad mark come first, then those with a warning; the sort is stable.
const ranks = patterns.map((pattern) => pattern.reduce(
  (worst, mark) => Math.min(worst, mark.tone), TONES.indexOf('good')));
const allRows = [...data.paths.keys()]
  .sort((a, b) => ranks[data.rowPatterns[a]] - ranks[data.rowPatterns[b]]);

const filters = new Set();
let shown = [];
let selected = -1;  // a position in `shown`

// Makes `button` switch a filter, which keeps the shaders with a mark that `matches`.
function filterButton(button, label, matches) {
  const filter = {button, label, matches};
  button.title = label;
  button.setAttribute('aria-pressed', false);
  button.onclick = () => toggle(filter);
  return button;
}

function toggle(filter) {
  if (!filters.delete(filter)) filters.add(filter);
  filter.button.setAttribute('aria-pressed', filters.has(filter));
  byId('filters').replaceChildren(...[...filters].map((active) => {
    const chip = element('button', 'badge info', `${active.label} \u00d7`);
    chip.onclick = () => toggle(active);
    return chip;
  }));
  applyFilters();
}

// Marks are tested once for each pattern, of which there are far fewer than rows.
function applyFilters() {
  const active = [...filters];
  const passes = patterns.map((pattern) => active.every(({matches}) => pattern.some(matches)));
  const stages = patterns.map(stageOf);
  const words = byId('search').value.toLowerCase().split(/\s+/).filter(Boolean);
  shown = allRows.filter((row) => {
    const pattern = data.rowPatterns[row];
    return passes[pattern] && words.every(
      (word) => stages[pattern] === word || data.paths[row].toLowerCase().includes(word));
  });
  byId('shown').textContent = `${number(shown.length)} of ${number(data.paths.length)}`;
  byId('extent').style.height = `${Math.min(shown.length * ROW_HEIGHT, TALLEST)}px`;
  byId('scroller').setAttribute('aria-rowcount', shown.length + 1);
  byId('scroller').scrollTop = 0;
  select(shown.length ? 0 : -1);
}

// One cell may hold both a gain and a loss; the worst gives the colour.
function cellElements(pattern) {
  const cells = new Map();
  for (const mark of pattern.filter(isCell)) {
    cells.set(mark.label, [...cells.get(mark.label) ?? [], mark]);
  }
  return [...cells].map(([label, found]) => {
    const tone = TONES[Math.min(...found.map((mark) => mark.tone))];
    const pale = found.every((mark) => mark.type === PALE_CELL) ? 'pale' : '';
    const cell = element('div', `cell ${tone} ${pale}`, ...new Set(found.map((mark) => mark.text)));
    cell.title = label;
    cell.style.gridColumn = FIXED_COLUMNS + 1 + columnIndex.get(label);
    return cell;
  });
}

function rowElement(position) {
  const pattern = patternOf(shown[position]);
  const state = pattern.find((mark) => mark.type === STATE);
  const path = element('span', '', data.paths[shown[position]]);
  path.dir = 'ltr';
  const row = element('div', 'row',
    element('div', 'path', path),
    element('div', 'stage', stageOf(pattern)),
    element('div', '', element('span', `badge ${TONES[state.tone]}`, state.label)),
    ...cellElements(pattern));
  for (const cell of row.children) cell.setAttribute('role', 'gridcell');
  row.setAttribute('role', 'row');
  row.setAttribute('aria-rowindex', position + 2);
  row.setAttribute('aria-selected', position === selected);
  row.onclick = () => select(position);
  return row;
}

// The height left for rows, and how many pixels of them pass for each that is scrolled.
function viewport() {
  const height = byId('scroller').clientHeight - byId('heading').offsetHeight;
  const full = shown.length * ROW_HEIGHT;
  return {height, speed: full > TALLEST ? (full - height) / (TALLEST - height) : 1};
}

// Only the rows in view exist.
function drawRows() {
  const {height, speed} = viewport();
  const scrolled = byId('scroller').scrollTop;
  const top = scrolled * speed;
  const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
  const end = Math.min(shown.length, Math.ceil((top + height) / ROW_HEIGHT) + SPARE_ROWS);
  byId('rows').style.translate = `0 ${scrolled - top + first * ROW_HEIGHT}px`;
  byId('rows').replaceChildren(
    ...Array.from({length: end - first}, (_, index) => rowElement(first + index)));
}

function detailElements(row) {
  const pattern = patternOf(row);
  const lines = pattern.filter((mark) => mark.type === DETAIL)
    .map((mark) => element('p', TONES[mark.tone], mark.text));
  return [element('h2', '', data.paths[row]),
    ...lines.length ? lines : [element('span', 'muted', 'Nothing more to report.')]];
}

function select(position) {
  selected = position;
  byId('details').replaceChildren(
    ...position < 0 ? ['No shader matches.'] : detailElements(shown[position]));
  drawRows();
}

function moveSelection(event) {
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (!step || shown[selected + step] === undefined) return;
  event.preventDefault();
  const {height, speed} = viewport();
  const top = (selected + step) * ROW_HEIGHT;
  const scroller = byId('scroller');
  scroller.scrollTop =
    Math.min(Math.max(scroller.scrollTop, (top + ROW_HEIGHT - height) / speed), top / speed);
  select(selected + step);
}

function drawHeading() {
  const widths = columns.map((column) => `${column.width}px`).join(' ');
  byId('scroller').style.setProperty('--columns', `${widths} 18px`);
  byId('scroller').style.setProperty('--row-height', `${ROW_HEIGHT}px`);
  byId('heading').append(
    element('div', 'path', 'Shader'), element('div', '', 'Stage'), element('div', '', 'State'),
    ...columns.map(({label}) => filterButton(
      element('button', 'column', element('span', '', label)), label,
      (mark) => isCell(mark) && mark.label === label)));
}

function markButton(mark, className, ...children) {
  const button = element('button', `${className} ${TONES[mark.tone]}`, ...children);
  const label = mark.text ? `${mark.label}: ${mark.text}` : mark.label;
  return filterButton(button, label, (other) => other === mark);
}

function drawChart({type, title}) {
  const bars = marks.filter((mark) => mark.type === type).sort(byImportance);
  if (!bars.length) return;
  const longest = bars.reduce((most, mark) => Math.max(most, mark.count), 0);
  const list = element('div', 'bars');
  for (const mark of bars) {
    const fill = element('span', 'fill');
    fill.style.width = `${100 * mark.count / longest}%`;
    const label = element('span', '', mark.label, ' ', element('span', 'muted', mark.text));
    list.append(markButton(mark, 'bar', label, fill, element('b', '', number(mark.count))));
  }
  const heading = element('h2', '', title, element('span', 'muted', 'shaders'));
  byId('charts').append(element('section', 'card chart', heading, list));
}

function drawSummary() {
  document.title = byId('title').textContent = data.title;
  byId('outcome').textContent = data.fails ? 'Failed' : 'Passed';
  byId('outcome').classList.add(data.fails ? 'bad' : 'good');
  byId('verdict').textContent = data.verdict;
  byId('legend').textContent = data.legend;
  byId('version').textContent = `dxflags ${data.version}`;
  for (const mark of marks.filter(({type}) => type === STATE).sort(byImportance)) {
    byId('states').append(
      markButton(mark, 'tile', element('b', '', number(mark.count)), mark.label));
  }
  data.charts.forEach(drawChart);
  byId('shaders').hidden = byId('legend').hidden = !data.paths.length;
}

drawSummary();
drawHeading();
applyFilters();
byId('search').oninput = applyFilters;
byId('scroller').onscroll = window.onresize = drawRows;
byId('scroller').onkeydown = moveSelection;
