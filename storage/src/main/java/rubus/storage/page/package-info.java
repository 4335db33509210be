/// The layout that every page has in common: a header, line pointers, items, and a special area at the end.
///
/// Recovery repeats the operations of [Page] on the same bytes, so each of them is deterministic, and none depends on
/// the difference between a normal and a dead line pointer, which may be an unlogged hint.
@NullMarked
package rubus.storage.page;

import org.jspecify.annotations.NullMarked;
