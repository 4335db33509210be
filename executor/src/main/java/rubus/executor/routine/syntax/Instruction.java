package rubus.executor.routine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.PortalCommand;
import rubus.storage.error.Notice;

/// A statement of PL/pgSQL.
public sealed interface Instruction {
    /// An instruction with its place.
    ///
    /// @param kind what the context of an error calls it
    record Line(int number, String kind, Instruction instruction) {}

    /// A block or loop, as EXIT and CONTINUE name it. It equals only itself.
    final class Label {
        final String name;
        final boolean isLoop;

        Label(String name, boolean isLoop) {
            this.name = name;
            this.isLoop = isLoop;
        }
    }

    /// Where rows come from.
    sealed interface Rows {
        record Written(Sql statement) implements Rows {}

        /// `EXECUTE text USING arguments`.
        record Dynamic(Sql text, List<Sql> arguments) implements Rows {}

        /// The query of a bound cursor, with a value for each of its parameters.
        record Bound(Symbol.BoundCursor cursor, List<Sql> arguments) implements Rows {}
    }

    record Block(
            Label label,
            List<Declaration> declarations,
            List<Line> body,
            @Nullable Exceptions exceptions) implements Instruction {}

    /// The EXCEPTION part of a block, with the variables SQLSTATE and SQLERRM that its handlers see.
    record Exceptions(List<Handler> handlers, Symbol state, Symbol message) {}

    /// A WHEN of an EXCEPTION part.
    ///
    /// @param conditions SQLSTATEs, or [Conditions#OTHERS]
    record Handler(List<String> conditions, List<Line> body) {}

    record Assign(Destination destination, Sql value) implements Instruction {}

    record Branch(Sql condition, List<Line> body) {}

    /// IF or CASE.
    ///
    /// @param otherwise null for a CASE without ELSE
    record Choice(
            @Nullable Subject subject,
            List<Branch> branches,
            @Nullable List<Line> otherwise) implements Instruction {}

    /// The value of a simple CASE. The conditions read it as the field [#FIELD] of a record.
    record Subject(Symbol record, Sql value) {
        public static final String FIELD = "value";
    }

    /// LOOP or WHILE.
    record Loop(Label label, @Nullable Sql condition, List<Line> body) implements Instruction {}

    record ForRange(
            Label label,
            Symbol counter,
            boolean reverse,
            Sql from,
            Sql to,
            @Nullable Sql step,
            List<Line> body) implements Instruction {}

    record ForRows(Label label, List<Destination> into, Rows rows, List<Line> body) implements Instruction {}

    record ForCursor(Label label, Symbol record, Open open, List<Line> body) implements Instruction {}

    record ForEach(Label label, List<Destination> into, int slice, Sql array, List<Line> body) implements Instruction {}

    /// EXIT or CONTINUE.
    record Jump(Label label, boolean continues, @Nullable Sql condition) implements Instruction {}

    record Return(@Nullable Sql value) implements Instruction {}

    record ReturnNext(@Nullable Sql value) implements Instruction {}

    record ReturnQuery(Rows rows) implements Instruction {}

    /// RAISE with a message, a condition or options.
    ///
    /// @param severity null for an error
    /// @param condition the name or SQLSTATE as written, and `code` the SQLSTATE that it stands for
    /// @param format the message's text around its placeholders, so one more than the arguments; empty if it has
    ///     none
    record Raise(
            Notice.@Nullable Severity severity,
            @Nullable String condition,
            @Nullable String code,
            List<String> format,
            List<Sql> arguments,
            List<RaiseOption> options)
            implements Instruction {}

    record RaiseOption(RaiseOption.Name name, Sql value) {
        public enum Name {
            ERRCODE,
            MESSAGE,
            DETAIL,
            HINT,
            COLUMN,
            CONSTRAINT,
            DATATYPE,
            TABLE,
            SCHEMA
        }
    }

    /// A bare RAISE.
    record Rethrow() implements Instruction {}

    record Assert(Sql condition, @Nullable Sql message) implements Instruction {}

    /// An SQL statement or EXECUTE.
    ///
    /// @param into empty if there is no INTO
    record Run(Rows rows, List<Destination> into, boolean strict) implements Instruction {}

    record Perform(Sql query) implements Instruction {}

    /// CALL or DO.
    record Call(Sql statement) implements Instruction {}

    record Diagnose(boolean stacked, List<Diagnostic> items) implements Instruction {}

    record Diagnostic(Destination destination, Diagnostic.Item item) {
        public enum Item {
            ROW_COUNT,
            PG_CONTEXT,
            RETURNED_SQLSTATE,
            COLUMN_NAME,
            CONSTRAINT_NAME,
            PG_DATATYPE_NAME,
            MESSAGE_TEXT,
            TABLE_NAME,
            SCHEMA_NAME,
            PG_EXCEPTION_DETAIL,
            PG_EXCEPTION_HINT,
            PG_EXCEPTION_CONTEXT
        }
    }

    record Open(Symbol cursor, Rows rows, @Nullable Boolean scroll) implements Instruction {}

    /// FETCH, or MOVE if there is nothing to fetch into.
    ///
    /// @param amount gives the count, or is null if the count is `fixedCount`
    record Fetch(
            Symbol cursor,
            PortalCommand.Direction direction,
            long fixedCount,
            @Nullable Sql amount,
            List<Destination> into)
            implements Instruction {}

    record Close(Symbol cursor) implements Instruction {}

    record EndTransaction(boolean commit, boolean chain) implements Instruction {}

    record Nothing() implements Instruction {}
}
