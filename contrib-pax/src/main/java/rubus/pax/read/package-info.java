/// Scans and fetches.
///
/// A scan passes over what it need not read at three sizes: files by their statistics in the manifest, groups by
/// those in the file's footer, and chunks by their bounds in the cache. The first two are the *sparse filter*.
///
/// Begin with [PaxScanner].
@NullMarked
package rubus.pax.read;

import org.jspecify.annotations.NullMarked;
