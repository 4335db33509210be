// The frame of the storage viewer. The scripts of the plug-ins' panels follow this one, and use what it defines.
// All that is shown is decided by the address after the #, so every view can be reloaded and linked to.

/** An element. Children that are not nodes become text, so nothing from the database is ever read as markup. */
function h(tag, {style, ...properties}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.style, style);
  element.append(...children.flat(Infinity).filter(child => child != null && child !== false));
  return element;
}

const viewer = {
  panels: new Map(),

  /** Registers what draws the tables of some access methods: an async function from a table to nodes. */
  panel(methods, draw) {
    methods.forEach(method => this.panels.set(method, draw));
  },

  get state() {
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  },

  /** The address of this view with some parts changed; a null removes one. */
  link(changes) {
    return '#' + new URLSearchParams(Object.entries({...this.state, ...changes}).filter(([, value]) => value != null));
  },

  go(changes) {
    location.hash = this.link(changes);
  },

  /** The rows of a named query on the chosen segment. Every value is a string or null. */
  query(name, ...parameters) {
    return this.queryOn(this.state.segment ?? 0, name, ...parameters);
  },

  async queryOn(segment, name, ...parameters) {
    const search = new URLSearchParams({database: this.state.database ?? 'postgres', segment});
    parameters.forEach(value => search.append('p', value));
    const answer = await (await fetch(`query/${name}?${search}`)).json();
    if (answer.error) {
      throw new Error(answer.error);
    }
    return answer.rows;
  },
};

const percent = (part, whole) => `${whole > 0 ? 100 * part / whole : 0}%`;
const count = number => Number(number).toLocaleString('en');
const plural = (number, noun) => `${count(number)} ${noun}${Number(number) === 1 ? '' : 's'}`;
const note = (...text) => h('p', {className: 'note'}, text);
const failure = error => h('p', {className: 'error'}, error.message);

function bytes(number) {
  const unit = Math.min(4, Math.floor(Math.log2(Math.max(1, number)) / 10));
  return unit === 0 ? `${number} B` : `${(number / 1024 ** unit).toFixed(1)} ${' kMGT'[unit]}B`;
}

/** What colours mean, as {class: words}. */
function legend(meanings) {
  return h('div', {className: 'legend'},
      Object.entries(meanings).map(([className, words]) => h('span', {}, h('i', {className}), words)));
}

/** A bar that stands for 0 to `total`, with spans of {from, to, className, title} drawn on it. */
function bar(total, spans) {
  return h('div', {className: 'bar'}, spans.map(({from, to, ...properties}) =>
      h('span', {...properties, style: {left: percent(from, total), width: `calc(${percent(to - from, total)} + 0.5px)`}})));
}

function grid(headings, rows) {
  return h('table', {}, h('tr', {}, headings.map(heading => h('th', {}, heading))),
      rows.map(cells => h('tr', {}, cells.map(cell => h('td', {}, cell)))));
}

/** A list of [value, label] that sets one part of the address. */
function chooser(options, chosen, onchange) {
  return h('select', {onchange: event => onchange(event.target.value)},
      options.map(([value, label]) => h('option', {value, selected: value === chosen}, label)));
}

/** Links to the earlier and later part of a long list, which starts where `key` in the address says. */
function pager(key, earlier, later) {
  return h('div', {className: 'controls'},
      earlier != null && h('a', {href: viewer.link({[key]: earlier})}, '← earlier'),
      later != null && h('a', {href: viewer.link({[key]: later})}, 'later →'));
}

async function drawSnapshots() {
  const all = await viewer.queryOn(-1, 'snapshots');
  const sessions = all.filter(row => row.is_own === 'f');
  const ageOf = row => Math.max(row.xid_age ?? 0, row.xmin_age ?? 0);
  const oldest = Math.max(0, ...sessions.map(ageOf));
  const own = all.find(row => row.is_own === 't');
  const next = Number(own.xmin) + Number(own.xmin_age);
  const width = oldest + 1;
  return [
    h('h1', {}, 'Snapshots'),
    note(`The next transaction is ${next} and the horizon is ${next - oldest}. `,
        'VACUUM keeps every row version that was deleted at or after the horizon.'),
    legend({dead: 'holds the horizon back', live: 'from its xmin to now', structure: 'its own transaction id'}),
    sessions.length === 0 ? note('No session has a snapshot or a transaction id.') : grid(
        ['Process', 'Role', 'State', 'xmin', 'xid', `${next - oldest} … ${next}`, 'Query'],
        sessions.map(row => [row.pid, row.role, row.state, row.xmin, row.xid, bar(width, [
          {from: oldest - ageOf(row), to: width, className: ageOf(row) === oldest ? 'dead' : 'live'},
          ...row.xid ? [{from: oldest - row.xid_age, to: oldest - row.xid_age + width / 60, className: 'structure'}] : [],
        ]), row.query])),
  ];
}

async function drawTable(table) {
  const [segments, columns] = await Promise.all([viewer.queryOn(-1, 'segments'), viewer.query('columns', table.oid)]);
  const draw = viewer.panels.get(table.method) ?? (async () => note(`No plug-in draws tables of ${table.method}.`));
  return [
    h('header', {},
        h('h1', {}, `${table.schema}.${table.name}`), h('span', {className: 'tag'}, table.method),
        segments.length > 1 && chooser(segments.map(({number}) => [number, `segment ${number}`]), viewer.state.segment,
            segment => location.hash = frameLink({table: table.oid, segment})),
        h('button', {onclick: render}, 'Refresh')),
    await draw({...table, columns}).catch(failure),
  ];
}

/** An address that forgets what a panel had chosen. */
function frameLink(parts) {
  return '#' + new URLSearchParams({database: viewer.state.database ?? 'postgres', ...parts});
}

let renderings = 0;

async function render() {
  const rendering = ++renderings;
  const main = h('main', {});
  try {
    const [databases, tables] = await Promise.all([viewer.queryOn(-1, 'databases'), viewer.queryOn(-1, 'tables')]);
    const chosen = viewer.state.table ?? tables[0]?.oid;
    const table = tables.find(({oid}) => oid === chosen);
    const entry = (oid, label, detail) => h('a', {href: frameLink({table: oid}), className: oid === chosen ? 'chosen' : ''},
        h('span', {title: label}, label), h('small', {}, detail));
    document.querySelector('nav').replaceWith(h('nav', {}, h('h1', {}, 'Rubus'),
        chooser(databases.map(({name}) => [name, name]), viewer.state.database ?? 'postgres',
            database => location.hash = new URLSearchParams({database})),
        entry('snapshots', 'Snapshots', ''),
        tables.map(each => entry(each.oid, each.schema === 'public' ? each.name : `${each.schema}.${each.name}`, each.method))));
    main.append(h('div', {}, chosen === 'snapshots' ? await drawSnapshots()
        : table ? await drawTable(table) : note('Create a table in this database, then reload the page.')));
  } catch (error) {
    main.append(failure(error));
  }
  if (rendering === renderings) {
    document.querySelector('main').replaceWith(main);
  }
}

addEventListener('hashchange', render);
render();
