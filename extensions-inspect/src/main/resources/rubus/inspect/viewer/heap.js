// A heap's pages by fill and visibility, and one page with its line pointers, tuples and HOT chains.

const MOST_CELLS = 1024;
const LISTED_ITEMS = 100;
const HEADER_BYTES = 24;
const POINTER_STATES = ['unused', 'normal', 'redirect', 'dead'];

/** A value from its stored bytes, for the types that are easily read; otherwise the bytes. */
function decode(hex, column) {
  if (hex === 'null') {
    return 'NULL';
  }
  const data = Uint8Array.from(hex.match(/../g) ?? [], pair => parseInt(pair, 16));
  const view = new DataView(data.buffer);
  if (column.length === '-1' && (data[0] === 1 || (data[0] & 3) === 2)) {
    return data[0] === 1 ? '(in TOAST)' : '(compressed)';
  }
  switch (column.type) {
    case 'boolean': return String(data[0] !== 0);
    case 'smallint': return String(view.getInt16(0, true));
    case 'integer': return String(view.getInt32(0, true));
    case 'bigint': return String(view.getBigInt64(0, true));
    case 'double precision': return String(view.getFloat64(0, true));
    case 'text': case 'character varying': case 'character':
      return new TextDecoder().decode(data.slice(data[0] & 1 ? 1 : 4)) + (data.length === 64 ? '…' : '');
    default: return `\\x${hex}`;
  }
}

/** Each chain begins at a redirect, or at a tuple that indexes point to and that was updated within the page. */
function hotChains(items) {
  const successor = item => item.lp_flags === '2' ? item.lp_off
      : item.flags?.includes('HEAP_HOT_UPDATED') ? item.t_ctid.match(/(\d+)\)/)[1] : null;
  return items.filter(item => successor(item) && !item.flags?.includes('HEAP_ONLY_TUPLE')).map(root => {
    const chain = [];
    for (let item = root; item && !chain.includes(item); item = items[successor(item) - 1]) {
      chain.push(item);
    }
    return chain.map(item => item.lp_flags === '2' ? `${item.lp} (redirect)` : item.lp).join(' → ');
  });
}

/** As far as the header tells without the commit log. */
function tupleClass({flags, t_xmax}) {
  const has = flag => flags.includes(`HEAP_${flag}`);
  if (has('XMIN_INVALID') && !has('XMIN_COMMITTED')) {
    return 'dead';
  }
  if (t_xmax !== '0' && !has('XMAX_INVALID') && !has('XMAX_LOCK_ONLY')) {
    return has('XMAX_COMMITTED') ? 'dead' : 'waste';
  }
  return has('XMIN_INVALID') ? 'frozen' : 'live';
}

async function drawPage(table, block) {
  const [[page], items] = await Promise.all([
    viewer.query('heap-pages', table.oid, block, block, 1), viewer.query('heap-items', table.oid, block)]);
  const tuples = items.filter(item => item.lp_flags === '1');
  const chains = hotChains(items);
  const first = Number(viewer.state.item ?? 0);
  const values = item => (item.attributes?.split(' ') ?? [])
      .flatMap((hex, index) => table.columns[index].dropped === 't' ? [] : [decode(hex, table.columns[index])]).join(', ');
  return [
    h('h2', {}, `Page ${block}`),
    note(`${plural(items.length, 'line pointer')}, ${plural(tuples.length, 'tuple')}, ${bytes(page.upper - page.lower)} free`),
    bar(page.size, [
      {from: 0, to: HEADER_BYTES, className: 'structure', title: 'page header'},
      {from: HEADER_BYTES, to: page.lower, className: 'structure', title: 'line pointers'},
      ...tuples.map(item => ({
        from: item.lp_off, to: Number(item.lp_off) + Math.ceil(item.lp_len / 8) * 8, title: `tuple ${item.lp}: ${values(item)}`,
        className: `${tupleClass(item)} ${item.lp_len > 100 ? 'divided' : ''}`,
      })),
    ]),
    legend({structure: 'header and line pointers', free: 'free', live: 'tuple', frozen: 'frozen',
      waste: 'updated or deleted, outcome not yet noted', dead: 'dead'}),
    chains.length > 0 && [h('h2', {}, 'HOT chains'), chains.slice(0, 8).map(chain => h('p', {className: 'chain'}, chain)),
      chains.length > 8 && note(`and ${count(chains.length - 8)} more`)],
    h('h2', {}, 'Line pointers'),
    grid(['', 'State', 'Offset', 'Length', 'xmin', 'xmax', 'ctid', 'Flags', 'Values'],
        items.slice(first, first + LISTED_ITEMS).map(item => [
          item.lp,
          h('span', {className: 'legend'}, h('span', {}, item.lp_flags === '1' && h('i', {className: tupleClass(item)}),
              POINTER_STATES[item.lp_flags])),
          item.lp_off, item.lp_len, item.t_xmin, item.t_xmax, item.t_ctid,
          h('div', {className: 'tags'}, (item.flags?.match(/\S+/g) ?? []).map(flag => h('span', {className: 'tag'}, flag.replace('HEAP_', '')))),
          values(item),
        ])),
    pager('item', first > 0 ? first - LISTED_ITEMS : null, first + LISTED_ITEMS < items.length ? first + LISTED_ITEMS : null),
  ];
}

/** A large table is sampled: a cell shows the first page of its range, and a click opens that range. */
viewer.panel(['heap'], async table => {
  const total = Number((await viewer.query('heap-size', table.oid))[0].pages);
  if (total === 0) {
    return note('The table has no pages here.');
  }
  const from = Math.min(Number(viewer.state.from ?? 0), total - 1);
  const to = Math.min(Number(viewer.state.to ?? total), total);
  const step = Math.ceil((to - from) / MOST_CELLS);
  const chosen = Math.min(Number(viewer.state.page ?? from), total - 1);
  const pages = await viewer.query('heap-pages', table.oid, from, to - 1, step);
  const cell = page => {
    const block = Number(page.block);
    const used = page.upper === '0' ? 0 : page.size - (page.upper - page.lower);
    const range = step > 1 ? {from: block, to: block + step} : {};
    return h('a', {className: block === chosen ? 'cell chosen' : 'cell', href: viewer.link({page: block, item: null, ...range}),
      title: `page ${block}: ${Math.round(100 * used / page.size)}% full`},
    h('span', {className: page.all_frozen === 't' ? 'frozen' : page.all_visible === 't' ? 'visible' : 'live',
      style: {height: percent(used, page.size)}}));
  };
  return [
    h('h2', {}, 'Pages'),
    note(`${plural(total, 'page')}, ${bytes(total * pages[0].size)}. `, step > 1 && `Each cell is the first of ${step} pages. `,
        to - from < total && [`These are ${from} to ${to - 1}; `, h('a', {href: viewer.link({from: null, to: null})}, 'show all')]),
    h('div', {className: 'cells'}, pages.map(cell)),
    legend({live: 'changed since the last vacuum', visible: 'all-visible', frozen: 'all-frozen', free: 'free'}),
    await drawPage(table, chosen),
  ];
});
