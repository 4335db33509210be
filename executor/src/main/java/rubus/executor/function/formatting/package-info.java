/// `to_char`, `to_date`, `to_timestamp` and `to_number`, as under the C locale.
///
/// A template is taken apart once for a batch, into a [DateTemplate] or a [NumberTemplate].
@NullMarked
package rubus.executor.function.formatting;

import org.jspecify.annotations.NullMarked;
