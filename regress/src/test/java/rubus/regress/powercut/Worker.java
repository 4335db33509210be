package rubus.regress.powercut;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;

/// One session's random work on tables of its own, and the model of what they must hold after a crash.
final class Worker {
    private static final List<String> KINDS = List.of("heap", "ao_row", "ao_column", "pax");
    private static final List<String> TABLES = List.of("one", "two", Table.WIDE);
    private static final String PAX_OPTIONS =
            "(compresstype = none, minmax_columns = id, cluster_columns = 'id,version')";
    private static final List<Integer> BATCH_SIZES = List.of(1, 1, 10, 40, 300);
    private static final int MOST_ROWS = 400;

    /// A statement that the server did not carry out.
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        final String state;

        Refusal(String statement, Reply.Failure failure) {
            super(statement + " failed with " + failure.state() + ": " + failure.message());
            state = failure.state();
        }
    }

    private final String schema;
    private final Random random;
    private final Consumer<String> trace;

    /// What a crash may leave: the last state that is known to be durable, and each that a COMMIT was sent for since.
    private final List<Map<String, Table>> possible = new ArrayList<>(List.of(Map.of()));

    /// The tables as the open transaction sees them, or null between transactions.
    private @Nullable Map<String, Table> open;

    private @Nullable Client client;
    private boolean isCommitting;
    private boolean hasSchema;
    private long lastTicket;
    private int nextId = 1;

    Worker(String schema, Random random, Consumer<String> trace) {
        this.schema = schema;
        this.random = random;
        this.trace = trace;
    }

    /// Takes up work on a server that has just started, which must have one of the possible states.
    void resume(Client session) {
        client = session;
        open = null;
        isCommitting = false;
        if (!hasSchema) {
            run("CREATE SCHEMA %1$s; CREATE SEQUENCE %1$s.tickets".formatted(schema));
            hasSchema = true;
        }
        run("SET lock_timeout = '10s'; SET pax.max_tuples_per_group = 100; SET search_path = " + schema);
        Map<String, Table> found = observe();
        assertThat(possible).as("the possible states of schema " + schema).contains(found);
        becomeDurable(found);
        takeTicket();
    }

    /// Gives up the transaction after a refusal by a server that goes on running.
    void rollBack() {
        run("ROLLBACK");
        open = null;
        if (isCommitting) {
            possible.removeLast();
            isCommitting = false;
        }
    }

    void step() {
        int choice = random.nextInt(12);
        if (open == null && choice < 4) {
            maintain();
        } else if (open == null) {
            run("BEGIN");
            open = new TreeMap<>(possible.getLast());
            change(open);
        } else if (choice < 5) {
            change(open);
        } else if (choice == 5) {
            run("SAVEPOINT slip");
            change(new TreeMap<>(open));
            run("ROLLBACK TO slip");
        } else if (choice == 6) {
            rollBack();
        } else {
            commit(open, choice > 7);
        }
    }

    /// A transaction that has changed nothing is not logged, and so makes no earlier one durable.
    private void commit(Map<String, Table> tables, boolean synchronously) {
        run("SET LOCAL synchronous_commit = " + synchronously);
        boolean hasChanges = !tables.equals(possible.getLast());
        possible.add(tables);
        isCommitting = true;
        run("COMMIT");
        isCommitting = false;
        open = null;
        if (synchronously && hasChanges) {
            becomeDurable(tables);
        }
    }

    private void becomeDurable(Map<String, Table> tables) {
        possible.clear();
        possible.add(tables);
    }

    private void maintain() {
        String name = pick(TABLES);
        Table table = possible.getLast().get(name);
        switch (table == null ? 0 : random.nextInt(10)) {
            case 0 -> takeTicket();
            case 1, 2 -> {
                run("CHECKPOINT");
                becomeDurable(possible.getLast());
            }
            case 3 -> run("VACUUM FULL " + name);
            case 4 -> run("REINDEX TABLE " + name);
            case 5, 6 ->
                run(
                        table.kind().equals("pax")
                                ? "CLUSTER " + name
                                : table.indexes() > 0
                                        ? "CLUSTER " + name + " USING " + name + "_0"
                                        : "VACUUM pg_class, pg_attribute");
            default -> run(pick(List.of("VACUUM ", "VACUUM FREEZE ")) + name);
        }
    }

    private void takeTicket() {
        long ticket = number(run("SELECT max(nextval('tickets')) FROM generate_series(1, 20)")
                .getFirst()
                .getFirst());
        assertThat(ticket - 20).as("the sequence never goes back").isGreaterThanOrEqualTo(lastTicket);
        lastTicket = ticket;
    }

    private void change(Map<String, Table> tables) {
        String name = pick(TABLES);
        Table table = tables.get(name);
        if (random.nextInt(10) == 0) {
            scribble();
        } else if (table == null) {
            tables.put(name, create(name));
        } else if (random.nextInt(25) == 0) {
            run("DROP TABLE " + name);
            tables.remove(name);
        } else {
            tables.put(name, random.nextInt(5) == 0 ? redefine(name, table) : write(name, table));
        }
    }

    /// Work on a table that is promised nothing. It must not weaken the rest of its transaction, nor fail the check.
    private void scribble() {
        String persistence = pick(List.of("TEMPORARY", "UNLOGGED"));
        String name = "scrap_" + persistence;
        run("CREATE %s TABLE IF NOT EXISTS %s (id int PRIMARY KEY, body text) USING %s"
                .formatted(persistence, name, pick(List.of("heap", pick(KINDS)))));
        int first = nextId;
        nextId += pick(BATCH_SIZES);
        run(pick(List.of(
                "INSERT INTO %s SELECT g, %s FROM generate_series(%d, %d) g"
                        .formatted(name, Table.body(Table.WIDE, "g", "0"), first, nextId - 1),
                "INSERT INTO %s VALUES (%d, '')".formatted(name, first),
                "DELETE FROM " + name,
                "TRUNCATE " + name,
                "DROP TABLE " + name)));
    }

    private Table create(String name) {
        String kind = pick(KINDS);
        String options = kind.equals("pax") ? " WITH " + PAX_OPTIONS : "";
        run(
                "CREATE TABLE %1$s (id int, version int, body text) USING %2$s%3$s; ALTER TABLE %1$s ALTER body SET STORAGE EXTERNAL"
                        .formatted(name, kind, options));
        return new Table(kind, 0, 0, new TreeMap<>());
    }

    private Table redefine(String name, Table table) {
        int choice = random.nextInt(10);
        if (choice == 8) {
            String kind = pick(KINDS);
            run("ALTER TABLE " + name + " SET ACCESS METHOD " + kind
                    + (kind.equals("pax") ? "; ALTER TABLE " + name + " SET " + PAX_OPTIONS : ""));
            return table.withKind(kind);
        } else if (choice == 9) {
            run("ALTER TABLE " + name + " ALTER version TYPE " + pick(List.of("int", "bigint")));
            return table;
        } else if (choice == 0) {
            run("TRUNCATE " + name);
            return table.withRows(Map::clear);
        } else if (choice < 3 && table.added() < 2) {
            run("ALTER TABLE " + name + " ADD added" + table.added() + " int DEFAULT 7");
            return table.withAdded(table.added() + 1);
        } else if (choice < 3) {
            run("ALTER TABLE " + name + " DROP added" + (table.added() - 1));
            return table.withAdded(table.added() - 1);
        } else if (table.indexes() < 2) {
            run("CREATE UNIQUE INDEX %1$s_%2$d ON %1$s (%3$s)"
                    .formatted(name, table.indexes(), table.indexes() == 0 ? "id" : "version, id"));
            return table.withIndexes(table.indexes() + 1);
        }
        run("DROP INDEX " + name + "_1");
        return table.withIndexes(1);
    }

    private Table write(String name, Table table) {
        int count = pick(BATCH_SIZES);
        int choice = random.nextInt(5);
        if (table.versions().isEmpty() || (choice < 2 && table.versions().size() < MOST_ROWS)) {
            int first = nextId;
            nextId += count;
            load(
                    name,
                    "SELECT g, 0, %s FROM generate_series(%d, %d) g"
                            .formatted(Table.body(name, "g", "0"), first, nextId - 1));
            return table.withRows(rows -> IntStream.range(first, first + count).forEach(id -> rows.put(id, 0)));
        }
        int first = pick(List.copyOf(table.versions().keySet()));
        String range = " WHERE id >= " + first + " AND id < " + (first + count);
        if (choice % 2 == 0) {
            String update = "SET version = old.version + 1, body = " + Table.body(name, "old.id", "(old.version + 1)");
            run(
                    table.indexes() == 1 && random.nextBoolean()
                            ? "INSERT INTO %1$s AS old SELECT id FROM %1$s%2$s ON CONFLICT (id) DO UPDATE %3$s"
                                    .formatted(name, range, update)
                            : "UPDATE %s AS old %s%s".formatted(name, update, range));
            return table.withRows(rows -> rows.subMap(first, first + count).replaceAll((_, version) -> version + 1));
        }
        run("DELETE FROM " + name + range);
        return table.withRows(rows -> rows.subMap(first, first + count).clear());
    }

    private void load(String name, String query) {
        if (random.nextInt(3) > 0) {
            run("INSERT INTO " + name + " " + query);
            return;
        }
        String data =
                run(query).stream().map(row -> String.join("\t", row) + "\n").collect(Collectors.joining());
        run("COPY " + name + " (id, version, body) FROM STDIN", data);
    }

    private Map<String, Table> observe() {
        Map<String, Table> tables = new TreeMap<>();
        for (List<@Nullable String> row : run("""
                SELECT relname, amname, (SELECT count(*) FROM pg_index WHERE indrelid = c.oid),
                    (SELECT count(*) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 3 AND NOT attisdropped)
                FROM pg_class c JOIN pg_am a ON a.oid = relam
                WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relpersistence = 'p'""")) {
            String name = String.valueOf(row.get(0));
            int added = number(row.get(3));
            Table table =
                    new Table(String.valueOf(row.get(1)), number(row.get(2)), added, rows(name, added, "on", "true"));
            if (table.indexes() > 0) {
                assertThat(rows(name, added, "off", "id > 0"))
                        .as("%s by its index", name)
                        .isEqualTo(table.versions());
            }
            tables.put(name, table);
        }
        run("RESET enable_seqscan");
        return tables;
    }

    private SortedMap<Integer, Integer> rows(String name, int added, String sequentialScans, String condition) {
        String isIntact = "body = " + Table.body(name, "id", "version")
                + IntStream.range(0, added)
                        .mapToObj(column -> " AND added" + column + " = 7")
                        .collect(Collectors.joining());
        SortedMap<Integer, Integer> versions = new TreeMap<>();
        for (List<@Nullable String> row : run("SET enable_seqscan = %s; SELECT id, version, %s FROM %s WHERE %s"
                .formatted(sequentialScans, isIntact, name, condition))) {
            if (!"t".equals(row.get(2)) || versions.put(number(row.get(0)), number(row.get(1))) != null) {
                throw new AssertionError("row " + row + " of " + schema + "." + name + " is wrong or there twice");
            }
        }
        return versions;
    }

    private List<List<@Nullable String>> run(String statement) {
        return run(statement, null);
    }

    private List<List<@Nullable String>> run(String statement, @Nullable String copyData) {
        trace.accept(schema + "> " + statement.replace('\n', ' '));
        List<List<@Nullable String>> rows = List.of();
        for (Reply reply : send(statement, copyData)) {
            if (reply instanceof Reply.Failure failure) {
                throw new Refusal(statement, failure);
            } else if (reply instanceof Reply.Rows answer) {
                rows = answer.values();
            }
        }
        return rows;
    }

    private List<Reply> send(String statement, @Nullable String copyData) {
        Client session = Objects.requireNonNull(client);
        try {
            return copyData == null ? session.execute(statement) : session.copy(statement, copyData);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int number(@Nullable String text) {
        return Integer.parseInt(String.valueOf(text));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
