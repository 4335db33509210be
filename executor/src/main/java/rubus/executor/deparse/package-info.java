/// Turns analyzed expressions and the queries of views back into SQL, in PostgreSQL's form: for EXPLAIN, for the
/// catalog to keep, and for the functions that show what it keeps.
///
/// 1. There is one printer. Its users differ only in their layout and in what they write for columns and constants.
/// 2. What it prints of a default or CHECK constraint analyzes to the same computation.
///
/// Begin with [ExpressionPrinter], then [StoredExpressions] and [StoredQueries].
@NullMarked
package rubus.executor.deparse;

import org.jspecify.annotations.NullMarked;
