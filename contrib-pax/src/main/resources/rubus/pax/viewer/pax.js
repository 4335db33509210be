// The files and groups of a PAX table, the range of a column in each, and which of them a predicate would skip.

const MOST_FILES = 50;

/** Places the bounds on an axis: by value if they are numbers or dates, and otherwise by rank. */
function axis(bounds) {
  const finite = read => bounds.every(text => text.trim() !== '' && Number.isFinite(read(text)));
  const time = text => /^\d{4}-/.test(text) ? Date.parse(text.replace(/([-+]\d\d)$/, text.length > 10 ? '$1:00' : '$1')) : NaN;
  const ranked = [...new Set(bounds)].sort();
  const place = [Number, time].find(finite) ?? (text => ranked.indexOf(text));
  const least = bounds.reduce((smallest, text) => Math.min(smallest, place(text)), Infinity);
  const length = bounds.reduce((largest, text) => Math.max(largest, place(text)), -Infinity) - least;
  return text => length > 0 ? (place(text) - least) / length : 0;
}

async function drawGroups(table, files, column, predicate) {
  const groups = await viewer.query('pax-groups', table.oid, predicate || 'true', files[0].ptblockname, files.length, column);
  const place = axis(groups.flatMap(group => group.minimum == null ? [] : [group.minimum, group.maximum]));
  const skipped = groups.filter(group => group.group_skipped === 't');
  const skippedFiles = new Set(groups.filter(group => group.file_skipped === 't').map(group => group.ptblockname));
  const fileLabel = number => {
    const file = files.find(each => each.ptblockname === number);
    return [number, ' ', file && h('small', {}, bytes(file.ptblocksize), file.ptisclustered === 't' && ', clustered')];
  };
  return [
    note(`A scan would skip ${count(skippedFiles.size)} of the ${plural(files.length, 'file')} shown, `,
        `and ${count(skipped.length)} of the ${plural(groups.length, 'group')}.`),
    legend({live: 'read', skipped: 'skipped'}),
    grid(['File', 'Group', 'Rows', 'Deleted', 'Least', 'Greatest', 'Scan', `Range of ${column}`], groups.map(group => [
      group.group_num === '0' && fileLabel(group.ptblockname), group.group_num, count(group.tupcount), count(group.hidden_tupcount),
      group.minimum?.slice(0, 32), group.maximum?.slice(0, 32),
      group.file_skipped === 't' ? 'file skipped' : group.group_skipped === 't' ? 'skipped' : 'read',
      group.minimum == null ? h('small', {}, 'no bounds are kept') : bar(1.005, [
        {from: place(group.minimum), to: place(group.maximum) + 0.005, className: group.group_skipped === 't' ? 'skipped' : 'live'}]),
    ])),
  ];
}

viewer.panel(['pax'], async table => {
  const all = await viewer.query('pax-files', table.oid);
  const first = Number(viewer.state.skip ?? 0);
  const files = all.slice(first, first + MOST_FILES);
  if (files.length === 0) {
    return note('The table has no files here.');
  }
  const names = table.columns.filter(column => column.dropped === 'f').map(column => column.name);
  const bounded = (await viewer.query('pax-bounded-columns', table.oid, files[0].ptblockname)).map(row => row.attname);
  const column = viewer.state.column ?? names.find(name => bounded.includes(name)) ?? names[0];
  const input = h('input', {value: viewer.state.where ?? '', placeholder: `${column} IS NULL`, ariaLabel: 'Predicate'});
  const submit = event => {
    event.preventDefault();
    viewer.go({where: input.value});
  };
  return [
    h('h2', {}, 'Files and groups'),
    note(`${plural(all.length, 'file')}, ${bytes(all.reduce((sum, file) => sum + Number(file.ptblocksize), 0))}`),
    h('form', {className: 'controls', onsubmit: submit},
        chooser(names.map(name => [name, name]), column, chosen => viewer.go({column: chosen})),
        'WHERE', input, h('button', {}, 'Try')),
    await drawGroups(table, files, column, input.value).catch(failure),
    pager('skip', first > 0 ? first - MOST_FILES : null, first + MOST_FILES < all.length ? first + MOST_FILES : null),
  ];
});
