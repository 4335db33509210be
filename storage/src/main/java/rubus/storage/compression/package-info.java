/// Compression of single values, as TOAST uses it ([ValueCompression]), and of whole blocks ([BlockCodec]).
@NullMarked
package rubus.storage.compression;

import org.jspecify.annotations.NullMarked;
