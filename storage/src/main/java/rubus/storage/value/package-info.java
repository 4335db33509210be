/// What storage needs to know about a type, and the encodings that follow from it.
///
/// Sorts, hash tables and B-trees never compare values. They compare *keys*: byte strings whose order is the values'
/// order. Begin with [ValueType].
@NullMarked
package rubus.storage.value;

import org.jspecify.annotations.NullMarked;
