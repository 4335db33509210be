/// PostgreSQL's lexical rules, applied to UTF-8 bytes.
///
/// Every statement of the simple protocol passes through [Lexer], which makes no tokens: it finds where statements
/// end, their shapes and their literals, which is all that a hit in the plan cache needs. Only a statement that must be
/// parsed is scanned again, into tokens.
///
/// Begin with [Lexer].
@NullMarked
package rubus.executor.syntax.lexer;

import org.jspecify.annotations.NullMarked;
