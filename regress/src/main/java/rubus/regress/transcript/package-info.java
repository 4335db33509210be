/// Replays transcripts: the demos of Cloudberry's documentation, with the output that it prints for them.
///
/// Unlike a script's recording, a transcript leaves room for what varies, such as transaction ids, and can tie those
/// values together. `docs/testing.md` gives the format.
///
/// Begin with [Transcript] and [Replayer].
@NullMarked
package rubus.regress.transcript;

import org.jspecify.annotations.NullMarked;
