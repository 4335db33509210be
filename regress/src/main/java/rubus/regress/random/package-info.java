/// Random schemas and queries, and the comparison of what two servers, or two kinds of table, answer to them.
///
/// 1. A seed decides everything, so a difference can be had again.
/// 2. SQL leaves no choice in the result of a generated query: limits follow total orders, floats stay exact, and
///    functions that see the order of rows get a unique one.
///
/// Begin with [Comparison].
@NullMarked
package rubus.regress.random;

import org.jspecify.annotations.NullMarked;
