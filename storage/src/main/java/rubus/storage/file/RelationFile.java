package rubus.storage.file;

import java.nio.ByteBuffer;

/// Names the storage of one relation on one segment. Database and node are unsigned object ids.
public record RelationFile(int segment, int database, int node) {
    /// The segment that holds the catalogs.
    public static final int COORDINATOR = -1;

    /// The database of the relations that all databases share.
    public static final int SHARED_DATABASE = 0;

    /// Bytes that [#writeTo] takes.
    public static final int ENCODED_BYTES = 3 * Integer.BYTES;

    public static RelationFile readFrom(ByteBuffer source) {
        return new RelationFile(source.getInt(), source.getInt(), source.getInt());
    }

    public void writeTo(ByteBuffer target) {
        target.putInt(segment).putInt(database).putInt(node);
    }

    /// The fork's path below its segment's directory, as `pg_relation_filepath` shows it.
    public String pathInSegment(Fork fork) {
        String directory = database == SHARED_DATABASE ? "global/" : "base/" + Integer.toUnsignedString(database) + "/";
        return directory + Integer.toUnsignedString(node) + fork.suffix();
    }

    /// The fork's path below the data directory.
    public String path(Fork fork) {
        return segment == COORDINATOR ? pathInSegment(fork) : "segments/" + segment + "/" + pathInSegment(fork);
    }
}
