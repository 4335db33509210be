/// Configuration: what can be set, and the values that hold for a server and for each of its sessions.
///
/// 1. A [Setting] is an immutable declaration, kept as a constant in the class of its area. It holds no value.
/// 2. A value that is accepted has its effect. A setting whose feature is absent accepts only the values that
///    describe what the server does anyway.
/// 3. A session's changes are transactional: they are undone with the transaction or savepoint that made them.
///
/// Begin with [Setting], then [Settings].
@NullMarked
package rubus.catalog.setting;

import org.jspecify.annotations.NullMarked;
