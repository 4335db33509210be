// The segment files of an append-optimized table with their committed ends, and the varblocks of one of them.

const MOST_BLOCKS = 512;
const LISTED_BLOCKS = 20;
const AWAITING_DROP = '2';

async function drawBlocks(table, file) {
  const skipped = Number(viewer.state.skip ?? 0);
  const found = await viewer.query('ao-blocks', table.oid, file.segno, file.column_num, skipped, MOST_BLOCKS + 1);
  const blocks = found.slice(0, MOST_BLOCKS);
  const longest = Math.max(...blocks.map(block => block.length));
  const describe = block => `offset ${block.file_offset}: ${plural(block.tupcount, 'row')}, ${count(block.hidden_tupcount)} hidden`;
  const hiddenShare = block => bar(block.tupcount, [{from: 0, to: block.tupcount, className: 'live'},
    ...block.hidden_tupcount > 0 ? [{from: 0, to: block.hidden_tupcount, className: 'dead'}] : []]);
  return [
    h('h2', {}, `Varblocks of file .${file.physical_segno}`),
    note(blocks.length === 0 ? 'There are none before the committed end.'
        : `Blocks ${count(skipped + 1)} to ${count(skipped + blocks.length)}. A cell's width is the block's length.`),
    h('div', {className: 'cells'}, blocks.map(block =>
        h('span', {className: 'cell live', title: describe(block), style: {width: `${4 + 28 * block.length / longest}px`}},
            h('span', {className: 'dead', style: {height: percent(block.hidden_tupcount, block.tupcount)}})))),
    legend({live: 'visible rows', dead: 'hidden by the visimap'}),
    pager('skip', skipped > 0 ? skipped - MOST_BLOCKS : null, found.length > MOST_BLOCKS ? skipped + MOST_BLOCKS : null),
    blocks.length > 0 && grid(['Offset', 'Length', 'First row', 'Rows', 'Hidden', ''], blocks.slice(0, LISTED_BLOCKS).map(block =>
        [...['file_offset', 'length', 'first_row_num', 'tupcount', 'hidden_tupcount'].map(name => count(block[name])), hiddenShare(block)])),
    blocks.length > LISTED_BLOCKS && note(`The first ${LISTED_BLOCKS} are listed. Point at a cell to see another.`),
  ];
}

viewer.panel(['ao_row', 'ao_column'], async table => {
  const files = await viewer.query('ao-files', table.oid);
  if (files.length === 0) {
    return note('The table has no segment files here.');
  }
  const chosen = files.find(file => file.physical_segno === viewer.state.file) ?? files[0];
  const largest = Math.max(...files.map(file => file.file_size));
  return [
    h('h2', {}, 'Segment files'),
    grid(['File', 'Holds', 'Rows', 'Hidden', 'Committed end', 'Size', ''], files.map(file => [
      h('a', {href: viewer.link({file: file.physical_segno, skip: null})}, `.${file.physical_segno}`),
      table.method === 'ao_row' ? 'whole rows' : table.columns[file.column_num].name,
      count(file.tupcount), count(file.hidden_tupcount), count(file.eof), bytes(file.file_size),
      bar(largest, [
        {from: 0, to: file.eof, className: file.state === AWAITING_DROP ? 'skipped' : 'live'},
        ...file.file_size - file.eof > 0 ? [{from: file.eof, to: file.file_size, className: 'waste'}] : [],
      ]),
    ])),
    legend({live: 'committed', waste: 'past the committed end: running or aborted', skipped: 'compacted, awaiting drop'}),
    await drawBlocks(table, chosen),
  ];
});
