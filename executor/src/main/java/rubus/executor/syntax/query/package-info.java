/// Parses queries, DML and expressions with JSqlParser. No other package sees that library.
///
/// JSqlParser reads many dialects at once, so left to itself it rejects some of PostgreSQL's SQL and silently misreads
/// more. It is therefore never shown the client's text. The rewriters hand it a small, unambiguous subset of SQL, and
/// the converters turn its tree into ours:
///
/// | PostgreSQL                          | What the library reads                         |
/// |-------------------------------------|------------------------------------------------|
/// | a name, literal, alias or type      | an identifier that stands for a [Piece]        |
/// | `-a * b IS NULL`                    | `minus \|\| a \|\| times \|\| b \|\| isNull`   |
/// | `EXTRACT(day FROM a)`, `(a)`, `a[i]` | a call: `extract(a)`, `group(a)`, `a \|\| at(i)` |
/// | `LIMIT n FOR UPDATE`                | further sort keys: `ORDER BY limit(n), lock`   |
///
/// 1. Only the words of [LibraryParser] reach the library, so no other dialect's syntax can be accepted by accident.
/// 2. The library returns operators, joins and set operations as flat lists. Precedence is rebuilt here.
/// 3. [Rewrite] bounds nesting and the height of the tree, so later stages may recurse over it.
///
/// Begin with [QueryParser].
@NullMarked
package rubus.executor.syntax.query;

import org.jspecify.annotations.NullMarked;
