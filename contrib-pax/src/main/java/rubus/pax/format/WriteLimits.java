package rubus.pax.format;

import rubus.storage.compression.ValueCompression;

/// When a writer closes a group or a file, and what it does with large values.
///
/// @param fileBytes reckoned from what is written and from the open group's values before any compression
/// @param overlappedBytes the largest group that is encoded while the next is filled, which takes twice the memory
/// @param fileFilterBytes the largest bloom filter for a whole file
/// @param compressedValueBytes values of at least this length are compressed one by one
/// @param externalValueBytes values of at least this length go to the TOAST file
/// @param defaultCompression for the values of columns that name no method
public record WriteLimits(
        int groupRows,
        int fileRows,
        long fileBytes,
        long overlappedBytes,
        int fileFilterBytes,
        int compressedValueBytes,
        int externalValueBytes,
        ValueCompression defaultCompression) {}
