/// A concurrent B-tree of *entries*: a key followed by a row's address, compared as unsigned bytes.
///
/// Pages have high keys and sibling links, as in Lehman and Yao's B-link tree. It departs from that design, and from
/// PostgreSQL's, where the log's atomic edits of several pages allow something simpler.
///
/// 1. The tree is whole after every log record. A split or an unlinking changes the page, its neighbours and its
///    parent in one record, so there are no half-done states to finish after a crash.
/// 2. A page's range of entries therefore shrinks only when its parent changes. A descent reads inner pages without
///    locks, and starts again if the parent changed under it; it never has to move right.
/// 3. Locks are taken from lower levels to higher ones, from left to right within a level, and the metapage last.
///    Whoever needs another order only tries the lock.
/// 4. A page is reused only when nobody has it pinned, and a link is followed by pinning its target while the link is
///    known to hold. So a pinned page keeps its level, and freed pages need not wait for old snapshots to end.
/// 5. Between calls a cursor remembers an entry, not a page, so nothing ever waits for a cursor. A copied address may
///    by then have been given to another row, but that row is too new for the reader's snapshot.
/// 6. The root is always block 1. The tree grows by moving the root's content down, and never loses a level.
///
/// Begin with [BTree], then [Node] for the page layout.
@NullMarked
package rubus.storage.btree;

import org.jspecify.annotations.NullMarked;
