/// Inserts, deletes and updates.
///
/// A command's rows go to files of its own, so inserters never wait for each other. A delete writes a new visimap for
/// the file when its command ends, and an update is a delete and an insert. Begin with [PaxWriter].
@NullMarked
package rubus.pax.write;

import org.jspecify.annotations.NullMarked;
