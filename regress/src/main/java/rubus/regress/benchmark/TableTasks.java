package rubus.regress.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/// The everyday work on a table of orders of one size, which is done on each kind of table.
final class TableTasks {
    private static final String COLUMNS =
            "(id int, customer bigint, quantity int, amount numeric(12, 2), placed timestamp, status text, note text)";
    private static final String CREATE = "CREATE TABLE orders " + COLUMNS + " USING {kind}";
    private static final String FILL = "INSERT INTO orders SELECT * FROM source_{rows}";
    private static final String KEY = "ALTER TABLE orders ADD PRIMARY KEY (id)";
    private static final String INDEX = "CREATE INDEX by_customer ON orders (customer)";
    private static final String ANALYZE = "ANALYZE orders";
    private static final String THIN = "DELETE FROM orders WHERE id % 5 = 0";
    private static final String UPSERT = " ON CONFLICT (id) DO UPDATE SET quantity = orders.quantity + 1";
    private static final String SUMS =
            "SELECT count(*), sum(customer), sum(quantity), sum(amount), max(placed), max(note) FROM orders";

    private static final List<String> STATUSES = List.of("new", "paid", "packed", "shipped", "returned");
    private static final LocalDateTime FIRST_ORDER = LocalDateTime.of(2024, 1, 1, 0, 0);
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss");
    private static final int ROWS_IN_AN_INSERT = 1_000;
    private static final int MOST_INSERTED_ROWS = 100_000;
    private static final int LOOKUPS = 1_000;
    private static final int SINGLE_CHANGES = 100;

    private final int rows;
    private final byte[] file;
    private final List<String> inserts;

    TableTasks(int rows) {
        this.rows = rows;
        file = IntStream.range(0, rows)
                .mapToObj(id -> String.join("\t", order(id, "")) + "\n")
                .collect(joining())
                .getBytes(UTF_8);
        inserts = IntStream.range(0, Math.ceilDiv(Math.min(rows, MOST_INSERTED_ROWS), ROWS_IN_AN_INSERT))
                .mapToObj(statement -> IntStream.range(0, ROWS_IN_AN_INSERT)
                        .mapToObj(row -> String.join(", ", order(statement * ROWS_IN_AN_INSERT + row, "'")))
                        .collect(joining("), (", "INSERT INTO orders VALUES (", ")")))
                .toList();
    }

    /// Makes the heap table that the tasks take their rows from.
    void createSource(Contestant contestant) throws IOException, SQLException {
        contestant.run("CREATE TABLE public.source_{rows} " + COLUMNS);
        copyIn(contestant, "source_{rows}");
        contestant.run("VACUUM ANALYZE source_{rows}");
    }

