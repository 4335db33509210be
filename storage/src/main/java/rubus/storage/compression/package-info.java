/// Compression of single values, as TOAST uses it. Begin with [ValueCompression].
@NullMarked
package rubus.storage.compression;

import org.jspecify.annotations.NullMarked;
