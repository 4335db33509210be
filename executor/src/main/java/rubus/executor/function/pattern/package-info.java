/// Pattern matching: LIKE, SIMILAR TO and POSIX regular expressions.
///
/// 1. LIKE works on bytes and never backtracks over a `%`.
/// 2. A regular expression is translated for `java.util.regex`, which may backtrack for long, so matching can be
///    cancelled. Where PostgreSQL would choose a longer or shorter match than Java, [Search] finds that one.
/// 3. Whether there is a match at all is decided by an [Automaton], once an expression has been used often.
/// 4. A constant LIKE pattern is compiled once for a batch. The server keeps the latest regular expressions.
///
/// Begin with [LikePattern] and [RegexTranslator].
@NullMarked
package rubus.executor.function.pattern;

import org.jspecify.annotations.NullMarked;
