/// The heap: PostgreSQL's row store, byte for byte, on 32 KB pages.
///
/// 1. A tuple's values never change. An update stamps the old version and adds a new one, and [Visibility] decides
///    who sees which.
/// 2. A tuple is read or changed only under its page's lock, and whoever needs it longer takes a copy. So pruning
///    needs only the exclusive lock, where PostgreSQL must also wait for every pin to go, and vacuum misses no page.
/// 3. A line pointer that an index may name is freed only by [LazyVacuum], after the indexes have forgotten it.
/// 4. A page's bits in the [VisibilityMap] are set only while its own flag is. Flag and bits change in one log record,
///    under the page's exclusive lock, and are cleared before the record of the change that makes them untrue.
/// 5. Hint bits, the prune id, the page-full and free-lines flags and the [FreeSpaceMap] may be lost at any time.
///    Nothing that must last relies on them.
/// 6. Heap pages are locked in rising order, or else only tried. A page of either map is locked last. Nobody waits for
///    a transaction, or touches the TOAST table, while holding a page's lock.
///
/// Begin with [HeapTable]; [TupleHeader] has the layout of a row.
@NullMarked
package rubus.storage.heap;

import org.jspecify.annotations.NullMarked;
