package rubus.pax.statistics;

import com.google.protobuf.ByteString;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.pax.proto.ColumnBasicInfo;
import rubus.pax.proto.ColumnStatistics;
import rubus.pax.proto.FileColumnStatistics;
import rubus.storage.vector.Vector;

/// Gathers one column's statistics for each group of a file, and from those for the file.
///
/// A group's bloom filter is sized for its values. The file's is kept in the catalog, so its size is limited, and it
/// is given up once it is too full to reject anything.
public final class StatisticsCollector {
    private final @Nullable DataType bounded;
    private final @Nullable DataType hashed;
    private final Tally file;
    private Tally group;
    private @Nullable BloomFilter fileFilter;
    private int[] hashes = new int[0];

    /// @param bounded the column's type if it is in `minmax_columns`
    /// @param hashed the column's type if it is in `bloomfilter_columns`
    public StatisticsCollector(@Nullable DataType bounded, @Nullable DataType hashed, int fileFilterBytes) {
        this.bounded = bounded;
        this.hashed = hashed;
        this.file = new Tally(bounded);
        this.group = new Tally(bounded);
        this.fileFilter = hashed == null ? null : new BloomFilter(fileFilterBytes);
    }

    /// Takes in the first `count` of `rows`, none of which is NULL, and `nulls` NULLs.
    public void add(Vector values, int[] rows, int count, int nulls) {
        if (hashed != null) {
            int known = (int) group.values();
            if (known + count > hashes.length) {
                hashes = Arrays.copyOf(hashes, Math.max(known + count, 2 * hashes.length));
            }
            for (int i = 0; i < count; i++) {
                hashes[known + i] = hashed.hash(values, rows[i]);
            }
        }
        group.add(values, rows, count, nulls);
    }

    public ColumnStatistics finishGroup(boolean hasToast) {
        int count = (int) group.values();
        ColumnStatistics.Builder statistics = ColumnStatistics.newBuilder()
                .setAllNull(count == 0)
                .setHasNull(group.hasNull())
                .setData(group.figures())
                .setHasToast(hasToast)
                .setNonNullRows(count);
        if (hashed != null) {
            BloomFilter filter = BloomFilter.sizedFor(count);
            filter.add(hashes, count);
            ByteString bits = filter.finish();
            statistics.setBloom(BloomFilter.describe(bits)).setBloomBits(bits);
        }
        if (fileFilter != null) {
            fileFilter.add(hashes, count);
            fileFilter = fileFilter.isUseful() ? fileFilter : null;
        }
        file.add(group);
        group = new Tally(bounded);
        return statistics.build();
    }

    public FileColumnStatistics finishFile() {
        FileColumnStatistics.Builder statistics = FileColumnStatistics.newBuilder()
                .setAllNull(file.values() == 0)
                .setHasNull(file.hasNull())
                .setInfo(basicInfo())
                .setData(file.figures())
                .setNonNullRows(file.values());
        if (fileFilter != null) {
            ByteString bits = fileFilter.finish();
            statistics.setBloom(BloomFilter.describe(bits)).setBloomBits(bits);
        }
        return statistics.build();
    }

    private ColumnBasicInfo basicInfo() {
        DataType type = bounded != null ? bounded : hashed;
        if (type == null) {
            return ColumnBasicInfo.getDefaultInstance();
        }
        ColumnBasicInfo.Builder info = ColumnBasicInfo.newBuilder().setType(type.oid());
        DataType sumType = bounded == null ? null : Sum.typeFor(bounded);
        return (sumType == null ? info : info.setSumType(sumType.oid())).build();
    }
}
