package rubus.storage.chunk;

import rubus.storage.file.RelationFile;

/// Names a chunk in the [ChunkCache].
///
/// @param relation which also tells the segment
/// @param file the number of a segment file or a micro-partition
/// @param column from 0; a table kind may use negative numbers for things that are not a column's values
public record ChunkKey(RelationFile relation, long file, int column, long firstRow) {}
