package rubus.catalog.schema;

import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A function that is called when rows of a table or view are written: a row of `pg_trigger`.
///
/// @param function its OID; 0 if the trigger only records that a foreign key's checks on this table are off
/// @param columns the indexes of those of which an update has to assign one; empty for any
/// @param condition WHEN. Its `$1` and `$2` are the old and the new row, and then come the old and the new value of
///     each column in turn.
/// @param oldTable the name of the transition table of old rows, and `newTable` that of the new ones
/// @param constraint null unless it is a constraint trigger
/// @param parent the OID of the partitioned table's trigger of which it is a copy, or 0
public record TriggerDescriptor(
        int oid,
        String name,
        int function,
        List<String> arguments,
        Moment moment,
        boolean forEachRow,
        Set<Event> events,
        List<Integer> columns,
        @Nullable StoredExpression condition,
        @Nullable String oldTable,
        @Nullable String newTable,
        @Nullable Constraint constraint,
        Firing firing,
        int parent) {
    /// With its bit in `tgtype`.
    public enum Moment {
        BEFORE(2),
        AFTER(0),
        INSTEAD_OF(64);

        private final int bit;

        Moment(int bit) {
            this.bit = bit;
        }

        public int bit() {
            return bit;
        }

        public String sql() {
            return name().replace('_', ' ');
        }
    }

    /// With its bit in `tgtype`, and in the order in which a definition lists them.
    public enum Event {
        INSERT(4),
        DELETE(8),
        UPDATE(16),
        TRUNCATE(32);

        private final int bit;

        Event(int bit) {
            this.bit = bit;
        }

        public int bit() {
            return bit;
        }
    }

    /// Under which `session_replication_role` it fires, with its letter in `tgenabled`.
    public enum Firing {
        ORIGIN('O'),
        DISABLED('D'),
        REPLICA('R'),
        ALWAYS('A');

        private final char code;

        Firing(char code) {
            this.code = code;
        }

        public char code() {
            return code;
        }

        public boolean fires(boolean asReplica) {
            return this == ALWAYS || this == (asReplica ? REPLICA : ORIGIN);
        }
    }

    /// What makes a constraint trigger one.
    ///
    /// @param referenced the OID of the table after FROM, or 0
    public record Constraint(int oid, Timing timing, int referenced) {}

    /// The record that a foreign key is not enforced for the writes to one of its tables.
    public static TriggerDescriptor suspending(int oid, ForeignKey key) {
        return new TriggerDescriptor(
                oid,
                "RI_ConstraintTrigger_" + Integer.toUnsignedString(oid),
                0,
                List.of(),
                Moment.AFTER,
                true,
                Set.of(),
                List.of(),
                null,
                null,
                null,
                new Constraint(key.oid(), key.timing(), 0),
                Firing.DISABLED,
                0);
    }

    /// The number of the parameter of [#condition] for a column's index; for −1, that of the whole row.
    public static int parameterOf(int column, boolean isNew) {
        return 2 * (column + 1) + (isNew ? 1 : 0);
    }

    /// The inverse of [#parameterOf].
    public static int columnOf(int parameter) {
        return parameter / 2 - 1;
    }

    public boolean isInternal() {
        return function == 0;
    }

    /// The indexes of the columns that it names.
    public List<Integer> mentionedColumns() {
        Stream<Integer> read = condition == null
                ? Stream.empty()
                : condition.columns().stream().map(TriggerDescriptor::columnOf);
        return Stream.concat(columns.stream(), read)
                .filter(column -> column >= 0)
                .distinct()
                .toList();
    }

    public TriggerDescriptor with(String newName, Firing newFiring) {
        return new TriggerDescriptor(
                oid,
                newName,
                function,
                arguments,
                moment,
                forEachRow,
                events,
                columns,
                condition,
                oldTable,
                newTable,
                constraint,
                newFiring,
                parent);
    }

    /// A copy for a partition.
    ///
    /// @param moved gives the index in the partition of each column
    public TriggerDescriptor inherited(int newOid, int constraintOid, IntUnaryOperator moved) {
        IntUnaryOperator parameters =
                each -> columnOf(each) < 0 ? each : parameterOf(moved.applyAsInt(columnOf(each)), each % 2 == 1);
        return new TriggerDescriptor(
                newOid,
                name,
                function,
                arguments,
                moment,
                forEachRow,
                events,
                columns.stream().map(moved::applyAsInt).toList(),
                condition == null ? null : condition.moved(parameters),
                oldTable,
                newTable,
                constraint == null ? null : new Constraint(constraintOid, constraint.timing, constraint.referenced),
                firing,
                oid);
    }
}
