/// The formats of COPY: text, CSV and binary, between bytes and batches. It knows nothing of tables or plans.
///
/// 1. Input may be cut anywhere, even inside a character.
/// 2. A value goes from the input's bytes straight into its vector; only escapes and quotes cost a copy.
/// 3. The rows before a bad one are handed over before its error is raised, so the first fault is the one reported.
///
/// Begin with [CopyReader] and [CopyWriter].
@NullMarked
package rubus.executor.copy;

import org.jspecify.annotations.NullMarked;
