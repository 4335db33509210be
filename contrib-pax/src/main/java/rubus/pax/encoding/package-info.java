/// The encodings of a column's stream. Each turns bytes into bytes, and knows neither types nor files.
///
/// A decoder is only given bytes whose checksum has been verified. Begin with [Encoding].
@NullMarked
package rubus.pax.encoding;

import org.jspecify.annotations.NullMarked;
