/// Pattern matching: LIKE, SIMILAR TO and POSIX regular expressions.
///
/// 1. LIKE works on bytes and never backtracks over a `%`.
/// 2. A regular expression is translated for `java.util.regex`, which may backtrack for long, so matching can be
///    cancelled. Where PostgreSQL would choose a longer or shorter match than Java, [Search] finds that one.
/// 3. A constant pattern is compiled once for a batch.
///
/// Begin with [LikePattern] and [RegexTranslator].
@NullMarked
package rubus.executor.function.pattern;

import org.jspecify.annotations.NullMarked;
