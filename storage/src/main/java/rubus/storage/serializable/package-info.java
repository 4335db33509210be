/// Serializable snapshot isolation, after Cahill, Röhm and Fekete (2008) and PostgreSQL's version of it (Ports and
/// Grittner, 2012).
///
/// R → W means that R read something which the concurrent W wrote, without seeing the write. Every anomaly of
/// snapshot isolation has a chain T1 → T2 → T3 in which T3 commits first, and before T1's snapshot if T1 is
/// read-only. One of the three is rolled back once such a chain has formed, T2 if possible, so that a retry does not
/// meet the chain again.
///
/// An edge is found by whichever comes second. A reader reports what it is about to read and then the versions that it
/// passes over; a writer writes and then looks for readers. Index reads are kept as key ranges, not as PostgreSQL's
/// pages, so a page split means nothing here and neighbouring keys do not conflict.
///
/// Begin with [SerializableTransaction].
@NullMarked
package rubus.storage.serializable;

import org.jspecify.annotations.NullMarked;
