package rubus.regress.benchmark;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import rubus.regress.client.Client;
import rubus.regress.client.Endpoint;

/// A shop over JDBC, with foreign keys, secondary indexes, small joins and batches. Of ten transactions, four place an
/// order, two pay, two look at a customer's last order and two browse a category.
final class OrderEntry implements Workload {
    private static final int CUSTOMERS = 100_000;
    private static final int PRODUCTS = 50_000;
    private static final int CATEGORIES = 500;
    private static final int MOST_LINES = 10;
    private static final String SCHEMA = """
        CREATE TABLE customers (
            id int PRIMARY KEY, name text NOT NULL, email text UNIQUE, paid numeric(12, 2) NOT NULL DEFAULT 0);
        CREATE TABLE products (
            id int PRIMARY KEY, category int NOT NULL, name text NOT NULL, price numeric(8, 2) CHECK (price > 0),
            sold int NOT NULL DEFAULT 0);
        CREATE TABLE purchases (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, customer int NOT NULL REFERENCES customers,
            placed timestamptz NOT NULL DEFAULT now());
        CREATE TABLE purchase_lines (
            purchase bigint REFERENCES purchases, product int REFERENCES products, quantity int NOT NULL,
            PRIMARY KEY (purchase, product));
        CREATE TABLE payments (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, customer int NOT NULL REFERENCES customers,
            amount numeric(8, 2) NOT NULL);
        CREATE INDEX ON products (category, price);
        CREATE INDEX ON purchases (customer, id);
        CREATE INDEX ON purchase_lines (product);
        INSERT INTO customers SELECT n, md5(n::text), n || '@example.com' FROM generate_series(1, %1$d) n;
        INSERT INTO products SELECT n, 1 + n %% %3$d, md5(n::text), 1 + n %% 9973 / 10.0, 1 FROM generate_series(1, %2$d) n;
        INSERT INTO purchases (customer) SELECT id FROM customers WHERE id <= %2$d;
        INSERT INTO purchase_lines SELECT id, customer, 1 FROM purchases;
        ANALYZE customers, products, purchases, purchase_lines
        """.formatted(CUSTOMERS, PRODUCTS, CATEGORIES);
    private static final String LAST_ORDER = """
        SELECT o.placed, p.name, l.quantity * p.price
        FROM (SELECT id, placed FROM purchases WHERE customer = ? ORDER BY id DESC LIMIT 1) o
        JOIN purchase_lines l ON l.purchase = o.id JOIN products p ON p.id = l.product
        """;

    static void initialize(Endpoint server) throws SQLException {
        try (Client client = new Client(server.connect())) {
            client.query(SCHEMA);
        }
    }

    static void checkBalances(Endpoint server) throws SQLException {
        Benchmark.checkEqual(server, "sum(sold) FROM products", "sum(quantity) FROM purchase_lines");
        Benchmark.checkEqual(
                server, "sum(paid)::bigint FROM customers", "coalesce(sum(amount), 0)::bigint FROM payments");
    }

    @Override
    public String name() {
        return "order entry, JDBC";
    }

    @Override
    public Run run(Endpoint server, int clients, int seconds) {
        try (ExecutorService threads = Executors.newFixedThreadPool(clients)) {
            List<CompletableFuture<LongStream>> sessions = Stream.generate(() ->
                            CompletableFuture.supplyAsync(() -> shop(server, Duration.ofSeconds(seconds)), threads))
                    .limit(clients)
                    .toList();
            long[] micros =
                    sessions.stream().flatMapToLong(CompletableFuture::join).toArray();
            return new Run((double) micros.length / seconds, micros);
        }
    }

    /// Returns the microseconds that each transaction took.
    private static LongStream shop(Endpoint server, Duration length) {
        LongStream.Builder micros = LongStream.builder();
        try (Connection connection = server.connect()) {
            connection.setAutoCommit(false);
            long end = System.nanoTime() + length.toNanos();
            for (long started = System.nanoTime(); started < end; started = System.nanoTime()) {
                transact(connection);
                connection.commit();
                micros.add((System.nanoTime() - started) / 1000);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return micros.build();
    }

    private static void transact(Connection connection) throws SQLException {
        int customer = upTo(CUSTOMERS);
        switch (upTo(10)) {
            case 1, 2, 3, 4 -> placeOrder(connection, customer);
            case 5, 6 -> {
                int amount = upTo(500);
                execute(connection, "UPDATE customers SET paid = paid + ? WHERE id = ?", amount, customer);
                execute(connection, "INSERT INTO payments (customer, amount) VALUES (?, ?)", customer, amount);
            }
            case 7, 8 -> {
                execute(connection, "SELECT id, name, paid FROM customers WHERE email = ?", customer + "@example.com");
                execute(connection, LAST_ORDER, customer);
            }
            default ->
                execute(
                        connection,
                        "SELECT id, name, price FROM products WHERE category = ? ORDER BY price LIMIT 20",
                        upTo(CATEGORIES));
        }
    }

    private static void placeOrder(Connection connection, int customer) throws SQLException {
        long order = execute(connection, "INSERT INTO purchases (customer) VALUES (?) RETURNING id", customer);
        // In order, so that two clients cannot deadlock.
        int[] products = ThreadLocalRandom.current()
                .ints(upTo(MOST_LINES), 1, PRODUCTS + 1)
                .distinct()
                .sorted()
                .toArray();
        try (PreparedStatement sell = connection.prepareStatement("UPDATE products SET sold = sold + ? WHERE id = ?");
                PreparedStatement addLine =
                        connection.prepareStatement("INSERT INTO purchase_lines VALUES (?, ?, ?)")) {
            for (int product : products) {
                int quantity = upTo(5);
                bind(sell, quantity, product);
                sell.addBatch();
                bind(addLine, order, product, quantity);
                addLine.addBatch();
            }
            sell.executeBatch();
            addLine.executeBatch();
        }
    }

    /// Returns the first value of the result if that is a `bigint`, or else zero.
    private static long execute(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters);
            if (!statement.execute()) {
                return 0;
            }
            try (ResultSet rows = statement.getResultSet()) {
                return rows.next() && rows.getObject(1) instanceof Long value ? value : 0;
            }
        }
    }

    private static void bind(PreparedStatement statement, Object... parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
    }

    private static int upTo(int greatest) {
        return ThreadLocalRandom.current().nextInt(1, greatest + 1);
    }
}
