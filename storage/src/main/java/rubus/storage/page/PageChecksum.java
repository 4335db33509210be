package rubus.storage.page;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/// The checksum in a page's header: CRC-32C of the block number and the rest of the page, reduced to 1 to 65535.
///
/// The block number is included so that a page written to the wrong place is noticed.
public final class PageChecksum {
    private PageChecksum() {}

    /// What `page_checksum` shows. The checksum field itself plays no part.
    public static int of(Page page, int block) {
        CRC32C crc = new CRC32C();
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            crc.update(block >>> shift);
        }
        ByteBuffer bytes = page.bytes().asByteBuffer();
        crc.update(bytes.limit(Page.CHECKSUM));
        crc.update(bytes.limit(Page.SIZE).position(Page.CHECKSUM + Short.BYTES));
        return (int) (crc.getValue() % 65535) + 1;
    }

    public static void stamp(Page page, int block) {
        page.putShort(Page.CHECKSUM, of(page, block));
    }

    /// Whether a page has never been [stamped][#stamp].
    public static boolean isAbsent(Page page) {
        return page.getUnsignedShort(Page.CHECKSUM) == 0;
    }

    /// Whether a page that was read from a file is one that was written there, or a hole of zeros.
    public static boolean isIntact(Page page, int block) {
        return isAbsent(page)
                ? isZero(page)
                : page.getUnsignedShort(Page.CHECKSUM) == of(page, block) && hasSoundHeader(page);
    }

    private static boolean hasSoundHeader(Page page) {
        return page.lower() <= page.upper() && page.upper() <= page.special() && page.special() <= Page.SIZE;
    }

    private static boolean isZero(Page page) {
        for (int offset = 0; offset < Page.SIZE; offset += Long.BYTES) {
            if (page.getLong(offset) != 0) {
                return false;
            }
        }
        return true;
    }
}
