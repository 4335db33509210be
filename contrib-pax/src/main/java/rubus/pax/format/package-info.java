/// PORC files. A file is written once, from front to back, and read from its tail.
///
/// | part       | content                                                                  |
/// |------------|--------------------------------------------------------------------------|
/// | each group | the streams of each column in turn, and a `StripeFooter` that lists them |
/// | Footer     | where the groups are, and their statistics                               |
/// | PostScript | the Footer's length, and the magic word                                  |
/// | 8 bytes    | the PostScript's length                                                  |
///
/// 1. The file has no room for checksums. The writer returns them, and the reader must be given them.
/// 2. No byte is interpreted before its checksum has been verified. Damage is XX001 and names the file.
///
/// Begin with [PorcWriter] and [PorcFile].
@NullMarked
package rubus.pax.format;

import org.jspecify.annotations.NullMarked;
