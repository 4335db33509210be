package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;

/// A statement that creates, changes or removes a function or procedure.
public sealed interface RoutineCommand {
    Kind kind();

    /// The word that follows the verb. ROUTINE stands for either of the others.
    enum Kind {
        FUNCTION,
        PROCEDURE,
        ROUTINE
    }

    /// A type in a routine's heading.
    sealed interface Type {
        record Named(TypeName name) implements Type {}

        /// `table.column%TYPE`.
        record OfColumn(List<String> name) implements Type {}
    }

    /// A parameter, or a column of RETURNS TABLE.
    ///
    /// @param mode `in`, `out`, `inout`, `variadic` or `table`; empty if none was written
    /// @param name empty if it has none
    record Parameter(
            String mode, String name, Type type, @Nullable ValueExpression defaultValue) {}

    /// The text of a body.
    ///
    /// @param position where its first character is in the statement; 0 if escapes make the two differ
    /// @param isStandard whether it is `RETURN ...` or `BEGIN ATOMIC ... END` rather than a string
    record Body(String text, int position, boolean isStandard) {
        /// Makes an error that points into the body point into the statement, if it can.
        public SqlException locate(SqlException error) {
            return position > 0 ? error.shiftedBy(position - 1) : error.inQuery(text);
        }
    }

    /// What both CREATE and ALTER may say.
    ///
    /// @param options `volatility`, `strict`, `definer`, `leakproof`, `parallel`, `cost`, `rows` and `language`
    /// @param settings SET and RESET. SET with no values is FROM CURRENT.
    record Properties(List<Option> options, List<SettingCommand> settings) {}

    /// Names a routine that exists.
    ///
    /// @param parameters null if the name stands alone
    record Reference(QualifiedName name, @Nullable List<Parameter> parameters) {}

    record Create(
            Kind kind,
            boolean replaces,
            QualifiedName name,
            List<Parameter> parameters,
            @Nullable Type result,
            boolean returnsSet,
            Properties properties,
            @Nullable Body body)
            implements RoutineCommand {}

    record Alter(Kind kind, Reference routine, Properties properties) implements RoutineCommand {}

    /// RENAME TO or SET SCHEMA.
    record Move(
            Kind kind,
            Reference routine,
            @Nullable String schema,
            @Nullable String name) implements RoutineCommand {}

    record Drop(Kind kind, List<Reference> routines, boolean ifExists, boolean cascade) implements RoutineCommand {}

    record Comment(Kind kind, Reference routine, @Nullable String text) implements RoutineCommand {}

    default String tag() {
        return switch (this) {
            case Create _ -> "CREATE " + kind();
            case Alter _, Move _ -> "ALTER " + kind();
            case Drop _ -> "DROP " + kind();
            case Comment _ -> "COMMENT";
        };
    }
}
