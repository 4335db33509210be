/// The functions and operators of `json` and `jsonb`.
///
/// Most are written once, and declared for both types. The result of one that builds a value has the type that the
/// call was bound with.
@NullMarked
package rubus.executor.function.json;

import org.jspecify.annotations.NullMarked;
