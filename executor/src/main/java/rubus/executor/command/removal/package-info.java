/// Drops objects of any kind, with those that depend on them.
///
/// 1. An object is locked before its dependents are looked up, so it can gain no more.
/// 2. Nothing is removed until all are known, and each goes after those that depend on it.
///
/// Begin with [Removal]. A new kind of object needs an [ObjectClass].
@NullMarked
package rubus.executor.command.removal;

import org.jspecify.annotations.NullMarked;
