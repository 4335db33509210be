/// The syntax tree: what a statement says, before any name in it is looked up.
///
/// 1. Nodes are immutable, so a tree may be analyzed many times and by several sessions.
/// 2. Names are already folded to lower case, unquoted and cut to 63 bytes.
/// 3. A position counts characters from 1 in the whole query string; 0 means that a node has no place in the text.
///
/// Begin with [Statement].
@NullMarked
package rubus.executor.syntax.tree;

import org.jspecify.annotations.NullMarked;
