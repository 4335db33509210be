package rubus.inspect.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import rubus.storage.error.SqlException;
import rubus.storage.page.Page;
import rubus.storage.vector.Bytes;

/// The functions that take a page answer any bytes with rows or with an SQL error.
class DamagedPageTest {
    private final Random random = new Random(1);

    @Test
    void heapItemsNeverReachPastTheInput() {
        int tuples = 0;
        for (int i = 0; i < 300; i++) {
            Bytes page = damaged(0)
                    .slice(0, random.nextBoolean() ? Page.SIZE : random.nextInt(Page.HEADER_BYTES, Page.SIZE));
            List<Object[]> rows = HeapPageFunctions.items(page).toList();
            assertThat(rows).allMatch(row -> row.length == 14);
            tuples += (int) rows.stream().filter(row -> row[13] != null).count();
        }
        assertThat(tuples).isPositive();
    }

    @Test
    void treeItemsAreDecodedOrRefused() {
        int decoded = 0;
        for (int i = 0; i < 2000; i++) {
            try {
                decoded += BTreePageFunctions.items(damaged(random.nextInt(1, 4) * Long.BYTES))
                        .toList()
                        .size();
            } catch (SqlException e) {
                assertThat(e.state()).isEqualTo(INVALID_PARAMETER_VALUE);
            }
        }
        assertThat(decoded).isPositive();
    }

    @Test
    void aPageOfTheWrongSizeIsRefused() {
        assertThatThrownBy(() -> RawPageFunctions.header(Bytes.of("ab"))).hasMessage("invalid page size");
        assertThatThrownBy(() -> HeapPageFunctions.items(Bytes.of("ab"))).hasMessage("input page too small (2 bytes)");
    }

    /// A page of random items, with a few random bytes in its header, line pointers and special area.
    private Bytes damaged(int specialBytes) {
        Page page = Page.allocate();
        page.initialize(specialBytes);
        for (int item = 1; item <= 10; item++) {
            byte[] bytes = new byte[random.nextInt(1, 200)];
            random.nextBytes(bytes);
            page.putItem(item, bytes, 0, bytes.length);
        }
        int lower = page.lower();
        for (int i = random.nextInt(4); i > 0; i--) {
            page.putByte(random.nextInt(lower), random.nextInt());
            page.putByte(Page.SIZE - 1 - random.nextInt(3 * Long.BYTES), random.nextInt());
        }
        byte[] copy = new byte[Page.SIZE];
        page.getBytes(0, copy, 0, copy.length);
        return Bytes.of(copy);
    }
}
