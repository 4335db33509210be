/// SQL scripts whose right answers are whatever PostgreSQL said when they were recorded.
///
/// 1. A script `NAME.sql` has its recording beside it in `NAME.sql.out`, which only [Recorder] writes.
/// 2. A script's output must not depend on the server, the clock or the number of segments, so queries order their
///    rows.
///
/// Begin with [Script].
@NullMarked
package rubus.regress.script;

import org.jspecify.annotations.NullMarked;
