/// The types `json`, which is its text, and `jsonb`, which is a tree that is read where it lies.
///
/// 1. Every value is valid, because input is parsed by Jackson and everything else is made by a [JsonWriter].
/// 2. A part of a value is a range of its bytes and is itself a value, so taking a field copies nothing.
/// 3. Functions are written once for both types, on [JsonValue] and [JsonWriter].
///
/// Begin with [Jsonb].
@NullMarked
package rubus.catalog.type.json;

import org.jspecify.annotations.NullMarked;
