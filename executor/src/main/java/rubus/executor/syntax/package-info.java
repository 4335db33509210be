/// From SQL text to the syntax tree.
///
/// Queries and DML are parsed by JSqlParser, behind the adapter in `syntax.query`. Everything else is parsed here by
/// recursive descent, one class for each family of statements.
///
/// 1. Nothing here looks at the catalog, so a tree depends on the text alone.
/// 2. Bad syntax is 42601 at the first token that cannot continue a statement. What PostgreSQL accepts and the tree
///    cannot hold is 0A000; it is never dropped.
///
/// Begin with [Parser].
@NullMarked
package rubus.executor.syntax;

import org.jspecify.annotations.NullMarked;
