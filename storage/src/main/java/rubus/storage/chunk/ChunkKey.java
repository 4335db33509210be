package rubus.storage.chunk;

import rubus.storage.file.RelationFile;

/// Names a chunk in the [ChunkCache].
///
/// @param relation which also tells the segment
/// @param file the number of a segment file or a micro-partition
public record ChunkKey(RelationFile relation, int file, int column, long firstRow) {}