    List<Task> all() {
        String range = "SELECT * FROM orders WHERE id >= ? AND id < ? + 200";
        String insertOne = "INSERT INTO orders VALUES (? + {rows}, 7, 1, 9.75, '2025-01-01', 'new', 'by phone')";
        String upsertOne = "INSERT INTO orders VALUES (? * 2, 7, 1, 9.75, '2025-01-01', 'new', 'by phone')" + UPSERT;
        String upsertMany = "INSERT INTO orders SELECT id * 2, customer, quantity, amount, placed, status, note"
                + " FROM source_{rows} WHERE id % 10 = 0" + UPSERT;
        return Stream.of(
                        Task.of("COPY in", contestant -> copyIn(contestant, "orders"))
                                .after(CREATE),
                        Task.of("COPY in with a key", contestant -> copyIn(contestant, "orders"))
                                .after(CREATE, KEY),
                        Task.of("COPY out", TableTasks::copyOut)
                                .after(CREATE, FILL)
                                .setUpOnce(),
                        Task.of("multi-row INSERT", this::insert).after(CREATE),
                        Task.of("INSERT ... SELECT", FILL).after(CREATE),
                        Task.of("CREATE TABLE AS", "CREATE TABLE orders USING {kind} AS SELECT * FROM source_{rows}"),
                        Task.of("fetch all", "SELECT * FROM orders")
                                .after(CREATE, FILL)
                                .setUpOnce(),
                        Task.of("CREATE INDEX on bigint", "CREATE INDEX ON orders (customer)")
                                .after(CREATE, FILL)
                                .setUpOnce(),
                        Task.of("CREATE INDEX on text", "CREATE INDEX ON orders (note)")
                                .after(CREATE, FILL)
                                .setUpOnce(),
                        byKey("index lookup", "SELECT * FROM orders WHERE id = ?", LOOKUPS)
                                .onSingleRows()
                                .setUpOnce(),
                        byKey("index range", range, LOOKUPS / 5).setUpOnce(),
                        byKey("insert one", insertOne, SINGLE_CHANGES).onSingleRows(),
                        byKey("update one", "UPDATE orders SET quantity = quantity + 1 WHERE id = ?", SINGLE_CHANGES)
                                .onSingleRows()
                                .setUpOnce(),
                        byKey("delete one", "DELETE FROM orders WHERE id = ?", SINGLE_CHANGES)
                                .onSingleRows(),
                        byKey("upsert one", upsertOne, SINGLE_CHANGES).onSingleRows(),
                        indexed("update many", "UPDATE orders SET amount = amount + 1 WHERE id % 10 = 0"),
                        indexed("delete many", THIN),
                        indexed("upsert many", upsertMany),
                        Task.of("ANALYZE", ANALYZE).after(CREATE, FILL).setUpOnce(),
                        indexed("VACUUM", "VACUUM orders").after(THIN),
                        indexed("VACUUM FULL", "VACUUM FULL orders").after(THIN),
                        indexed("CLUSTER", "CLUSTER orders USING by_customer"))
                .map(task -> task.checkedBy(SUMS).undoneBy("DROP TABLE orders"))
                .toList();
    }

    /// A statement on the table with a primary key and a second index.
    private static Task indexed(String name, String sql) {
        return Task.of(name, sql).after(CREATE, FILL, KEY, INDEX, ANALYZE);
    }

    /// A statement that is run for keys from all over the table, each time as a transaction.
    private Task byKey(String name, String sql, int times) {
        return Task.of(name, contestant -> contestant.repeat(sql, times, turn -> (int) (turn * 611_953L % rows)))
                .after(CREATE, FILL, KEY, ANALYZE);
    }

    private List<String> order(int id, String quote) {
        SplittableRandom random = new SplittableRandom(id);
        return List.of(
                Integer.toString(id),
                Integer.toString(random.nextInt(rows / 10 + 1)),
                Integer.toString(random.nextInt(1, 50)),
                BigDecimal.valueOf(random.nextInt(1_000_000), 2).toString(),
                quote + TIMESTAMP.format(FIRST_ORDER.plusSeconds(id * 31L)) + quote,
                quote + STATUSES.get(random.nextInt(STATUSES.size())) + quote,
                quote + Long.toString(random.nextLong(Long.MAX_VALUE), 36) + " leave at the door" + quote);
    }

    private long insert(Contestant contestant) throws SQLException {
        long inserted = 0;
        try (Statement statement = contestant.connection().createStatement()) {
            statement.setEscapeProcessing(false);
            for (String sql : inserts) {
                inserted += statement.executeUpdate(sql);
            }
        }
        return inserted;
    }

    private long copyIn(Contestant contestant, String table) throws IOException, SQLException {
        return copier(contestant)
                .copyIn(contestant.expand("COPY " + table + " FROM STDIN"), new ByteArrayInputStream(file));
    }

    private static long copyOut(Contestant contestant) throws SQLException {
        CopyOut copy = copier(contestant).copyOut("COPY orders TO STDOUT");
        long sum = 0;
        for (byte[] line = copy.readFromCopy(); line != null; line = copy.readFromCopy()) {
            sum += Arrays.hashCode(line);
        }
        return sum;
    }

    private static CopyManager copier(Contestant contestant) throws SQLException {
        return contestant.connection().unwrap(PGConnection.class).getCopyAPI();
    }
}
